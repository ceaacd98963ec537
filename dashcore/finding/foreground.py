"""All that stands out on a page, and the paper that it stands out from."""

from typing import NamedTuple

import cv2
import numpy as np

from dashcore.base.arrays import Mask
from dashcore.finding.photographs import find_in_photograph
from dashcore.finding.segmentation import plain_object
from dashcore.finding.sheet import sheet_on
from dashcore.imaging.masks import border, reaching_the_border
from dashcore.samples.origin import Bounds
from dashcore.samples.page import Page

_SIDE = 400


class Foreground(NamedTuple):
    paper: Page
    """The page itself, or the sheet on it without its desk or border."""
    mask: Mask


def foreground_of(page: Page, threshold: float | None) -> Foreground:
    found = _on(page, threshold)
    if (inner := _paper_in_a_border(found)) is not None:
        within = _on(found.paper.part(inner), threshold)
        if 0 < within.mask.mean() < 0.6:
            return within
    return found


def beyond(paper: Page, page: Page) -> tuple[Mask, float]:
    """A small mask of what on the page is not that paper, and how many of the page's pixels one of its own spans."""
    step = 1 + max(page.pixels.shape[:2]) // _SIDE
    if paper.pixels.shape == page.pixels.shape:
        painted_over = np.atleast_3d(paper.pixels[::step, ::step] != page.pixels[::step, ::step]).any(axis=2)
        return cv2.medianBlur(painted_over.view(np.uint8), 5).view(bool), step
    corners = page.origin.from_page(paper.origin.on_page(Bounds(0, 0, *paper.pixels.shape[1::-1]).corners))
    everything = np.ones(page.pixels[::step, ::step].shape[:2], np.uint8)
    return cv2.fillPoly(everything, [np.round(corners / step).astype(np.int32)], 0).view(bool), step


def _on(page: Page, threshold: float | None) -> Foreground:
    """What lies on a sheet of paper is the object. A blank sheet is one itself, and a table is no sheet."""
    if (mask := plain_object(page.pixels, threshold)) is not None:
        return Foreground(page, mask)
    if (sheet := sheet_on(page)) is not None:
        mask = find_in_photograph(sheet.pixels, threshold)
        if 0.001 < mask.mean() < 0.6 and not _runs_from_middle_to_border(mask):
            return Foreground(sheet, mask)
    return Foreground(page, find_in_photograph(page.pixels, threshold))


def _runs_from_middle_to_border(mask: Mask) -> bool:
    rows, columns = np.array(mask.shape) // 3
    return bool(reaching_the_border(mask)[rows:-rows, columns:-columns].any())


def _paper_in_a_border(found: Foreground) -> Bounds | None:
    """A pale rectangle that fills most of the picture is a page between a scanner's dark bands."""
    box = Bounds(*cv2.boundingRect(found.mask.view(np.uint8)))
    if not 0.8 * found.mask.size < box.area < found.mask.size or min(box[2:]) < 50:
        return None
    inner, grey = box.grown(-3, -3, found.mask.shape), found.paper.grey
    is_paper = border(found.mask[inner.window]).mean() > 0.97 and np.median(grey[found.mask]) > grey[~found.mask].mean()
    return inner if is_paper else None
