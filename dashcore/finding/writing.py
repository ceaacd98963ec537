"""Telling from a page itself whether it holds signatures or free handwriting."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import cv2
import numpy as np

from dashcore.base.arrays import Mask
from dashcore.base.errors import NothingFound
from dashcore.base.memo import remembered
from dashcore.finding.finder import Finder
from dashcore.finding.handwriting import HANDWRITING, text_on
from dashcore.finding.objects import OBJECTS
from dashcore.finding.signatures import NO_SIGNATURE, SIGNATURES, Survey
from dashcore.imaging.masks import framed
from dashcore.imaging.script import Loops
from dashcore.samples.origin import Bounds
from dashcore.samples.page import Page
from dashcore.samples.shape import Sample, Shape

LONGEST_SIGNATURE = 28
"""In letters."""
_A_WORD, _LONGEST_WORD = 4, 12


@dataclass(frozen=True)
class WritingFinder:
    """Finds the handwriting, where the page is mostly lines of it, and otherwise each signature."""

    or_letter: bool = False
    """Whether a page with no signature, and only one small mark, gives that mark as an object."""

    def find(self, page: Page) -> list[Shape]:
        survey = Survey(page, None)
        if self.or_letter and survey.is_one_mark and not survey.found:
            return OBJECTS.find(page)
        if text := _running_text(page, survey):
            return [text]
        if not survey.found:
            raise NothingFound(NO_SIGNATURE, page.name)
        return survey.found

    def find_within(self, page: Page, bounds: Bounds) -> Shape:
        return (HANDWRITING if _is_running_text(page) else SIGNATURES).find_within(page, bounds)

    def apart(self, samples: Sequence[Shape]) -> list[Shape]:
        return _finder_of(samples).apart(samples)

    def together(self, kept: Sequence[Shape], name: str) -> list[Shape]:
        return _finder_of(kept).together(kept, name)


WRITING = WritingFinder()
WRITING_OR_LETTER = WritingFinder(or_letter=True)


def _finder_of(samples: Sequence[Shape]) -> Finder:
    return HANDWRITING if samples and samples[0].kind == "handwriting" else SIGNATURES


def _running_text(page: Page, survey: Survey) -> Shape | None:
    """The handwriting, if there is more of it than print, and the signatures do not account for it."""
    if survey.is_surely_signed and _are_signatures(survey.found, survey.ink):
        return None
    with suppress(NothingFound):
        text, share, signed = text_on(page)
        letters = _letters(text.box()) if share > 0.5 else 0
        if letters > LONGEST_SIGNATURE and (signed < 0.35 or not _are_signatures(survey.found, text.box())):
            return text
        if letters > _A_WORD and not survey.found:
            return text
    return None


def _are_signatures(found: Sequence[Shape], ink: Mask) -> bool:
    """Whether they hold most of that ink, and are neither too long nor words in a row."""
    boxes = [each.box() for each in found]
    if sum(map(np.count_nonzero, boxes)) <= 0.7 * np.count_nonzero(ink) or _follow_on(found):
        return False
    return all(_letters(box) <= LONGEST_SIGNATURE for box in boxes)


def _letters(ink: Mask) -> float:
    """Text comes in words. One unbroken flourish is no more than a word, however long its line."""
    areas = cv2.connectedComponentsWithStats(ink.view(np.uint8))[2][1:, cv2.CC_STAT_AREA]
    return float(np.minimum(Loops.round(ink).letters * areas / areas.sum(), _LONGEST_WORD).sum())


def _follow_on(shapes: Sequence[Shape]) -> bool:
    """Whether they run on in rows of more than two, and vary in width, as words do. Short words may be missing."""
    if len(shapes) < 5:
        return False
    left, top, width, height = np.array([shape.bounds for shape in shapes], float).T
    gaps, is_level = left - (left + width)[:, None], np.abs(top + height / 2 - (top + height / 2)[:, None]) < height / 2
    follows = is_level & (gaps > -height / 2) & (gaps < 1.5 * np.median(height)) & (left > left[:, None])
    is_followed, is_preceded = follows.any(axis=1), follows.any(axis=0)
    return bool(is_followed.mean() > 1 / 3 and (is_followed & is_preceded).any() and width.std() > 0.25 * width.mean())


def _is_running_text(page: Page) -> bool:
    return _running_text(page, Survey(page, None)) is not None


def signatures_in(sample: Sample) -> Sequence[Sample]:
    """The sample itself, unless it is a shape that was not cut out as a signature. That may be a whole form."""
    return _signatures(sample) if isinstance(sample, Shape) and sample.kind != "signature" else [sample]


def handwriting_in(sample: Sample) -> Sequence[Sample]:
    """The sample itself, unless it is a shape that was cut out with its print and ruling."""
    return _handwriting(sample) if isinstance(sample, Shape) and sample.kind == "object" else [sample]


@remembered
def is_running_text(shape: Shape) -> bool:
    if shape.kind != "object" or Loops.round(shape.box()).letters <= LONGEST_SIGNATURE:
        return shape.kind == "handwriting"
    return _is_running_text(_as_a_page(shape))


@remembered
def _signatures(shape: Shape) -> list[Shape]:
    return SIGNATURES.find(_as_a_page(shape))


@remembered
def _handwriting(shape: Shape) -> list[Shape]:
    return HANDWRITING.find(_as_a_page(shape))


def _as_a_page(shape: Shape) -> Page:
    margin = 1 + max(shape.box_size) // 20
    return Page(~framed(shape.box(), margin) * np.uint8(255), shape.origin.moved(-margin, -margin), shape.name)
