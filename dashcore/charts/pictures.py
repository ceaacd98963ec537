"""Pictures of any size and depth, as a screen shows them."""

import cv2
import numpy as np

from dashcore.base.arrays import Array
from dashcore.imaging.masks import within
from dashcore.pfc.attempts import white_of

_SIDE = 900


def on_screen(picture: Array, side: int = _SIDE) -> Array:
    """Bytes: grey (rows, columns), RGB or RGBA."""
    return cv2.convertScaleAbs(within(np.ascontiguousarray(picture), side), alpha=255 / white_of(picture)).squeeze()


def detail(picture: Array, across: float, down: float, side: int) -> Array:
    """A square about a place that is given in shares, with its pixels large enough to see."""
    sides = np.minimum(picture.shape[:2], side)
    top, left = np.round(np.subtract(picture.shape[:2], sides) * [down, across]).astype(int)
    part = on_screen(picture[top : top + sides[0], left : left + sides[1]])
    return cv2.resize(part, None, fx=(zoom := 1 + 400 // sides.max()), fy=zoom, interpolation=cv2.INTER_NEAREST)
