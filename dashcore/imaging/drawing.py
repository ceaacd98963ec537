"""Polylines to pixels."""

from collections.abc import Iterable

import cv2
import numpy as np

from dashcore.base.arrays import Array, Floats, Mask

_FRACTION_BITS = 4


def _fixed_point(points: Floats) -> Array:
    return np.round(points * (1 << _FRACTION_BITS)).astype(np.int32)


def fill_polygon(corners: Floats, side: int) -> Mask:
    canvas = np.zeros((side, side), np.uint8)
    cv2.fillPoly(canvas, [_fixed_point(corners)], 1, shift=_FRACTION_BITS)
    return canvas.view(bool)


def draw_lines(lines: Iterable[Floats], size: tuple[int, int], pen_width: int) -> Mask:
    """On a picture of `size` rows and columns."""
    # Repeating the last point makes a line of one point visible as a dot.
    points = [_fixed_point(np.concatenate([line, line[-1:]])) for line in lines]
    return cv2.polylines(np.zeros(size, np.uint8), points, False, 1, pen_width, shift=_FRACTION_BITS).view(bool)
