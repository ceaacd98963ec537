"""A picture's own pixels, at their full size and depth, and the same as a file again."""

from typing import NamedTuple

import cv2
import numpy as np

from dashcore.base.arrays import Array
from dashcore.formats.export import png
from dashcore.samples.page import Page

_MAY_BE_DEEP = (b"\x89PNG", b"II*\0", b"MM\0*", b"P5", b"P6")
_SWAPPED = {1: [0], 3: [2, 1, 0], 4: [2, 1, 0, 3]}
"""Between our order of the channels and OpenCV's."""


class Picture(NamedTuple):
    pixels: Array
    """(rows, columns, channels): grey, RGB or RGBA, in bytes, 16 bits or floats."""
    mm_per_pixel: float | None = None

    @property
    def ending(self) -> str:
        return "png" if self.pixels.dtype.kind == "u" and self.pixels.itemsize <= 2 else "tif"

    def encoded(self) -> bytes:
        if self.pixels.dtype == np.uint8:
            return png(self.pixels, self.mm_per_pixel)
        return cv2.imencode(f".{self.ending}", self.pixels[..., _SWAPPED[self.pixels.shape[2]]])[1].tobytes()


def at_full_depth(page: Page, data: bytes) -> Picture:
    """Of a page that was read from `data`. Pillow keeps only 8 bits of a colour, so a deep one is read again."""
    shallow = np.atleast_3d(page.pixels)
    if data.startswith(_MAY_BE_DEEP) and page.origin.page == 1:
        flags = cv2.IMREAD_UNCHANGED if shallow.shape[2] == 4 else cv2.IMREAD_ANYDEPTH | cv2.IMREAD_ANYCOLOR
        deep = cv2.imdecode(np.frombuffer(data, np.uint8), flags)
        if deep is not None and deep.itemsize > 1 and deep.shape[:2] == shallow.shape[:2]:
            deep = np.atleast_3d(deep)
            return Picture(deep[..., _SWAPPED[deep.shape[2]]], page.origin.mm_per_pixel)
    return Picture(shallow, page.origin.mm_per_pixel)
