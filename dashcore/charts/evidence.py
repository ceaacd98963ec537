"""Signatures as pictures that a lay person can compare, for pages and reports alike."""

import cv2
import numpy as np

from dashcore.base.arrays import Array
from dashcore.base.memo import remembered
from dashcore.charts.samples import picture_uri
from dashcore.imaging.masks import crop, resized
from dashcore.samples.ink import Ink, draw_ink
from dashcore.samples.shape import Sample
from dashcore.writers.verdict import Match

_ROWS, _COLUMNS, _MARGIN = 220, 520, 18
_MARKER = np.array([255, 200, 90])
_DIFFERS = 1.5
"""Times the usual difference."""
HOW_MARKED = "Orange marks where it differs most from the nearest reference."


@remembered
def sample_uri(sample: Sample) -> str:
    return picture_uri(_on_a_card(sample)[0])


def marked_uri(match: Match) -> str:
    """The questioned sample, with the places that differ highlighted."""
    (card, corner, size), overlay = _on_a_card(match.questioned), match.overlay()
    marks = np.zeros(card.shape, np.uint8)
    for x, y in (corner + overlay.places[overlay.differences > _DIFFERS] * size).astype(int).tolist():
        cv2.circle(marks, (x, y), 9, 255, cv2.FILLED, cv2.LINE_AA)
    tint = 255 - marks[..., None] / 255 * (255 - _MARKER)
    return picture_uri((card[..., None] * tint / 255).astype(np.uint8))


def _on_a_card(sample: Sample) -> tuple[Array, Array, Array]:
    """Dark on white, on a card of one size for all. And the x and y, and the width and height, of the writing."""
    grey = ~crop(draw_ink(sample, 1000, 4))[0] * np.uint8(255) if isinstance(sample, Ink) else sample.grey
    card = np.full((_ROWS, _COLUMNS), 255, np.uint8)
    fitted = resized(grey, min((np.array(card.shape) - 2 * _MARGIN) / grey.shape))
    top, left = (np.array(card.shape) - fitted.shape) // 2
    card[top : top + len(fitted), left : left + fitted.shape[1]] = fitted
    return card, np.array([left, top]), np.array(fitted.shape[::-1])
