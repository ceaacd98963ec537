"""Ring-wedge energies of the power spectrum (El-Alfy 2012)."""

from functools import cache
from typing import Any

import numpy as np
from scipy import fft
from scipy.sparse import csr_array

from dashcore.base.arrays import Floats, resample_loops
from dashcore.imaging.drawing import fill_polygon
from dashcore.imaging.masks import coverage
from dashcore.imaging.polygons import far_points, moments, straightened
from dashcore.samples.shape import Shape

SIDE = 64
RINGS = WEDGES = 8
NAMES = (*(f"ring {n + 1}" for n in range(RINGS)), *(f"wedge {n + 1}" for n in range(WEDGES)))
_OVERSAMPLING, _SLICES = 4, 5
_CLEAR_LEAN = 0.3
"""From this skew across the farthest point's axis on, only one side of the mirror counts."""
_STRAIGHTENED_SPREAD = 8.0


def ring_wedge(shape: Shape) -> Floats:
    """The paper's 16 features: the share of the energy in each ring, then in each wedge from the largest on.

    Shares are given as base-10 logarithms. Position, size and quarter turns change nothing. Other turns leave the
    rings as they are but for the grain of the pixels, and move energy between neighbouring wedges.
    """
    rings, slices = _sums(standard_picture(shape))
    wedges = _wedges(slices, 0)
    return _logs(rings, np.roll(wedges, -wedges.argmax()))


def straightened_ring_wedge(shape: Shape) -> Floats:
    """The same after undoing any stretch, shear, turn and mirroring, which the paper does not do.

    The wedges start from the farthest point, not from the largest. Where poses tie, each counts by its weight.
    """
    points, poses = _straightened(shape)
    rings, slices = _sums(_rendered(points))
    return _logs(rings, sum(weight * _wedges(slices, angle, side) for angle, side, weight in poses))


def standard_picture(shape: Shape) -> Floats:
    """The filled outline on 64×64, scaled so that its farthest point from the centroid nearly reaches the edge."""
    centred = shape.contour - moments(shape.contour).centroid
    return _rendered(centred * (0.48 * SIDE / np.linalg.norm(centred, axis=1).max()))


def straightened_picture(shape: Shape) -> Floats:
    return _rendered(_straightened(shape)[0])


def power_spectrum(picture: Floats) -> Floats:
    """With zero frequency at the centre. Padding to twice the size samples the power finely enough to sum it."""
    return fft.fftshift(np.abs(fft.fft2(picture, (2 * SIDE, 2 * SIDE))) ** 2)


def _straightened(shape: Shape) -> tuple[Floats, list[tuple[float, int, float]]]:
    """The outline with its farthest point to the right; and each pose's angle, side of the mirror and weight."""
    points = resample_loops([straightened(shape.contour)], 256)[0] @ [1, 1j]
    far = far_points(np.abs(points))
    points, poses = points * np.exp(-1j * np.angle(points[far[0][0]])), []
    for place, weight in far:
        angle = float(np.angle(points[place]))
        lean = np.clip(np.mean((points * np.exp(-1j * angle)).imag ** 3) / _CLEAR_LEAN, -1, 1)
        poses += [(angle, side, weight * (1 + side * lean) / 2) for side in (1, -1)]
    points *= min(_STRAIGHTENED_SPREAD, 0.48 * SIDE / np.abs(points).max())
    return np.column_stack([points.real, points.imag]), poses


def _sums(picture: Floats) -> tuple[Floats, Floats]:
    """The energy in each ring, and in each slice of a wedge."""
    sums = (_regions() @ power_spectrum(picture).ravel()).astype(float)
    return sums[:RINGS], sums[RINGS:]


def _wedges(slices: Floats, angle: float, side: int = 1) -> Floats:
    """From the one about that angle, and round the given way."""
    middles = angle / np.pi * len(slices) + side * (np.arange(len(slices)) - _SLICES // 2)
    return np.interp(middles, np.arange(len(slices)), slices, period=len(slices)).reshape(WEDGES, -1).sum(axis=1)


def _logs(rings: Floats, wedges: Any) -> Floats:
    return np.log10(np.concatenate([rings / rings.sum(), wedges / wedges.sum()]) + 1e-12)


def _rendered(centred: Floats) -> Floats:
    fine = SIDE * _OVERSAMPLING
    return coverage(fill_polygon(centred * _OVERSAMPLING + (fine - 1) / 2, fine), SIDE, SIDE)


@cache
def _regions() -> csr_array:
    """For each ring, and each slice of a wedge, its share of each cell of the spectrum.

    Wedges span 180°, as the spectrum is symmetric.
    """
    fine = 3
    y, x = (np.indices((2 * SIDE * fine,) * 2) - fine // 2) / fine - SIDE
    radius = np.hypot(x, y)
    inside = (radius < SIDE - 1) & (np.maximum(np.abs(x), np.abs(y)) > 0.5)
    ring = np.floor(radius / SIDE * RINGS)
    wedge = np.round(np.arctan2(y, x) / np.pi * WEDGES * _SLICES) % (WEDGES * _SLICES)
    regions = [ring == n for n in range(RINGS)] + [wedge == n for n in range(WEDGES * _SLICES)]
    return csr_array(np.stack([coverage(region & inside, 2 * SIDE, 2 * SIDE).ravel() for region in regions]))
