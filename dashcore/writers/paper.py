"""The paper's method (Jakóbczak 2017): PFC patterns, compared point by point at the same range."""

from collections.abc import Sequence

import numpy as np

from dashcore.base.arrays import Array, Floats
from dashcore.base.memo import remembered
from dashcore.imaging.thinning import thin
from dashcore.pfc.fitting import reconstruct
from dashcore.samples.ink import Ink
from dashcore.samples.shape import Sample
from dashcore.writers.scans import strokes_of

_COLUMNS = 128
_FINER = 4
_LIMITS = {False: 0.057, True: 0.025}
"""The mean difference up to which pen data, and pictures, are accepted."""


def _in_unit_range(points: Floats) -> Floats:
    return (points - points.min(axis=0)) / (np.ptp(points, axis=0) + 1e-300)


@remembered
def _pen_points(ink: Ink) -> Ink:
    return Ink.from_channels(dict(zip("xy", _in_unit_range(ink.points).T, strict=True)), ink.stroke)


@remembered
def _picture_points(sample: Sample) -> Ink:
    """A picture has no order of writing, so it becomes a function y(x): the mean height of its thinned strokes."""
    mask = strokes_of(sample)
    skeleton = thin(mask)
    y, x = _in_unit_range(np.argwhere(skeleton if skeleton.any() else mask).astype(float)).T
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


def aligned(questioned: Sample, reference: Sample) -> tuple[Floats, Floats, Floats]:
    """The questioned points, the reference's pattern at the same places, and their differences beside the limit."""
    as_picture = not (isinstance(questioned, Ink) and isinstance(reference, Ink))
    ours, pattern = _points(questioned, as_picture).points, _pattern(_points(reference, as_picture))
    places = np.arange(len(ours)) * ((len(pattern) - 1) / max(len(ours) - 1, 1))
    theirs = np.interp(places, np.arange(len(pattern)), pattern)[:, None].view(float)
    return ours, theirs, np.abs(ours - theirs) @ [0.5, 0.5] / _LIMITS[as_picture]


def scores(questioned: Sample, references: Sequence[Sample]) -> Floats:
    return np.array([aligned(questioned, reference)[2].mean() for reference in references])
