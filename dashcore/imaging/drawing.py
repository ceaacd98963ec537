"""Polylines to pixels."""

import cv2
import numpy as np

from dashcore.arrays import Array, Floats, Mask
from dashcore.ink import Ink

_FRACTION_BITS = 4


def _fixed_point(points: Floats) -> Array:
    return np.round(points * (1 << _FRACTION_BITS)).astype(np.int32)


def fill_polygon(corners: Floats, side: int) -> Mask:
    canvas = np.zeros((side, side), np.uint8)
    cv2.fillPoly(canvas, [_fixed_point(corners)], 1, shift=_FRACTION_BITS)
    return canvas.view(bool)


def draw_ink(ink: Ink, side: int = 256, pen_width: int = 5) -> Mask:
    """The strokes, scaled so that the longer side of the picture is about `side` pixels."""
    margin = 2 * pen_width
    points = ink.points - ink.points.min(axis=0)
    points = points * ((side - 2 * margin) / (points.max() or 1.0)) + margin
    columns, rows = np.ceil(points.max(axis=0)).astype(int) + margin
    canvas = np.zeros((rows, columns), np.uint8)
    # Repeating the last point makes a stroke of one point visible as a dot.
    lines = [_fixed_point(np.concatenate([points[stroke], points[stroke][-1:]])) for stroke in ink.strokes]
    cv2.polylines(canvas, lines, False, 1, pen_width, shift=_FRACTION_BITS)
    return canvas.view(bool)
