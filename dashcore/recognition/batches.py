"""Classifying pictures that may each show several objects."""

from collections.abc import Sequence

import pandas as pd

from dashcore.base.progress import Progress, silent
from dashcore.base.work import map_parallel
from dashcore.finding.objects import objects_in
from dashcore.recognition.prediction import Namer, Prediction
from dashcore.samples.shape import Sample, as_shape


def drawable(sample: Sample) -> Sample:
    """Raises `InputError` for a single dot."""
    as_shape(sample)
    return sample


def objects_for(model: Namer, pictures: Sequence[Sample], progress: Progress = silent) -> list[Sample]:
    """Each object on its own, unless the model takes a picture's parts for one thing."""
    found = map_parallel(objects_in, [as_shape(each) for each in pictures], progress, "Finding the objects")
    return [
        each
        for picture, objects in zip(pictures, found, strict=True)
        for each in (objects if len(objects) > 1 and not model.takes_whole(picture) else [picture])
    ]


def prediction_table(predictions: Sequence[Prediction]) -> pd.DataFrame:
    """An unknown sample has no confidence."""
    rows = [
        (p.name, p.answer, p.label, round(100 * p.confidence, 1) if p.known else None, ", ".join(p.also) * p.known)
        for p in predictions
    ]
    return pd.DataFrame(rows, columns=["File", "Verdict", "Best guess", "Confidence %", "Or"]).astype(
        {"Confidence %": float}
    )
