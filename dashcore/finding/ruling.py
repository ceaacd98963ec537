"""The lines of ruled or squared paper, which may be pale, turned a little or slightly bent."""

import cv2
import numpy as np

from dashcore.base.arrays import Array, Mask
from dashcore.imaging.masks import mask_within
from dashcore.imaging.script import tilt_of

_SIDE = 1000
_STRETCH = 61
"""In the pixels of a copy that is at most `_SIDE` long: how far a rule runs straight at least."""


def without_ruling(ink: Mask, grey: Array) -> Mask:
    """The same mask, if there is none. A stroke that crosses a rule, or is darker than it, stays whole."""
    small = mask_within(ink, _SIDE)
    if not small.any():
        return ink
    slope = np.tan(tilt_of(np.argwhere(small) @ [1j, 1], 1))
    if (band := _level_rules(small, slope)).any():
        ink = _less(band, ink, grey)
    if (band := _level_rules(np.ascontiguousarray(small.T), -slope)).any():
        ink = np.ascontiguousarray(_less(band, np.ascontiguousarray(ink.T), grey.T).T)
    return ink


def _level_rules(small: Mask, slope: float) -> Array:
    rise = round(slope * _STRETCH / 2)
    along = np.zeros((2 * abs(rise) + 1, _STRETCH), np.uint8)
    cv2.line(along, (0, abs(rise) - rise), (_STRETCH - 1, abs(rise) + rise), 1)
    joined = cv2.dilate(small.view(np.uint8), np.ones((3, 3), np.uint8))
    straight = cv2.morphologyEx(joined, cv2.MORPH_OPEN, along)
    _, parts, measures, _ = cv2.connectedComponentsWithStats(straight)
    lengths = measures[:, cv2.CC_STAT_WIDTH] * (np.arange(len(measures)) > 0)
    # Across a narrow strip, a rule is no longer than a tall letter, but it has company.
    crosses = lengths > 0.85 * small.shape[1]
    is_long = lengths > min(0.4 * max(small.shape), max(0.7 * small.shape[1], 0.2 * len(small)))
    return (is_long | (crosses & (crosses.sum() > 5))).view(np.uint8)[parts]


def _less(band: Array, ink: Mask, grey: Array) -> Mask:
    on_a_rule = ink & cv2.resize(band, ink.shape[::-1], interpolation=cv2.INTER_NEAREST).view(bool)
    edges = np.flatnonzero(np.diff(on_a_rule[:, ::16].T, prepend=False, append=False))
    if not len(edges):
        return ink
    thickness = int(np.median(edges[1::2] - edges[::2]))
    crossing = cv2.morphologyEx(ink.view(np.uint8), cv2.MORPH_OPEN, np.ones((thickness + 2 | 1, 1), np.uint8))
    darkness = 255 - np.quantile(grey[:, ::16][on_a_rule[:, ::16]], 0.3)
    return ink & (~on_a_rule | crossing.view(bool) | (grey < 255 - 1.5 * darkness))
