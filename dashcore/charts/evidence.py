"""Writing as pictures that a lay person can compare, for pages and reports alike."""

from collections.abc import Sequence

import cv2
import numpy as np
import pandas as pd

from dashcore.base.arrays import Array
from dashcore.base.memo import remembered
from dashcore.charts.samples import picture_uri
from dashcore.imaging.masks import crop, resized
from dashcore.imaging.script import Loops
from dashcore.samples.ink import Ink, draw_ink
from dashcore.samples.origin import Bounds
from dashcore.samples.shape import Sample
from dashcore.writers.verdict import Overlay, Trait

_ROWS, _COLUMNS, _MARGIN = 220, 520, 18
_EXCERPT = 40
"""In heights of a small letter."""
_MARKER = np.array([255, 200, 90])
_DIFFERS = 1.5
"""Times the usual difference."""
_QUESTIONED_PAPER = np.array([1, 0.94, 0.8])
HOW_PAIRED = "Each piece of the questioned writing, on yellow, stands above the nearest piece of the writer's own."
HOW_MARKED = "Orange marks where it differs most from the nearest reference."


@remembered
def sample_uri(sample: Sample) -> str:
    return picture_uri(_on_a_card(_grey(sample))[0])


@remembered
def excerpt_uri(sample: Sample) -> str:
    """Of a long text, only its first words, large enough to read."""
    if isinstance(sample, Ink) or sample.kind != "handwriting":
        return sample_uri(sample)
    columns = max(int(_EXCERPT * Loops.round(sample.box()).height), 1)
    part = Bounds(*cv2.boundingRect(sample.box()[: 1 + columns * _ROWS // _COLUMNS].view(np.uint8)))
    return picture_uri(_on_a_card(sample.grey[part.window][:, :columns])[0])


def marked_uri(sample: Sample, overlay: Overlay) -> str:
    """The questioned sample, with the places that differ highlighted."""
    card, corner, size = _on_a_card(_grey(sample))
    marks = np.zeros(card.shape, np.uint8)
    for x, y in (corner + overlay.places[overlay.differences > _DIFFERS] * size).astype(int).tolist():
        cv2.circle(marks, (x, y), 9, 255, cv2.FILLED, cv2.LINE_AA)
    tint = 255 - marks[..., None] / 255 * (255 - _MARKER)
    return picture_uri((card[..., None] * tint / 255).astype(np.uint8))


def pair_uri(pieces: tuple[Array, Array]) -> str:
    """A questioned piece of handwriting, above the writer's own."""
    upper, lower = (cv2.resize(each, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC) for each in pieces)
    tinted = (upper[..., None] * _QUESTIONED_PAPER).astype(np.uint8)
    both = np.pad(np.vstack([tinted, np.dstack([lower] * 3)]), ((2, 2), (2, 2), (0, 0)), constant_values=190)
    return picture_uri(np.pad(cv2.cvtColor(both, cv2.COLOR_RGB2RGBA), ((0, 0), (0, 16), (0, 0))))


def trait_table(traits: Sequence[Trait]) -> pd.DataFrame:
    agreement = {True: "alike", False: "different", None: ""}
    rows = [(*trait[:3], agreement[trait.agrees]) for trait in traits]
    return pd.DataFrame(rows, columns=["Trait", "Questioned", "The writer's own", "They are"])


def _grey(sample: Sample) -> Array:
    return ~crop(draw_ink(sample, 1000, 3))[0] * np.uint8(255) if isinstance(sample, Ink) else sample.grey


def _on_a_card(grey: Array) -> tuple[Array, Array, Array]:
    """Dark on white, on a card of one size for all. And the x and y, and the width and height, of the writing."""
    card = np.full((_ROWS, _COLUMNS), 255, np.uint8)
    fitted = resized(grey, min((np.array(card.shape) - 2 * _MARGIN) / grey.shape))
    top, left = (np.array(card.shape) - fitted.shape) // 2
    card[top : top + len(fitted), left : left + fitted.shape[1]] = fitted
    return card, np.array([left, top]), np.array(fitted.shape[::-1])
