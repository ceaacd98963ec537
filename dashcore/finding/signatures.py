"""Finding the signatures on a page, and cutting them out without its print."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import cv2
import numpy as np

from dashcore.base.arrays import Floats, Ints, Mask, digest
from dashcore.base.errors import NothingFound
from dashcore.base.fitted import fitted_tables
from dashcore.finding.candidates import CELL, Candidate, candidates_in, writing_in
from dashcore.finding.judge import measures_of, ratings, signatures_among
from dashcore.finding.network import WEIGHTS, logits
from dashcore.finding.paper import paper_of
from dashcore.finding.print_marks import printed_ink
from dashcore.finding.rules import without_rules
from dashcore.finding.sheet import sheet_on
from dashcore.finding.working_copy import working_copy
from dashcore.imaging.masks import outer_contours
from dashcore.imaging.objects import reading_order, without_specks
from dashcore.samples.origin import Bounds
from dashcore.samples.page import Page
from dashcore.samples.shape import Shape

NO_SIGNATURE = "No signature found. If there is one, draw a box round it in the dashboard, or crop the picture to it."
_MARGIN = 5
"""In the working copy's pixels: how far outside a signature's strokes its dots may lie."""
_REACH = 120
"""And how far a stroke is followed that was not taken for handwriting at first."""


@dataclass(frozen=True)
class SignatureFinder:
    """Finds each signature. A picture that holds only handwriting, in one group, is taken whole."""

    weights: Mapping[str, Floats] | None = field(default=None, compare=False, repr=False)
    """Others than the package's, such as those of a fit that left some writers out."""

    def find(self, page: Page) -> list[Shape]:
        if not (shapes := Survey(page, self.weights).found):
            raise NothingFound(NO_SIGNATURE, page.name)
        return shapes

    def find_within(self, page: Page, bounds: Bounds) -> Shape:
        survey = Survey(page, self.weights)
        if (shape := survey.cut(survey.handwriting_within(bounds))) is None:
            raise NothingFound("That box holds no handwriting, and print is never compared. Draw another.", page.name)
        return shape

    def apart(self, samples: Sequence[Shape]) -> list[Shape]:
        return list(samples)

    def together(self, kept: Sequence[Shape], name: str) -> list[Shape]:
        return list(kept)


SIGNATURES = SignatureFinder()


