"""Telling ink from paper, in any light."""

from typing import NamedTuple

import cv2
import numpy as np

from dashcore.base.arrays import Array, Mask
from dashcore.finding.working_copy import line_width
from dashcore.imaging.masks import within

_SIDE = 400
_FAINTEST = 28
"""In grey levels below the paper's. What shows through from the back of a sheet is mostly fainter."""


class Paper(NamedTuple):
    grey: Array
    """Evenly lit, with dark ink on white."""
    ink: Mask


def paper_of(pixels: Array) -> Paper:
    """For grey, RGB or RGBA bytes, with dark ink or light."""
    grey = _grey(pixels)
    darkest, lightest, _, _ = cv2.minMaxLoc(grey)
    if darkest == lightest:
        return Paper(grey, np.zeros(grey.shape, bool))
    if _has_light_ink(grey[:: 1 + len(grey) // _SIDE], (darkest + lightest) / 2):
        grey, darkest, lightest = ~grey, 255 - lightest, 255 - darkest
    if not cv2.countNonZero(cv2.inRange(grey, darkest + 1, lightest - 1)) or lightest - darkest < 2:
        ink = grey < lightest
        return Paper(grey if lightest == 255 else ~ink * np.uint8(255), ink)
    even = cv2.divide(grey, _light(grey), scale=255)
    return Paper(even, _ink(~even))


def _grey(pixels: Array) -> Array:
    if pixels.ndim == 2:
        return pixels
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY if pixels.shape[2] == 3 else cv2.COLOR_RGBA2GRAY)
    if pixels.shape[2] == 3:
        return grey
    alpha = pixels[..., 3]
    _, _, width, height = cv2.boundingRect(alpha)
    is_cut_out = np.count_nonzero(alpha > 127) < 0.5 * width * height
    return ~alpha if is_cut_out else ~cv2.multiply(~grey, alpha, scale=1 / 255)


def _has_light_ink(rows: Array, middle: float) -> bool:
    """Ink is what stands out from its surroundings in thin lines. A dark border round a page is not thin."""
    if np.mean(rows > middle) > 0.75:
        return False
    across = np.ones((1, 1 + rows.shape[1] // 25), np.uint8)
    around = cv2.blur(rows, (4 * across.size, 1)).astype(np.int16)
    return bool(np.mean((rows - around).astype(np.float32) ** 3) > 0)


def _light(grey: Array) -> Array:
    """What the paper would show without its ink."""
    small = cv2.medianBlur(within(grey, _SIDE), 3)
    reach = max(9, max(small.shape) // 22) | 1
    wiped = cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((reach, reach), np.uint8))
    # A black border stays black, and is not brightened into noise.
    return cv2.resize(np.maximum(cv2.blur(wiped, (3, 3)), wiped.max() // 5), grey.shape[::-1])


def _ink(darkness: Array) -> Mask:
    """An edge lies at half the darkness nearby, so that pale ink counts beside black print, and none grows fat."""
    usual, grainy = np.quantile(darkness[::5, ::5], [0.3, 0.6])
    floor = int(min(usual + max(_FAINTEST, 7 * (grainy - usual)), 127))
    reach = 2 * round(line_width(darkness > max(floor, darkness.max() // 2))) + 1
    nearby = cv2.dilate(darkness, np.ones((reach, reach), np.uint8))
    return (darkness > nearby // 2) & (nearby > floor)
