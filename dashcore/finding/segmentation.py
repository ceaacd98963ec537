"""Telling the object of a picture from its background, where transparency or two flat tones make that plain."""

from functools import reduce

import cv2
import numpy as np

from dashcore.base.arrays import Array, Mask
from dashcore.finding.photographs import find_in_photograph
from dashcore.imaging.masks import border


def plain_object(picture: Array, threshold: float | None = None) -> Mask | None:
    """True on the object of a grey (rows, columns), RGB or RGBA picture of bytes. None for a photograph."""
    if picture.ndim == 3 and picture.shape[2] == 4:
        return _on_transparency(picture, threshold)
    if picture.ndim == 3:
        red, green, blue = cv2.split(picture)
        if np.array_equal(red, green) and np.array_equal(red, blue):
            picture = red
    return _two_tone(picture) if threshold is None else None


def _on_transparency(picture: Array, threshold: float | None) -> Mask:
    alpha = picture[..., 3]
    opaque = alpha > alpha.max() // 2
    if not opaque.any():
        return opaque
    left, top, width, height = cv2.boundingRect(opaque.view(np.uint8))
    box = np.s_[top : top + height, left : left + width]
    if opaque[box].mean() < 0.97:
        return opaque
    # An opaque rectangle is either the object, or a whole picture with a margin or rounded corners.
    colours = picture[box][..., :3].copy()
    colours[~opaque[box]] = np.median(border(colours)[border(opaque[box])], axis=0)
    mask = np.zeros_like(opaque)
    plain = plain_object(colours, threshold)
    mask[box] = find_in_photograph(colours, threshold) if plain is None else plain
    return mask if mask.any() or opaque.all() else opaque


def _two_tone(picture: Array) -> Mask | None:
    """The object of a picture in two flat tones with at most a soft edge between them, else None."""
    if picture.ndim == 2:
        darkest, lightest, _, _ = cv2.minMaxLoc(picture)
        if not cv2.countNonZero(cv2.inRange(picture, darkest + 1, lightest - 1)) or lightest - darkest < 2:
            light = picture > darkest
            return ~light if _is_background(light) else light
    planes = cv2.split(picture)
    corner = [np.full_like(plane, np.median(plane[:2, :2])) for plane in planes]
    away = reduce(cv2.max, map(cv2.absdiff, planes, corner))
    counts = cv2.calcHist([away], [0], None, [256], [0, 256]).ravel()
    farthest = int(np.flatnonzero(counts)[-1])
    other = farthest // 2 + int(counts[farthest // 2 :].argmax())
    slack = min(max(other // 6, 4), 24)
    is_flat = counts[:3].sum() > 0.6 * counts[:slack].sum()
    if other < 16 or not is_flat or counts[other - slack :].sum() < 0.4 * counts[other // 2 :].sum():
        return None
    between = cv2.inRange(away, slack, other - slack) | cv2.inRange(away, other + slack, 255 + slack)
    if cv2.countNonZero(between) > 0.3 * away.size or cv2.countNonZero(cv2.erode(between, np.ones((4, 4), np.uint8))):
        return None
    far = away > other // 2
    return ~far if _is_background(far) else far


def _is_background(region: Mask) -> bool:
    """A tightly cropped object can cover most of the border, but it seldom covers the corners too."""
    corners = region[[0, 0, -1, -1], [0, -1, 0, -1]]
    return bool(border(region).mean() + corners.mean() > 1)
