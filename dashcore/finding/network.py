"""A convolutional network of about 3,000 weights that tells handwriting from print, pixel by pixel.

It is a U-Net (Ronneberger, Fischer and Brox 2015) of depthwise separable blocks. `tools/fit_finder` fits it.
"""

from collections.abc import Mapping
from typing import NamedTuple

import cv2
import numpy as np

from dashcore.base.arrays import Array, Floats
from dashcore.base.compiled import compiled

WEIGHTS = "signature-finder"
STRIDE = 32
"""The pixels that one cell of the coarsest level stands for."""
BLOCKS_DOWN = (1, 2, 2, 1, 1)
"""At each level, from half the picture's size on. Each level but the last has one more on the way up."""


class Logits(NamedTuple):
    """Log-odds, which mean something only where there is ink."""

    handwritten: Floats
    """At the picture's size."""
    signed: Floats
    """At half the picture's size: that the ink is part of a signature, and not of a note or a date."""


def logits(ink: Array, weights: Mapping[str, Floats]) -> Logits:
    """For a picture of bytes, from 0 for paper to 255 for ink, whose lines are about 1.5 pixels wide."""
    rows, columns = ink.shape
    padded = cv2.copyMakeBorder(ink, 1, 1 + -rows % STRIDE, 1, 1 + -columns % STRIDE, cv2.BORDER_CONSTANT)
    planes, levels = _stem(padded, weights["stem"]), []
    for level, blocks in enumerate(BLOCKS_DOWN):
        if level:
            planes = _halved(planes)
        if level == 1:
            planes = _mixed(planes, weights["widen"])
        for block in range(blocks):
            _add_block(planes, weights[f"down {level} {block}"])
        levels.append(planes)
    for level in reversed(range(len(levels) - 1)):
        coarse, planes = _mixed(planes, weights["narrow"]) if level == 0 else planes, levels[level]
        for plane, context in zip(planes, coarse, strict=True):
            plane += cv2.resize(context, plane.shape[::-1])
        _add_block(planes, weights[f"up {level}"])
    handwritten, signed = _head(planes, weights["head"])
    return Logits(handwritten[:rows, :columns], signed[: -(-rows // 2), : -(-columns // 2)])


def _mixed(planes: Floats, table: Floats) -> Floats:
    mixed = np.empty((len(table), *planes.shape[1:]), np.float32)
    _mix(planes.reshape(len(planes), -1), table, mixed.reshape(len(table), -1))
    return mixed


# The kernels go row by row, which keeps what they work on in the processor's cache.


@compiled(fastmath=True)
def _mix(lines: Floats, table: Floats, mixed: Floats) -> None:
    """`table` has a row for each new line: a weight for each old one, which come in fours, and then a bias."""
    for new in range(len(table)):
        line, bias = mixed[new], table[new, -1]
        for x in range(len(line)):
            line[x] = bias
        for old in range(0, len(lines), 4):
            a, b, c, d = table[new, old], table[new, old + 1], table[new, old + 2], table[new, old + 3]
            for x in range(len(line)):
                line[x] += a * lines[old, x] + b * lines[old + 1, x] + c * lines[old + 2, x] + d * lines[old + 3, x]


@compiled(fastmath=True)
def _stem(ink: Array, table: Floats) -> Floats:
    """A 4×4 filter at every second pixel, for each plane."""
    rows, columns = len(ink) // 2 - 1, ink.shape[1] // 2 - 1
    planes = np.empty((len(table), rows, columns), np.float32)
    patches, mixed = np.empty((16, columns), np.float32), np.empty((len(table), columns), np.float32)
    for y in range(rows):
        for place in range(16):
            line = ink[2 * y + place // 4, place % 4 :]
            for x in range(columns):
                patches[place, x] = line[2 * x]
        _mix(patches, table, mixed)
        for plane in range(len(table)):
            for x in range(columns):
                planes[plane, y, x] = max(mixed[plane, x], np.float32(0))
    return planes


@compiled(fastmath=True)
def _add_block(planes: Floats, table: Floats) -> None:
    """`table` has a row for each plane: its 3×3 filter, then what `_mix` takes."""
    count, rows, columns = planes.shape
    filtered, change = np.empty((count, columns), np.float32), np.empty((count, columns), np.float32)
    unchanged, mixing = np.zeros((3, count, columns + 2), np.float32), table[:, 9:].copy()
    for y in range(-1, rows):
        for plane in range(count):
            above, level, below = unchanged[(y + 2) % 3, plane], unchanged[y % 3, plane], unchanged[(y + 1) % 3, plane]
            for x in range(columns):
                below[x + 1] = planes[plane, y + 1, x] if y + 1 < rows else 0
            a, b, c, d, e, f, g, h, i = table[plane, :9]
            for x in range(columns):
                filtered[plane, x] = (
                    (a * above[x] + b * above[x + 1] + c * above[x + 2])
                    + (d * level[x] + e * level[x + 1] + f * level[x + 2])
                    + (g * below[x] + h * below[x + 1] + i * below[x + 2])
                )
        _mix(filtered, mixing, change)
        for plane in range(count if y >= 0 else 0):
            for x in range(columns):
                planes[plane, y, x] += max(change[plane, x], np.float32(0))


@compiled(fastmath=True)
def _halved(planes: Floats) -> Floats:
    halved = np.empty((len(planes), planes.shape[1] // 2, planes.shape[2] // 2), np.float32)
    for plane in range(len(planes)):
        for y in range(halved.shape[1]):
            upper, lower = planes[plane, 2 * y], planes[plane, 2 * y + 1]
            for x in range(halved.shape[2]):
                halved[plane, y, x] = max(upper[2 * x], upper[2 * x + 1], lower[2 * x], lower[2 * x + 1])
    return halved


@compiled(fastmath=True)
def _head(planes: Floats, table: Floats) -> tuple[Floats, Floats]:
    """`table` mixes five answers for each cell: one for each of its four pixels, and one for it as a whole."""
    count, rows, columns = planes.shape
    by_pixel, by_cell = np.empty((2 * rows, 2 * columns), np.float32), np.empty((rows, columns), np.float32)
    lines, answers = np.empty((count, columns), np.float32), np.empty((5, columns), np.float32)
    for y in range(rows):
        for plane in range(count):
            for x in range(columns):
                lines[plane, x] = planes[plane, y, x]
        _mix(lines, table, answers)
        for x in range(columns):
            by_pixel[2 * y, 2 * x], by_pixel[2 * y, 2 * x + 1] = answers[0, x], answers[1, x]
            by_pixel[2 * y + 1, 2 * x], by_pixel[2 * y + 1, 2 * x + 1] = answers[2, x], answers[3, x]
            by_cell[y, x] = answers[4, x]
    return by_pixel, by_cell
