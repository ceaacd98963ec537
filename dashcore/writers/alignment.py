"""Dynamic time warping between series (points, channels)."""

import numpy as np
from numba import njit

from dashcore.arrays import Floats, Ints


def distance(first: Floats, second: Floats) -> float:
    """The least summed distance between matched points, over the two lengths."""
    return float(_accumulate(first, second)[-1, -1]) / (len(first) + len(second))


def path(first: Floats, second: Floats) -> Ints:
    """The matched pairs (steps, 2), from the first points to the last."""
    total = _accumulate(first, second)
    steps = [(len(first), len(second))]
    while steps[-1] != (1, 1):
        i, j = steps[-1]
        steps.append(min([(i - 1, j - 1), (i - 1, j), (i, j - 1)], key=lambda cell: total[cell]))
    return np.array(steps[::-1]) - 1


@njit(cache=True, nogil=True)
def _accumulate(first: Floats, second: Floats) -> Floats:
    total = np.full((len(first) + 1, len(second) + 1), np.inf)
    total[0, 0] = 0
    for i in range(len(first)):
        for j in range(len(second)):
            squared = 0.0
            for channel in range(first.shape[1]):
                squared += (first[i, channel] - second[j, channel]) ** 2
            total[i + 1, j + 1] = np.sqrt(squared) + min(total[i, j], total[i, j + 1], total[i + 1, j])
    return total
