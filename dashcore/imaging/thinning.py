"""From a scan's mask to the centre lines of its pen strokes."""

from functools import cache

import cv2
import numpy as np

from dashcore.arrays import Array, Mask
from dashcore.imaging.objects import without_specks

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


def without_rules(mask: Mask) -> Mask:
    """Less the printed lines, which are straight, thin, nearly level, and run across nearly the whole picture."""
    rows, columns = mask.shape
    found = cv2.HoughLines(
        mask.view(np.uint8), 1, np.radians(0.1), int(0.85 * columns), min_theta=np.radians(85), max_theta=np.radians(95)
    )
    if found is None:
        return mask
    band, x = np.zeros(mask.shape, np.uint8), np.array([0, columns - 1])
    for distance, angle in found.reshape(-1, found.shape[-1])[:, :2]:
        ends = np.column_stack([x, (distance - x * np.cos(angle)) / np.sin(angle)])
        cv2.polylines(band, [ends.round().astype(np.int32)], False, 1, 3)
    # Where a stroke crosses a rule, the ink is taller than the rule is thick.
    edges = np.count_nonzero(mask[1:] & ~mask[:-1] & cv2.dilate(band, np.ones((5, 1), np.uint8))[1:].view(bool))
    thickness = np.count_nonzero(mask & band.view(bool)) / (int(edges) or 1)
    if thickness > 0.1 * rows:
        return mask
    tall = cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_OPEN, np.ones((2 * int(thickness / 2) + 3, 1), np.uint8))
    cleaned = mask & ~(band > tall)
    return without_specks(cleaned) if cleaned.any() else cleaned
