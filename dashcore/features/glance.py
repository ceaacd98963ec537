"""A small convolutional network that has seen generated figures and characters. `tools/fit_drawings` trains it."""

from collections.abc import Mapping, Sequence
from functools import cache

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from dashcore.base.arrays import Array, Floats, Mask
from dashcore.base.fitted import FOLDER
from dashcore.imaging.masks import crop, framed, within

WEIGHTS = FOLDER / "drawings.npz"
SIDE = 40
_PROPORTION = 0.65
LAYERS = ((24, 5, 2), (32, 3, 1), (64, 3, 2), (64, 3, 1), (96, 3, 2), (96, 3, 2))
"""The planes, window and stride of each convolution."""


def glance(box: Mask) -> Array:
    """A cropped mask as bytes. What is slim is widened a little, and however fine its line, the darkest is black."""
    if max(box.shape) < SIDE and box.mean() > 0.5:
        # Enlarged as it is, a tiny solid would show its pixels as bumps.
        large = cv2.resize(framed(box, 2) * np.uint8(255), None, fx=4, fy=4)
        box = crop(cv2.GaussianBlur(large, (0, 0), min(4, min(box.shape) / 3)) > 127)[0]
    size = np.round((SIDE - 4) * np.divide(box.shape, max(box.shape)) ** _PROPORTION).astype(int).clip(1)
    small = cv2.resize(within(box * np.uint8(255), 4 * SIDE), size[::-1].tolist(), interpolation=cv2.INTER_AREA)
    (top, bottom), (left, right) = ((gap // 2, gap - gap // 2) for gap in np.subtract(SIDE, small.shape).tolist())
    darkened = (255 * np.sqrt(small / max(small.max(), 1))).astype(np.uint8)
    return cv2.copyMakeBorder(darkened, top, bottom, left, right, cv2.BORDER_CONSTANT)


@cache
def weights() -> Mapping[str, Floats]:
    with np.load(WEIGHTS) as tables:
        return {name: table.astype(np.float32) for name, table in tables.items()}


def planes_of(glances: Sequence[Array], layers: int = len(LAYERS)) -> Floats:
    """(glances, rows, columns, planes) after some of the convolutions."""
    planes = np.stack(glances)[..., None] / np.float32(255)
    for number, (_, window, stride) in enumerate(LAYERS[:layers]):
        padded = np.pad(planes, ((0, 0), *[(window // 2,) * 2] * 2, (0, 0)))
        patches = sliding_window_view(padded, (window, window), (1, 2))[:, ::stride, ::stride].transpose(
            0, 1, 2, 4, 5, 3
        )
        planes = np.maximum(_applied(f"convolution {number}", patches.reshape(*patches.shape[:3], -1)), 0)
    return planes


def impressions(glances: Sequence[Array]) -> tuple[Floats, Floats]:
    """The logits of each class; and the few main directions of the layer before them, with a 1."""
    hidden = hidden_layer(glances)
    return _applied("answer", hidden), np.column_stack([_applied("directions", hidden), np.ones(len(hidden))])


def hidden_layer(glances: Sequence[Array]) -> Floats:
    return np.maximum(_applied("hidden", planes_of(glances).reshape(len(glances), -1)), 0)


def _applied(name: str, inputs: Floats) -> Floats:
    table = weights()[name]
    return (inputs.reshape(-1, inputs.shape[-1]) @ table[:-1] + table[-1]).reshape(*inputs.shape[:-1], -1)
