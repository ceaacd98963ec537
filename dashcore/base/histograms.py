"""Histograms of several measures at once, in which each value is shared between its two nearest bins."""

from typing import NamedTuple

import numpy as np

from dashcore.base.arrays import Array, Floats, Ints, Mask
from dashcore.base.compiled import compiled


class Axis(NamedTuple):
    places: Floats
    """Of each value, in bins."""
    bins: int
    wraps: bool


def directions(steps: Array, bins: int) -> Axis:
    """Of complex numbers."""
    return Axis(np.angle(steps) * (bins / 2 / np.pi), bins, True)


def between(values: Floats, lowest: float, highest: float, bins: int) -> Axis:
    """Values beyond the range count at its ends."""
    return Axis((bins - 1) * np.clip((values - lowest) / (highest - lowest), 0, 1), bins, False)


def histogram(*axes: Axis, weights: Floats | None = None) -> Floats:
    """The counts, flattened."""
    places = np.column_stack([axis.places for axis in axes]).astype(float)
    bins, wraps = np.array([axis.bins for axis in axes]), np.array([axis.wraps for axis in axes])
    return _counts(places, bins, wraps, np.ones(len(places)) if weights is None else weights.astype(float))


@compiled()
def _counts(places: Floats, bins: Ints, wraps: Mask, weights: Floats) -> Floats:
    counts, corners = np.zeros(np.prod(bins)), 1 << len(bins)
    cells, shares = np.zeros(corners, np.int64), np.zeros(corners)
    for row in range(len(places)):
        cells[0], shares[0] = 0, weights[row]
        for axis in range(len(bins)):
            below = int(np.floor(places[row, axis]))
            share, size = places[row, axis] - below, bins[axis]
            above = (below + 1) % size if wraps[axis] else min(below + 1, size - 1)
            for corner in range(1 << axis):
                other = corner + (1 << axis)
                cells[other], shares[other] = cells[corner] * size + above, shares[corner] * share
                cells[corner], shares[corner] = cells[corner] * size + below % size, shares[corner] * (1 - share)
        for corner in range(corners):
            counts[cells[corner]] += shares[corner]
    return counts
