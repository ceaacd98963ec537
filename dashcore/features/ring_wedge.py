"""Ring-wedge energies of the power spectrum (El-Alfy 2012)."""

from functools import cache

import numpy as np
from scipy import fft

from dashcore.base.arrays import Floats, rotation
from dashcore.imaging.drawing import fill_polygon
from dashcore.imaging.masks import coverage
from dashcore.imaging.polygons import moments, straightened
from dashcore.samples.shape import Shape

SIDE = 64
RINGS = WEDGES = 8
NAMES = (*(f"ring {n + 1}" for n in range(RINGS)), *(f"wedge {n + 1}" for n in range(WEDGES)))
_OVERSAMPLING = 4
_STRAIGHTENED_SPREAD = 8.0


def ring_wedge(shape: Shape) -> Floats:
    """The paper's 16 features: the share of the energy in each ring, then in each wedge from the largest on.

    Shares are given as base-10 logarithms. Position, size and quarter turns change nothing. Other turns leave the
    rings as they are but for the grain of the pixels, and move energy between neighbouring wedges.
    """
    return energies(power_spectrum(standard_picture(shape)))


def straightened_ring_wedge(shape: Shape) -> Floats:
    """The same after undoing any stretch, shear, turn and mirroring, which the paper does not do."""
    return energies(power_spectrum(straightened_picture(shape)))


def standard_picture(shape: Shape) -> Floats:
    """The filled outline on 64×64, scaled so that its farthest point from the centroid nearly reaches the edge."""
    centred = shape.contour - moments(shape.contour).centroid
    return _rendered(centred * (0.48 * SIDE / np.linalg.norm(centred, axis=1).max()))


def straightened_picture(shape: Shape) -> Floats:
    points = straightened(shape.contour)
    distances = np.linalg.norm(points, axis=1)
    x, y = points[distances.argmax()]
    points = points @ rotation(-np.arctan2(y, x))
    if np.sum(points[:, 1] ** 3) < 0:
        points = points * [1, -1]
    return _rendered(points * min(_STRAIGHTENED_SPREAD, 0.48 * SIDE / distances.max()))


def power_spectrum(picture: Floats) -> Floats:
    """With zero frequency at the centre. Padding to twice the size samples the power finely enough to sum it."""
    return fft.fftshift(np.abs(fft.fft2(picture, (2 * SIDE, 2 * SIDE))) ** 2)


def energies(spectrum: Floats) -> Floats:
    rings, wedges = (_regions() @ spectrum.ravel()).reshape(2, -1).astype(float)
    wedges = np.roll(wedges, -wedges.argmax())
    return np.log10(np.concatenate([rings / rings.sum(), wedges / wedges.sum()]) + 1e-12)


def _rendered(centred: Floats) -> Floats:
    fine = SIDE * _OVERSAMPLING
    return coverage(fill_polygon(centred * _OVERSAMPLING + (fine - 1) / 2, fine), SIDE, SIDE)


@cache
def _regions() -> Floats:
    """For each ring and wedge, its share of each cell of the spectrum.

    Wedges span 180°, as the spectrum is symmetric.
    """
    fine = 3
    y, x = (np.indices((2 * SIDE * fine,) * 2) - fine // 2) / fine - SIDE
    radius = np.hypot(x, y)
    inside = (radius < SIDE - 1) & (np.maximum(np.abs(x), np.abs(y)) > 0.5)
    ring = np.floor(radius / SIDE * RINGS)
    wedge = np.round(np.arctan2(y, x) / np.pi * WEDGES) % WEDGES
    regions = [ring == n for n in range(RINGS)] + [wedge == n for n in range(WEDGES)]
    return np.stack([coverage(region & inside, 2 * SIDE, 2 * SIDE).ravel() for region in regions])
