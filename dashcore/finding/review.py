"""The user's say in what was found on a page."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from dashcore.base.arrays import Floats
from dashcore.base.errors import InputError
from dashcore.finding.clutter import SPECKS
from dashcore.finding.finder import Finder
from dashcore.finding.objects import joined, pieces_of
from dashcore.samples.origin import Bounds
from dashcore.samples.page import Page
from dashcore.samples.shape import Aside, Shape

_TOO_SMALL, _JOINED = "small object", "joined"


class Mark(NamedTuple):
    shape: Shape
    is_kept: bool = True
    aside_as: str = ""
    """What it was taken for, if not for a sample."""
    label: str = ""
    """The class that the user gave it."""
    number: int = 1
    """Of specks."""

    @property
    def is_gone(self) -> bool:
        """Whether it has become part of another."""
        return self.aside_as == _JOINED


@dataclass(frozen=True, eq=False)
class KnownLength:
    """Two points on a page, and how far apart they really are."""

    ends: Floats
    millimetres: float
    page_size: tuple[int, int]

    def applied(self, shape: Shape) -> Shape:
        """Only a picture of the same size can have been taken in the same way."""
        if shape.origin.size != self.page_size:
            return shape
        return shape.with_scale(
            self.millimetres / float(np.hypot(*np.diff(shape.origin.from_page(self.ends), axis=0)[0]))
        )


@dataclass(frozen=True, eq=False)
class Review:
    """A page's numbered marks. A mark keeps its number whatever is done to the others."""

    finder: Finder
    name: str
    marks: tuple[Mark, ...]
    least_size: int = 0

    @classmethod
    def of(cls, finder: Finder, name: str, found: Sequence[Shape], aside: Sequence[Aside] = ()) -> Self:
        return cls(
            finder,
            name,
            (*map(Mark, finder.apart(found)), *(Mark(a.shape, False, a.what, "", a.number) for a in aside)),
        )

    @cached_property
    def samples(self) -> list[Shape]:
        return self.finder.together([mark.shape for mark in self.marks if mark.is_kept], self.name)

    @property
    def labels(self) -> Mapping[str, str]:
        """By the samples' names."""
        return {mark.shape.name: mark.label for mark in self.marks if mark.label}

    @property
    def aside(self) -> list[Aside]:
        left_out = (mark for mark in self.marks if not mark.is_kept and not mark.is_gone)
        return [Aside(mark.aside_as or "dropped object", mark.shape, mark.number) for mark in left_out]

    def at(self, x: float, y: float) -> int | None:
        """The smallest kept mark whose box holds a point."""
        point = Bounds(round(x), round(y), 1, 1)
        holding = [n for n, mark in enumerate(self.marks) if mark.is_kept and mark.shape.bounds.shared_area(point)]
        return min(holding, key=lambda place: self.marks[place].shape.bounds.area, default=None)

    def within(self, bounds: Bounds) -> list[int]:
        """The kept marks that lie mostly in a box."""
        boxes = ((place, mark.shape.bounds) for place, mark in enumerate(self.marks) if mark.is_kept)
        return [place for place, box in boxes if 2 * box.shared_area(bounds) > box.area]

    def toggled(self, place: int) -> Self:
        mark = self.marks[place]
        return self if mark.is_gone else self._with({place: mark._replace(is_kept=not mark.is_kept)})

    def dropped(self, places: Collection[int]) -> Self:
        return self._with({place: self.marks[place]._replace(is_kept=False) for place in places})

    def labelled(self, places: Collection[int], label: str) -> Self:
        return self._with({place: self.marks[place]._replace(label=label) for place in places})

    def with_box(self, page: Page, bounds: Bounds, instead_of: int | None = None) -> Self:
        """The box corrects the mark `instead_of`, or the first that it overlaps by half. It drops any other such."""
        shape = self.finder.find_within(page, bounds)
        boxes = (
            (place, mark.shape.bounds) for place, mark in enumerate(self.marks) if mark.is_kept or not mark.aside_as
        )
        covered = [n for n, box in boxes if 2 * box.shared_area(shape.bounds) > min(box.area, shape.bounds.area)]
        place = next(iter(covered), len(self.marks)) if instead_of is None else instead_of
        shape.name = self.marks[place].shape.name if place < len(self.marks) else f"{self.name}, box {place + 1}"
        marks = list(self.dropped(covered).marks)
        marks[place : place + 1] = [Mark(shape)]
        return replace(self, marks=tuple(marks))

    def joining(self, places: Sequence[int]) -> Self:
        if len(places) < 2:
            raise InputError("Drag a box round two objects or more to join them.")
        first, *others = (self.marks[place] for place in places)
        whole = first._replace(shape=joined([first.shape, *(each.shape for each in others)], first.shape.name))
        taken_in = {place: self.marks[place]._replace(is_kept=False, aside_as=_JOINED) for place in places[1:]}
        return self._with({places[0]: whole} | taken_in)

    def splitting(self, place: int, cut: Floats | None = None) -> Self:
        """Along a line between two points of the page; or else between its parts, or at its necks."""
        mark = self.marks[place]
        first, *others = pieces_of(mark.shape, cut)
        first.name = mark.shape.name
        return self._with({place: mark._replace(shape=first)})._and(others, mark.label)

    def with_least_size(self, pixels: int) -> Self:
        """Smaller objects are set aside. Specks that are large enough become objects."""
        review = replace(self, least_size=pixels)
        for place, mark in enumerate(self.marks):
            if mark.aside_as == SPECKS and not mark.is_kept:
                review = review._without_specks(place, pixels)
        sizes = ((n, mark, max(mark.shape.box_size) >= pixels) for n, mark in enumerate(review.marks))
        return review._with(
            {
                place: mark._replace(is_kept=is_large, aside_as="" if is_large else _TOO_SMALL)
                for place, mark, is_large in sizes
                if (mark.is_kept and not is_large) or mark.aside_as == _TOO_SMALL
            }
        )

    def _without_specks(self, place: int, pixels: int) -> Self:
        specks = self.marks[place].shape.connected_parts()
        large, small = ([each for each in specks if (max(each.box_size) >= pixels) == kind] for kind in (True, False))
        if not (pixels and large):
            return self
        if not small:
            return self._with({place: Mark(self._numbered(large[0], place))})._and(large[1:])
        return self._with({place: self.marks[place]._replace(shape=joined(small, ""), number=len(small))})._and(large)

    def _with(self, changes: Mapping[int, Mark]) -> Self:
        return replace(self, marks=tuple(changes.get(place, mark) for place, mark in enumerate(self.marks)))

    def _and(self, shapes: Sequence[Shape], label: str = "") -> Self:
        added = (Mark(self._numbered(each, place), label=label) for place, each in enumerate(shapes, len(self.marks)))
        return replace(self, marks=(*self.marks, *added))

    def _numbered(self, shape: Shape, place: int) -> Shape:
        shape.name = f"{self.name}, object {place + 1}"
        return shape
