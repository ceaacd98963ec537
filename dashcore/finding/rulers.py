"""Rulers and scale bars, known by their straight sides and their evenly spaced marks."""

from collections.abc import Sequence

import cv2
import numpy as np
from scipy import fft

from dashcore.base.arrays import Array
from dashcore.imaging.blobs import Blob, neighbours

_MOST = 2
"""More are the specimens themselves, such as screws."""
_LEAST_MARKS, _LEAST_WIDTH = 4, 10


def rulers_among(blobs: Sequence[Blob], grey: Array) -> list[list[Blob]]:
    """Each with the figures and loose marks beside it."""
    long = [blob for blob in blobs if blob.size > 0.08 * max(grey.shape) and blob.sides[0] > 4 * blob.sides[1]]
    rulers = [blob for blob in long if blob.hull_area > 0.8 * np.prod(blob.sides) and _is_graduated(blob, grey)]
    if len(rulers) > _MOST:
        return []
    return [[ruler, *_figures(ruler, blobs)] for ruler in rulers]


def upright(blob: Blob, grey: Array, margin: int = 0) -> Array:
    """The grey levels in the least rectangle round it, lying on its longer side."""
    corners = cv2.boxPoints(cv2.minAreaRect(blob.contour))
    if np.linalg.norm(corners[1] - corners[0]) < np.linalg.norm(corners[2] - corners[1]):
        corners = np.roll(corners, 1, axis=0)
    length, width = map(round, blob.sides)
    wanted = np.array([[0, 0], [length - 1, 0], [length - 1, max(width - 1, 1)]], np.float32) + margin
    size = length + 2 * margin, width + 2 * margin
    return cv2.warpAffine(grey, cv2.getAffineTransform(corners[:3], wanted), size, borderMode=cv2.BORDER_REPLICATE)


def _is_graduated(blob: Blob, grey: Array) -> bool:
    """Whether the light along one of its sides, or along its middle, repeats itself as only print does."""
    is_one_stroke = blob.edge < 2.6 * blob.sides[0] and blob.solidity < 0.9
    if blob.sides[1] < _LEAST_WIDTH or is_one_stroke:
        return False
    # A bare edge repeats itself too, in the steps of its pixels.
    strip = upright(blob, grey, -1 - round(0.1 * blob.sides[1])).astype(np.float32)
    length = strip.shape[1]
    for band in np.array_split(strip, min(5, len(strip))):
        profile = band.mean(axis=0)[2:-2]
        ripple = profile - cv2.blur(profile[None], (1 + length // 4, 1))[0]
        if ripple.std() > 6:
            products = fft.irfft(np.abs(fft.rfft(ripple, 2 * length)) ** 2)[: length // _LEAST_MARKS + 2]
            alike = products / products[0] / (1 - np.arange(len(products)) / length)
            if (alike < 0).any() and alike[np.argmax(alike < 0) :].max() > 0.6:
                return True
    return False


def _figures(ruler: Blob, blobs: Sequence[Blob]) -> list[Blob]:
    width = ruler.sides[1]
    near = (other for _, other in neighbours([ruler], blobs, width / ruler.size))
    return [each for each in near if each.size < 2 * width and not each.is_plump and ruler.is_within(0.5 * width, each)]
