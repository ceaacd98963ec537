"""Dimensionless geometrical modules (Hoshyarmanesh, Fathi Kazerooni and Bahrami 2015)."""

from typing import NamedTuple

import numpy as np

from dashcore.base.arrays import Floats, arc_length, closed
from dashcore.imaging.polygons import moments
from dashcore.samples.shape import Shape

NAMES = ("s/D", "s/d", "D/d", "a/D²", "a/d²", "a/s²")
LEAST_NEAREST = 0.02
"""The centroid can lie on the boundary, so d is taken as at least this share of D."""


class Measures(NamedTuple):
    perimeter: float
    area: float
    centroid: Floats
    farthest: Floats
    nearest: Floats


def measure(shape: Shape) -> Measures:
    area, centroid, _ = moments(shape.contour)
    reach = np.linalg.norm(shape.contour - centroid, axis=1)
    perimeter = arc_length(closed(shape.contour))[-1]
    return Measures(perimeter, float(area), centroid, shape.contour[reach.argmax()], shape.contour[reach.argmin()])


def ratios(shape: Shape) -> Floats:
    """Six ratios of perimeter s, area a, and the largest and smallest distance D and d from the centroid.

    Position, size, turning and mirroring change nothing.
    """
    s, a, centroid, farthest, nearest = measure(shape)
    far = float(np.linalg.norm(farthest - centroid))
    near = max(float(np.linalg.norm(nearest - centroid)), LEAST_NEAREST * far)
    return np.array([s / far, s / near, far / near, a / far**2, a / near**2, a / s**2])
