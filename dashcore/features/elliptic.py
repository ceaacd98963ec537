"""Elliptic Fourier descriptors (Kuhl and Giardina 1982), by pyefd."""

import numpy as np
import pyefd

from dashcore.base.arrays import Floats, closed, resample_loops
from dashcore.samples.shape import Shape

HARMONICS = 12
_FIXED = 3
"""The normalisation makes a1, b1 and c1 the same for every shape."""
NAMES = tuple(f"{letter}{harmonic + 1}" for harmonic in range(HARMONICS) for letter in "abcd")[_FIXED:]


def coefficients(shape: Shape) -> Floats:
    """Position, size and the starting point change nothing, nor does turning a shape that is longer than wide."""
    outline = closed(resample_loops([shape.contour], 200)[0])
    found = pyefd.elliptic_fourier_descriptors(outline, HARMONICS, normalize=True)
    found *= np.sign(found[0, 0])
    # Kuhl and Giardina leave open which end of the long axis comes first, and that turns the even harmonics' signs.
    even = found[1::2]
    leaning = even[0, 0] + even[0, 3] if abs(even[0, 0] + even[0, 3]) > 0.01 else even.flat[np.abs(even).argmax()]
    even *= np.copysign(1, leaning)
    return found.ravel()[_FIXED:]
