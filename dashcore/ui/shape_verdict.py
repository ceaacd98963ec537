"""The verdict on a shape, with its reasons."""

import streamlit as st

from dashcore.charts.explanations import explained
from dashcore.recognition.explaining import Explanation, explain
from dashcore.recognition.prediction import Namer, Prediction
from dashcore.samples.shape import Sample, as_shape
from dashcore.ui import show

_SURE = 0.7


def say_verdict(model: Namer, sample: Sample, prediction: Prediction) -> Explanation:
    explanation = explain(model, sample, prediction)
    if prediction.known:
        is_sure, answer = prediction.confidence >= _SURE, show.plain(model.in_words(prediction))
        detail = f"Confidence: {show.chance(prediction.confidence)}. {show.plain(explanation.words)}"
        show.verdict(f"{'It is' if is_sure else 'Probably'} {answer}", "yes" if is_sure else "unsure", detail)
    else:
        show.verdict("Unknown", "nothing", explanation.words)
    return explanation


def draw_reasons(sample: Sample, explanation: Explanation, height: int = 300) -> None:
    drawing, rivals = st.columns([3, 1]) if explanation.rivals else (st.container(), st.container())
    with drawing:
        show.chart(explained(as_shape(sample), explanation, height), "reasons", "What it saw, with its reasons marked")
    with rivals:
        for title, example in zip(("Nearest", "Runner-up"), explanation.rivals, strict=False):
            show.thumbnails([example.shape], [f"{title}: {example.label}"], width=104)
