"""Normalised distances along the boundary (Hoshyarmanesh, Fathi Kazerooni and Bahrami 2015)."""

import numpy as np
from scipy import fft
from scipy.spatial.distance import cdist

from dashcore.base.arrays import Floats, resample_loops
from dashcore.imaging.polygons import far_points, moments
from dashcore.samples.shape import Shape

POINTS = 64
BINS, _BLUR = 16, 0.05
_POOLED_POINTS, _FINE = 128, 1024
OFFSETS = (2, 4, 8, 12, 16, 24, 32, 48, 64)
HARMONICS = 12

PROFILE_NAMES = tuple(f"point {n}" for n in range(POINTS))
HISTOGRAM_NAMES = tuple(f"{n / BINS:.2f} to {(n + 1) / BINS:.2f}" for n in range(BINS))
POOLED_NAMES = tuple(f"{offset}/{_POOLED_POINTS} on, wave {n}" for offset in OFFSETS for n in range(HARMONICS))


def boundaries(shape: Shape, count: int = POINTS) -> tuple[Floats, Floats]:
    """Evenly spaced boundary points (references, count, 2), clockwise from each reference point; and their weights.

    The paper leaves that point open. Ours is the farthest from the centroid, which turns with the shape. Where
    several are about as far, as a rectangle's corners are, each counts.
    """
    outline = resample_loops([shape.contour], _FINE)[0]
    places, weights = zip(*far_points(np.linalg.norm(outline - moments(outline).centroid, axis=1)), strict=True)
    return outline[(np.array(places)[:, None] + np.arange(count) * _FINE // count) % _FINE], np.array(weights)


def boundary_from_reference(shape: Shape, count: int = POINTS) -> Floats:
    return boundaries(shape, count)[0][0]


def profile(shape: Shape) -> Floats:
    """The distance from the reference point to each boundary point, over the largest.

    Position, size and turning change nothing; a mirror image reverses it.
    """
    profiles, weights = _profiles(shape, POINTS)
    return weights @ profiles


def histogram(shape: Shape) -> Floats:
    """The share of the profile in each of 16 bins. Mirroring changes nothing either."""
    profiles, weights = _profiles(shape, _FINE)
    # A distance near the edge between two bins is shared, or a pixel could move a rectangle's whole side across it.
    below = ((np.arange(1, BINS) / BINS - profiles[..., None]) / _BLUR + 0.5).clip(0, 1).mean(axis=1)
    return np.diff(weights @ below, prepend=0, append=1)


def _profiles(shape: Shape, count: int) -> tuple[Floats, Floats]:
    points, weights = boundaries(shape, count)
    distances = np.linalg.norm(points - points[:, :1], axis=2)
    return distances / distances.max(axis=1, keepdims=True), weights


def pooled(shape: Shape) -> Floats:
    """The profiles from every reference point at once, which is our extension.

    The distance to the point a fixed way further round the boundary rises and falls as the reference point
    travels. The strengths of those waves depend neither on where it starts nor on which way it goes, so
    position, size, turning and mirroring change nothing.
    """
    boundary = boundary_from_reference(shape, _POOLED_POINTS)
    distances = cdist(boundary, boundary)
    start = np.arange(_POOLED_POINTS)
    chords = distances[start, (start + np.array(OFFSETS)[:, None]) % _POOLED_POINTS]
    # Against its own mean, a short chord's variation counts as much as a long one's.
    waves = np.abs(fft.rfft(chords / chords.mean(axis=1, keepdims=True), norm="forward"))[:, :HARMONICS]
    waves[:, 0] = chords.mean(axis=1) / distances.max()
    return np.sqrt(waves).ravel()
