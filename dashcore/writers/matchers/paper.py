"""The paper's method (Jakóbczak 2017): PFC patterns, compared point by point at the same range."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial

import numpy as np

from dashcore.base.arrays import Array, Floats, in_unit_range, lifted
from dashcore.base.memo import remembered
from dashcore.imaging.thinning import thin
from dashcore.pfc.fitting import reconstruct
from dashcore.samples.ink import Ink
from dashcore.samples.shape import Sample
from dashcore.writers.matchers.matcher import Review, nearest_other
from dashcore.writers.matchers.quality import check_signature
from dashcore.writers.matchers.repeats import without_repeats
from dashcore.writers.matchers.scan_patterns import strokes_of
from dashcore.writers.verdict import UNDECIDED, Match, Overlay

_COLUMNS = 128
_FINER = 4
_LIMITS = {False: 0.057, True: 0.025}
"""The mean difference up to which pen data, and pictures, are accepted."""


@remembered
def _pen_points(ink: Ink) -> Ink:
    return Ink.from_channels(dict(zip("xy", in_unit_range(ink.points).T, strict=True)), ink.stroke)


@remembered
def _picture_points(sample: Sample) -> Ink:
    """A picture has no order of writing, so it becomes a function y(x): the mean height of its thinned strokes."""
    mask = strokes_of(sample)
    skeleton = thin(mask)
    y, x = in_unit_range(np.argwhere(skeleton if skeleton.any() else mask).astype(float)).T
    column = np.round(x * (_COLUMNS - 1)).astype(int)
    counts = np.bincount(column)
    used = np.flatnonzero(counts)
    return Ink(
        np.linspace(0, 1, _COLUMNS), np.interp(np.arange(_COLUMNS), used, np.bincount(column, y)[used] / counts[used])
    )


@remembered
def _pattern(points: Ink) -> Array:
    """The PFC model as x + iy, at so many places that any other can be read off between them."""
    curve, places = reconstruct(points), np.arange(_FINER * (len(points) - 1) + 1) / _FINER
    return curve.evaluate("x", places) + 1j * curve.evaluate("y", places)


def _points(sample: Sample, as_picture: bool) -> Ink:
    return _pen_points(sample) if isinstance(sample, Ink) and not as_picture else _picture_points(sample)


def _compared(questioned: Sample, reference: Sample) -> tuple[Floats, Floats, Floats]:
    """The questioned points, the reference's pattern at the same places, and their differences beside the limit."""
    as_picture = not (isinstance(questioned, Ink) and isinstance(reference, Ink))
    ours, pattern = _points(questioned, as_picture).points, _pattern(_points(reference, as_picture))
    places = np.arange(len(ours)) * ((len(pattern) - 1) / max(len(ours) - 1, 1))
    theirs = np.interp(places, np.arange(len(pattern)), pattern)[:, None].view(float)
    return ours, theirs, np.abs(ours - theirs) @ [0.5, 0.5] / _LIMITS[as_picture]


class PaperMethod:
    def __init__(self, references: Mapping[str, Sequence[Sample]]) -> None:
        self._references = references

    @staticmethod
    def takes(sample: Sample) -> bool:
        return True

    @staticmethod
    def check(sample: Sample) -> None:
        check_signature(sample)

    @staticmethod
    def review(references: Sequence[Sample]) -> Review:
        return Review(nearest_other(np.array([_differences(each, references) for each in references])))

    def remoteness(self, sample: Sample) -> Mapping[str, float]:
        return {writer: float(_differences(sample, own).min()) for writer, own in self._references.items()}

    def score(self, sample: Sample, writers: Collection[str]) -> list[Match]:
        return [self._match(sample, writer) for writer in writers]

    @staticmethod
    def explain(questioned: Sample, reference: Sample) -> Overlay:
        ours, theirs, differences = _compared(questioned, reference)
        if isinstance(questioned, Ink) and isinstance(reference, Ink):
            whole = lifted(ours, questioned.stroke), lifted(theirs, questioned.stroke)
            return Overlay(ours, theirs, differences, whole, ours)
        return Overlay(ours, theirs, differences, (ours, theirs), ours)

    def _match(self, given: Sample, writer: str) -> Match:
        sample, references, notes = without_repeats(given, own := self._references[writer])
        differences = _differences(sample, references)
        nearest = [references[place] for place in np.argsort(differences, kind="stable")] or own
        score = float(differences.min()) if references else UNDECIDED
        return Match(writer, score, sample, nearest, partial(self.explain, sample, nearest[0]), (), notes)


def _differences(questioned: Sample, references: Sequence[Sample]) -> Floats:
    return np.array([_compared(questioned, reference)[2].mean() for reference in references])
