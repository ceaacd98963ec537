"""From a scan's mask to the centre lines of its pen strokes."""

from functools import cache

import cv2
import numpy as np

from dashcore.base.arrays import Array, Mask

_NEIGHBOUR_BITS = np.array([[128, 1, 2], [64, 0, 4], [32, 16, 8]], np.float32)


def thin(mask: Mask) -> Mask:
    """Lines one pixel wide (Zhang and Suen 1984)."""
    pixels = np.pad(mask, 1).view(np.uint8)
    count = -1
    while count != (count := cv2.countNonZero(pixels)):
        for survives in _survival_tables():
            pixels &= cv2.LUT(cv2.filter2D(pixels, -1, _NEIGHBOUR_BITS), survives)
    return pixels[1:-1, 1:-1] > 0


@cache
def _survival_tables() -> list[Array]:
    """For each of the two passes, whether a pixel stays, by its eight neighbours clockwise from north."""
    ring = (np.arange(256)[:, None] >> np.arange(8)) & 1
    north, east, south, west = ring[:, ::2].T
    on_an_edge = (
        (ring.sum(axis=1) >= 2) & (ring.sum(axis=1) <= 6) & ((np.roll(ring, -1, axis=1) > ring).sum(axis=1) == 1)
    )
    inner = (east * south * (north | west), north * west * (east | south))
    return [(~(on_an_edge & (each == 0))).view(np.uint8) for each in inner]
