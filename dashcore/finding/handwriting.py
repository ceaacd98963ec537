"""Finding the handwriting on a page, without its ruling, print, borders and blots."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from dashcore.base.arrays import Array, Ints, Mask
from dashcore.base.errors import NothingFound
from dashcore.base.fitted import fitted_tables
from dashcore.finding.network import WEIGHTS, logits
from dashcore.finding.objects import joined
from dashcore.finding.paper import paper_of
from dashcore.finding.ruling import without_ruling
from dashcore.finding.sheet import sheet_on
from dashcore.finding.typeset import typeset
from dashcore.finding.working_copy import line_width, working_copy
from dashcore.imaging.masks import resized
from dashcore.imaging.objects import reading_order
from dashcore.imaging.script import Loops
from dashcore.samples.origin import Bounds
from dashcore.samples.page import Page
from dashcore.samples.shape import Shape

NO_HANDWRITING = "No handwriting found. Use a page that is written by hand, in ink that stands out from the paper."
_BLOT = 5
"""In line widths. What is thicker is a border, a punched hole or a crossing out."""
_PARAGRAPH_GAP = 6
"""In heights of a small letter."""


class Text(NamedTuple):
    shape: Shape
    share: float
    """Of all the page's writing and print."""
    signed: float
    """How much of it looks like signatures, from 0 to 1."""


@dataclass(frozen=True)
class HandwritingFinder:
    """Finds one sample on a page: all its handwriting. The user may drop any block of it."""

    def find(self, page: Page) -> list[Shape]:
        return [text_on(page).shape]

    def find_within(self, page: Page, bounds: Bounds) -> Shape:
        return text_on(page.within(bounds)).shape

    def apart(self, samples: Sequence[Shape]) -> list[Shape]:
        return [block for sample in samples for block in _blocks(sample)]

    def together(self, kept: Sequence[Shape], name: str) -> list[Shape]:
        return [joined(kept, name)] if kept else []


HANDWRITING = HandwritingFinder()


def text_on(page: Page) -> Text:
    page = sheet_on(page) or page
    grey, ink = paper_of(page.pixels if page.untyped is None else page.untyped)
    ink = _without_blots(without_ruling(ink, grey))
    places = np.flatnonzero(ink)
    if not len(places):
        raise NothingFound(NO_HANDWRITING, page.name)
    _, pieces, measures, _ = cv2.connectedComponentsWithStats(ink.view(np.uint8))
    piece, areas = pieces.ravel()[places] - 1, measures[1:, cv2.CC_STAT_AREA]
    small = working_copy(ink)
    rows, columns = (
        each * less // more
        for each, less, more in zip(np.divmod(places, ink.shape[1]), small.shape, ink.shape, strict=True)
    )
    handwritten, signed = logits(small, fitted_tables(WEIGHTS))
    odds, darkness = np.bincount(piece, handwritten[rows, columns]) / areas, 255.0 - grey.ravel()[places]
    is_faint = np.bincount(piece, darkness) / areas < 0.4 * np.quantile(darkness[::7], 0.7)
    is_written = ~(typeset(measures[1:, :4], odds) | is_faint | _is_a_bar(measures[1:], ink))[piece]
    is_written &= _among_writing(rows, columns, is_written, small)
    # What is left of a page of print is its logo, its dirt and its largest letters.
    surely_written = (odds[piece][is_written] > 0).sum()
    if surely_written <= max(0.2 * is_written.sum(), 0.03 * len(places)) and is_written.mean() < 0.7:
        raise NothingFound(NO_HANDWRITING, page.name)
    mask = np.zeros_like(ink)
    mask.ravel()[places[is_written]] = True
    shape = Shape(mask, page.name, grey=grey, origin=page.origin, kind="handwriting")
    return Text(shape, float(is_written.mean()), float(np.mean(signed[rows // 2, columns // 2][is_written] > 0)))


def _without_blots(ink: Mask) -> Mask:
    side = 2 * round(_BLOT * line_width(ink) / 2) + 1
    cores = cv2.erode(ink.view(np.uint8), np.ones((side, side), np.uint8))
    return ink > cv2.dilate(cores, np.ones((2 * side + 1,) * 2, np.uint8)) if cores.any() else ink


def _among_writing(rows: Ints, columns: Ints, is_written: Mask, small: Array) -> Mask:
    """For each pixel of ink, by its place in the working copy: whether it is more than a stray mark."""
    cells = np.zeros(np.array(small.shape) // 8 + 1, np.uint8)
    cells[rows[is_written] // 8, columns[is_written] // 8] = 1
    group = cv2.connectedComponents(cv2.dilate(cells, np.ones((5, 7), np.uint8)))[1][rows // 8, columns // 8]
    amounts = np.bincount(group, is_written)
    return (amounts > min(0.01 * amounts.max(), 30 * len(rows) * 255 / small.sum()))[group]


def _is_a_bar(measures: Ints, ink: Mask) -> Mask:
    """A loose line, such as an underline or the edge of a scan."""
    sides, areas = measures[:, 2:4], measures[:, cv2.CC_STAT_AREA]
    longer, shorter = sides.max(axis=1), sides.min(axis=1)
    is_no_letter = (sides[:, 0] == longer) | (longer > 0.15 * min(ink.shape))
    return is_no_letter & (longer > 8 * shorter) & (longer > 20 * areas / longer)


def _blocks(shape: Shape) -> list[Shape]:
    box = shape.box()
    scale = min(3 / (Loops.round(box).height or 1), 1)
    near = cv2.dilate(resized(box * np.uint8(255), scale), np.ones((3 * _PARAGRAPH_GAP,) * 2, np.uint8))
    count, areas = cv2.connectedComponents((near > 0).view(np.uint8))
    if count <= 2:
        return [shape]
    block_of = cv2.resize(areas, box.shape[::-1], interpolation=cv2.INTER_NEAREST) * box
    masks = [mask for block in range(1, count) if (mask := block_of == block).any()]
    found = [Bounds(*cv2.boundingRect(mask.view(np.uint8))) for mask in masks]
    return shape.parts(
        [(masks[place][found[place].window], found[place][:2]) for place in reading_order(found)], "block"
    )
