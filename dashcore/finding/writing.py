"""Telling from a page itself whether it holds signatures or free handwriting."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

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
"""In letters. The longest of the public sets' scans has 26."""
_A_WORD = 4


@dataclass(frozen=True)
class WritingFinder:
    """Finds the handwriting, where the page is mostly lines of it, and otherwise each signature."""

    or_letter: bool = False
    """Whether a page with no signature, and only one small mark, gives that mark as an object."""

    def find(self, page: Page) -> list[Shape]:
        survey = Survey(page, None)
        signatures = SIGNATURES.found_by(survey, page)
        if not signatures and self.or_letter and survey.is_one_mark:
            return OBJECTS.find(page)
        if text := _running_text(page, survey, signatures):
            return [text]
        if not signatures:
            raise NothingFound(NO_SIGNATURE, page.name)
        return signatures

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


def _running_text(page: Page, survey: Survey, signatures: Sequence[Shape]) -> Shape | None:
    """The handwriting, if there is more of it than print, and the signatures do not account for it."""
    are_words = _follow_on(signatures) or any(
        Loops.round(each.box()).letters > LONGEST_SIGNATURE for each in signatures
    )
    if are_words or not signatures or not survey.is_surely_signed:
        with suppress(NothingFound):
            text, share, signed = text_on(page)
            is_long = Loops.round(text.box()).letters > (LONGEST_SIGNATURE if signatures else _A_WORD)
            if share > 0.5 and is_long and (signed < 0.65 or are_words or not signatures):
                return text
    return None


def _follow_on(shapes: Sequence[Shape]) -> bool:
    """Whether most have another close on their right, and their widths vary, as those of words do."""
    if len(shapes) < 5:
        return False
    left, top, width, height = np.array([shape.bounds for shape in shapes], float).T
    gaps, is_level = left - (left + width)[:, None], np.abs(top + height / 2 - (top + height / 2)[:, None]) < height / 2
    is_followed = (is_level & (gaps > -height / 2) & (gaps < 1.5 * np.median(height)) & (left > left[:, None])).any(
        axis=1
    )
    return bool(is_followed.mean() > 0.5 and width.std() > 0.25 * width.mean())


def _is_running_text(page: Page) -> bool:
    survey = Survey(page, None)
    return _running_text(page, survey, SIGNATURES.found_by(survey, page)) is not None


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
