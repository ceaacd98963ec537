"""Classifying pictures that may each show several objects."""

from collections.abc import Sequence

import pandas as pd

from dashcore.base.memo import remembered
from dashcore.base.progress import Progress, silent
from dashcore.base.work import map_parallel
from dashcore.finding.objects import objects_in
from dashcore.recognition.model import Model, Prediction
from dashcore.samples.shape import Shape


def objects_for(model: Model, pictures: Sequence[Shape], progress: Progress = silent) -> list[Shape]:
    """Each object on its own, unless the model's own samples are made of separate parts, as = or a domino is."""
    if _has_separate_parts(model):
        return list(pictures)
    return [shape for found in map_parallel(objects_in, pictures, progress, "Finding the objects") for shape in found]


@remembered
def _has_separate_parts(model: Model) -> bool:
    some = [example.shape for example in model.examples[:: max(1, len(model.examples) // 30)]]
    return sum(len(objects_in(shape)) > 1 for shape in some) > 0.15 * len(some)


def prediction_table(predictions: Sequence[Prediction]) -> pd.DataFrame:
    rows = [(p.name, p.answer, p.label, round(100 * p.confidence, 1)) for p in predictions]
    return pd.DataFrame(rows, columns=["File", "Verdict", "Best guess", "Confidence %"])
