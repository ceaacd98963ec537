"""What every way of comparing writing offers. Nothing outside a matcher asks what type a sample is."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from dashcore.base.arrays import Floats
from dashcore.samples.shape import Sample
from dashcore.writers.verdict import Likeness, Match, Overlay

MOST_REFERENCES = 40


class Review(NamedTuple):
    apartness: Floats
    """How far each reference lies from the nearest other, where 1 is usual. Empty for a single one."""
    hints: Sequence[str] = ()
    share: float = 1
    """Of the amount of writing that is advised, where that counts."""


class Matcher(Protocol):
    """Serves one kind of writing."""

    def __init__(self, references: Mapping[str, Sequence[Sample]]) -> None:
        """Fit to each writer's samples, all of which it `takes`. The work may wait until it is needed."""

    @staticmethod
    def takes(sample: Sample) -> bool:
        """Whether the sample is of a type that it can compare."""

    @staticmethod
    def check(sample: Sample) -> None:
        """Raise `InputError` for a sample that would match too much, such as a dot."""

    @staticmethod
    def review(references: Sequence[Sample]) -> Review:
        """How well one writer's samples would serve as references."""

    def remoteness(self, samples: Sequence[Sample]) -> Mapping[str, float]:
        """A quick, rough distance to each writer, for choosing those worth a `score`."""

    def score(self, samples: Sequence[Sample], writers: Collection[str]) -> list[Match]:
        """A match for each of these writers, for samples that are all said to be by one hand."""

    @staticmethod
    def explain(questioned: Sequence[Sample], references: Sequence[Sample]) -> Overlay | Likeness:
        """What a score rests on. Where samples are compared one with one, it is about the first of each."""


def nearest_other(distances: Floats) -> Floats:
    """From a square table of all pairs, in which NaN marks those that were not compared."""
    others = np.where(np.eye(len(distances), dtype=bool), np.nan, distances)
    return np.nanmin(others, axis=1) if len(distances) > 1 else np.empty(0)


class Roster:
    """All writers' references in one list, for measuring a sample against every one at once."""

    def __init__(self, references: Mapping[str, Sequence[Sample]]) -> None:
        self.samples = [sample for own in references.values() for sample in own]
        self._writers = list(references)
        self._starts = np.cumsum([0, *map(len, references.values())])[:-1]

    def nearest(self, distances: Sequence[Floats]) -> dict[str, float]:
        """The least of each writer's distances, from a row for each questioned sample."""
        least = np.minimum.reduceat(np.min(distances, axis=0), self._starts)
        return dict(zip(self._writers, least.tolist(), strict=True))