class Survey:
    """A page's ink, sorted into print and handwriting. Masks are of the working copy, until they are `cut`."""

    def __init__(self, page: Page, weights: Mapping[str, Floats] | None) -> None:
        self._page = sheet_on(page) or page
        self._grey, self.ink = paper_of(self._page.pixels)
        self._small, self._weights = working_copy(self.ink), weights or fitted_tables(WEIGHTS)
        self._logits = logits(self._small, self._weights)
        if self._page.untyped is not None:
            self._grey, self.ink = paper_of(self._page.untyped)
            untyped = cv2.resize(self.ink * np.uint8(255), self._small.shape[::-1], interpolation=cv2.INTER_AREA)
            self._logits.handwritten[untyped == 0] = -20
        self._writing = writing_in(self._small, self._logits)

    @cached_property
    def _printed(self) -> Mask:
        return printed_ink(self._small, self._logits.handwritten)

    @cached_property
    def _written(self) -> Mask:
        return (self._small > 0) & ~self._printed

    @property
    def is_one_mark(self) -> bool:
        return 0 < len(outer_contours(self._small > 127)) <= 4

    @property
    def is_surely_signed(self) -> bool:
        """Whether nearly all its ink looks like that of signatures."""
        ink, _, signed, _ = self._writing.sums.sum(axis=0)
        return bool(signed > 0.75 * (ink + self._writing.printed.sum()))

    @cached_property
    def found(self) -> list[Shape]:
        """Each signature, in reading order."""
        shapes = [shape for own in self._signatures() if (shape := self.cut(own)) is not None]
        if len(shapes) < 2:
            return shapes
        shapes = [shapes[place] for place in reading_order([shape.bounds for shape in shapes])]
        for number, shape in enumerate(shapes, 1):
            shape.name = f"{self._page.name}, signature {number}"
        return shapes

    def _signatures(self) -> list[Mask]:
        chosen = []
        if candidates := candidates_in(self._writing):
            rated = ratings(measures_of(self._writing, candidates), self._weights)
            chosen = signatures_among(self._writing, candidates, rated)
        if len(chosen) < 2 and self._is_a_cut_out(chosen):
            return [self._written]
        return [self._own_ink(each, chosen) for each in chosen]

    def _is_a_cut_out(self, chosen: Sequence[Candidate]) -> bool:
        """Whether the picture is mostly handwriting, which leaves no doubt about what the user means."""
        handwritten = self._writing.sums[:, 0].sum()
        if chosen:
            own = self._writing.sums[chosen[0].cells, 0].sum()
            printed = self._writing.printed.sum() / own
            return bool(own > 0.7 * handwritten and (printed < 0.1 or (printed < 1 and not self._printed.any())))
        spread = np.ptp(self._writing.columns) * CELL / self._small.shape[1] if handwritten else 0
        return bool(handwritten > 0.5 * self._writing.printed.sum() and (spread > 0.6 or not self._printed.any()))

    def _own_ink(self, candidate: Candidate, chosen: Sequence[Candidate]) -> Mask:
        """Its strokes wherever they lead, and the dots and crumbs among them."""
        writing = self._writing
        others = np.isin(writing.pieces, writing.pieces[candidate.cells])
        others[np.concatenate([each.cells for each in chosen])] = True
        others[candidate.cells] = False
        core, foreign = (self._pixels_of(cells) for cells in (candidate.cells, others))
        box, (near, own) = Bounds(*cv2.boundingRect(core.view(np.uint8))), np.zeros((2, *core.shape), bool)
        near[box.grown(_MARGIN, _MARGIN, core.shape).window] = True
        around = box.grown(_REACH, _REACH, core.shape).window
        ink = self._small[around]
        written = (ink > 0) & ~printed_ink(ink, self._logits.handwritten[around]) & ~foreign[around]
        own[around] = _pieces_of(written, near[around], 0.8, core[around])
        return own

    def _pixels_of(self, cells: Ints | Mask) -> Mask:
        grid = np.zeros(self._writing.hand.shape, bool)
        grid[self._writing.rows[cells], self._writing.columns[cells]] = True
        return grid.repeat(CELL, 0).repeat(CELL, 1)[: len(self._small), : self._small.shape[1]]

    def handwriting_within(self, bounds: Bounds) -> Mask:
        scale = np.divide(self._small.shape, self.ink.shape)[::-1]
        window = Bounds.around(self._page.locate(bounds).corners * scale, self._small.shape).window
        inside = np.zeros_like(self._written)
        inside[window] = True
        inside &= _pieces_of(self._written, inside, 0.25)
        return inside & bool((self._logits.handwritten[inside] > 0).sum() > 20)

    def cut(self, own: Mask) -> Shape | None:
        """From the page itself. Each pixel of ink there goes with the nearest ink of the working copy."""
        if not own.any():
            return None
        box = Bounds(*cv2.boundingRect(own.view(np.uint8)))
        # A rule runs on into such a margin, as a flourish does not.
        small = box.grown(2 + box.width // 4, 2 + box.height // 4, own.shape)
        scale = np.divide(self.ink.shape, own.shape)[::-1]
        part = Bounds.around((small.corners[::2] + np.array([[0], [1]])) * scale, self.ink.shape)
        votes = self._small[small.window] * np.where(own[small.window], np.float32(1), np.float32(-1))
        to_small = np.column_stack([np.diag(1 / scale), (np.array(part[:2]) + 0.5) / scale - 0.5 - small[:2]])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        is_own = cv2.warpAffine(votes, to_small, part[2:], flags=flags, borderMode=cv2.BORDER_REPLICATE) > 0
        ink = np.ascontiguousarray(self.ink[part.window])
        if not (mask := without_rules(ink & is_own, ink)).any():
            return None
        origin = replace(self._page.origin.moved(part.left, part.top), page_digest=digest(self._small))
        grey = np.where(self.ink[part.window] & ~mask, np.uint8(255), self._grey[part.window])
        return Shape(without_specks(mask), self._page.name, grey=grey, origin=origin, kind="signature")


def _pieces_of(ink: Mask, area: Mask, share: float, core: Mask | None = None) -> Mask:
    """The connected pieces that touch the `core`, or have more than a share of their pixels in the area."""
    count, pieces = cv2.connectedComponents(ink.view(np.uint8))
    piece, found = pieces[ink], np.zeros_like(ink)
    kept = np.bincount(piece, area[ink], count) > share * np.bincount(piece, minlength=count)
    if core is not None:
        kept[pieces[core]] = True
    found[ink] = kept[piece]
    return found
