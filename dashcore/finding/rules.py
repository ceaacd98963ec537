"""Printed lines about a signature, known by their straightness."""

import cv2
import numpy as np

from dashcore.base.arrays import Mask
from dashcore.imaging.masks import outer_contours

_EDGE = 0.03
"""As a share of the picture's longer side."""


def without_rules(writing: Mask, ink: Mask) -> Mask:
    """Less the rules and the sides of boxes. `ink` is all that the same picture shows, print included.

    A straight line is print if it is longer than the writing, crosses nearly the whole picture, or lies along its edge.
    """
    (rows, columns), margin = ink.shape, 1 + int(_EDGE * max(ink.shape))
    _, _, width, height = cv2.boundingRect(writing.view(np.uint8))
    upright = np.ascontiguousarray(ink.T)
    rules = _level_lines(upright, max(1.3 * height, 0.3 * width))
    for side in (np.s_[:margin], np.s_[-margin:]):
        rules[side] |= _level_lines(upright[side], 0.55 * rows)
    return _without_slivers(writing & ~rules.T & ~_level_lines(ink, min(1.05 * width + 4, 0.85 * columns)), margin)


def _level_lines(ink: Mask, length: float) -> Mask:
    """The pixels of thin lines with that much ink, within 5° of level, except where a stroke crosses them."""
    rows, columns = ink.shape
    level = {"min_theta": np.radians(85), "max_theta": np.radians(95)}
    band = np.zeros(ink.shape, np.uint8)
    # Every fourth column is enough to find them by.
    some, x = np.zeros_like(band), np.array([0, columns - 1])
    some[:, ::4] = ink[:, ::4]
    if length > columns or (found := cv2.HoughLines(some, 1, np.radians(0.1), int(length / 4), **level)) is None:
        return band.view(bool)
    for distance, angle in found.reshape(-1, found.shape[-1])[:, :2]:
        ends = np.column_stack([x, (distance - x * np.cos(angle)) / np.sin(angle)])
        cv2.polylines(band, [ends.round().astype(np.int32)], False, 1, 3)
    tops = np.diff(ink, axis=0, prepend=False) & ink & cv2.dilate(band, np.ones((5, 1), np.uint8)).view(bool)
    thickness = np.count_nonzero(ink & band.view(bool)) / (int(np.count_nonzero(tops)) or 1)
    if thickness > 0.03 * max(rows, columns):
        return np.zeros_like(ink)
    taller = np.ones((2 * int(thickness / 2) + 3, 1), np.uint8)
    return band > cv2.morphologyEx(
        ink.view(np.uint8), cv2.MORPH_OPEN, taller, borderType=cv2.BORDER_CONSTANT, borderValue=0
    )


def _without_slivers(mask: Mask, margin: int) -> Mask:
    """Those that are loose and straight, and lie along the picture's edge."""
    size, cleaned = np.array(mask.shape[::-1]), mask.astype(np.uint8, order="C")
    for part in outer_contours(mask):
        corner, sides = np.reshape(cv2.boundingRect(part), (2, 2))
        across = sides.argmin()
        at_edge = min(corner[across] + sides[across], size[across] - corner[across]) < margin
        if at_edge and sides.max() > 8 * sides.min():
            thickness = cv2.contourArea(part) / sides.max() + 1
            if min(cv2.minAreaRect(part)[1]) < 2 * thickness:
                cv2.drawContours(cleaned, [part], -1, 0, cv2.FILLED)
    return cleaned.view(bool)
