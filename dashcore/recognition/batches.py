"""Classifying pictures that may each show several objects."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import DisjointSet
from scipy.spatial import KDTree

from dashcore.base.progress import Progress, silent
from dashcore.finding.objects import joined
from dashcore.reading.batch import Batch
from dashcore.reading.sheets import objects_of, split_with
from dashcore.recognition.prediction import Namer, Prediction
from dashcore.samples.shape import Sample, Shape

_MOST_PARTS = 9
_REACH = 1.6
"""How far apart the parts of one thing may lie, over the larger one's size."""


@dataclass(frozen=True)
class SoughtBy:
    """Splits each picture of a batch into the things that a model knows."""

    model: Namer

    def __call__(self, batch: Batch, progress: Progress = silent) -> Batch:
        return split_with(partial(objects_for, self.model), batch, objects_of(batch.samples, progress))


def objects_for(model: Namer, picture: Sample, parts: Sequence[Shape]) -> list[Sample]:
    """Each object on its own, but for neighbours that the model takes for one thing, as = or a smiley."""
    if len(parts) < 2 or model.takes_whole(picture, parts):
        return [picture]
    objects: dict[int, Shape | None] = dict(enumerate(parts))
    for places in sorted(_huddles(parts) if model.knows_things_in_parts else (), key=len, reverse=True):
        some = [parts[place] for place in places]
        is_free = len(some) < len(parts) and all(objects[place] is parts[place] for place in places)
        if is_free and model.takes_whole(whole := joined(some, ""), some):
            objects |= dict.fromkeys(places) | {places[0]: whole}
    found = [each for each in objects.values() if each is not None]
    for number, each in enumerate(found, 1):
        each.name = f"{picture.name}, object {number}"
    return [*found]


def _huddles(parts: Sequence[Shape]) -> Iterator[list[int]]:
    """Small groups whose members lie clearly closer to each other than to any other part (single linkage)."""
    boxes = np.array([part.bounds for part in parts])
    middles, sizes = boxes[:, :2] + boxes[:, 2:] / 2, boxes[:, 2:].max(axis=1)
    near = KDTree(middles).query(middles, min(len(parts), _MOST_PARTS + 1))[1]
    first, second = np.repeat(np.arange(len(parts)), near.shape[1]), near.ravel()
    gaps = np.hypot(*(np.abs(middles[first] - middles[second]) - (boxes[first, 2:] + boxes[second, 2:]) / 2).clip(0).T)
    groups, widest = DisjointSet(range(len(parts))), np.zeros(len(parts))
    for link in np.argsort(gaps, kind="stable"):
        ends, gap = (int(first[link]), int(second[link])), gaps[link]
        if not groups.connected(*ends):
            for end in ends:
                if 1 < groups.subset_size(end) <= _MOST_PARTS and gap > 1.4 * widest[groups[end]] + 2:
                    places = sorted(groups.subset(end))
                    yield from [places] * bool(widest[groups[end]] < _REACH * sizes[places].max())
            groups.merge(*ends)
            widest[groups[ends[0]]] = gap


class Verdicts(NamedTuple):
    """Of an upload, in which every file and page gets a verdict or a reason."""

    batch: Batch
    predictions: list[Prediction]
    """One for each of the batch's samples."""

    @property
    def answers(self) -> list[str]:
        """Where the user has named an object, their word counts."""
        given = (part.labels.get(sample.name) for part in self.batch.parts for sample in part.samples)
        return [own or prediction.answer for own, prediction in zip(given, self.predictions, strict=True)]

    @property
    def table(self) -> pd.DataFrame:
        """The samples' rows, then those of what gave none."""
        table = prediction_table(self.predictions)
        notes = np.where(table["Verdict"] == self.answers, "", "Named by you.")
        reasons = [(error.name, "no verdict", error.reason) for error in self.batch.reasons]
        rows = [
            table.assign(Verdict=self.answers, Note=notes),
            pd.DataFrame(reasons, columns=["File", "Verdict", "Note"]),
        ]
        return pd.concat(rows, ignore_index=True).fillna({"Best guess": "", "Or": ""})


def count_by_class(labels: Sequence[str]) -> pd.DataFrame:
    counts = pd.Series(labels, dtype=str).value_counts().sort_index().sort_values(ascending=False, kind="stable")
    return counts.rename_axis("Class").reset_index(name="Count")


def prediction_table(predictions: Sequence[Prediction]) -> pd.DataFrame:
    """An unknown sample has no confidence."""
    rows = [
        (p.name, p.answer, p.label, round(100 * p.confidence, 1) if p.known else None, ", ".join(p.also) * p.known)
        for p in predictions
    ]
    return pd.DataFrame(rows, columns=["File", "Verdict", "Best guess", "Confidence %", "Or"]).astype(
        {"Confidence %": float}
    )
