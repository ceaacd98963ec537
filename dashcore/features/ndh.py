"""Normalised distances along the boundary (Hoshyarmanesh, Fathi Kazerooni and Bahrami 2015)."""

import numpy as np
from scipy import fft
from scipy.spatial.distance import cdist

from dashcore.base.arrays import Floats, resample_loops
from dashcore.imaging.polygons import moments
from dashcore.samples.shape import Shape

POINTS = 64
BINS = 16
_POOLED_POINTS = 128
OFFSETS = (2, 4, 8, 12, 16, 24, 32, 48, 64)
HARMONICS = 12

PROFILE_NAMES = tuple(f"point {n}" for n in range(POINTS))
HISTOGRAM_NAMES = tuple(f"{n / BINS:.2f} to {(n + 1) / BINS:.2f}" for n in range(BINS))
POOLED_NAMES = tuple(f"{offset}/{_POOLED_POINTS} on, wave {n}" for offset in OFFSETS for n in range(HARMONICS))


def boundary_from_reference(shape: Shape, count: int = POINTS) -> Floats:
    """Evenly spaced boundary points, clockwise from the reference point.

    The paper leaves that point open. Ours is the farthest from the centroid, which turns with the shape.
    """
    reach = np.linalg.norm(shape.contour - moments(shape.contour).centroid, axis=1)
    return resample_loops([np.roll(shape.contour, -reach.argmax(), axis=0)], count)[0]


def profile(shape: Shape, count: int = POINTS) -> Floats:
    """The distance from the reference point to each boundary point, over the largest.

    Position, size and turning change nothing; a mirror image reverses it.
    """
    boundary = boundary_from_reference(shape, count)
    distances = np.linalg.norm(boundary - boundary[0], axis=1)
    return distances / distances.max()


def histogram(shape: Shape) -> Floats:
    """The share of the profile in each of 16 bins. Mirroring changes nothing either."""
    return np.histogram(profile(shape, 8 * POINTS), BINS, (0, 1))[0] / (8 * POINTS)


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
