"""The user's say in what was found on a page."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

from dashcore.finding.finder import Finder
from dashcore.samples.origin import Bounds
from dashcore.samples.page import Page
from dashcore.samples.shape import Shape


class Mark(NamedTuple):
    shape: Shape
    is_kept: bool = True


@dataclass(frozen=True)
class Review:
    """A page's numbered marks. A mark keeps its number whatever is done to the others."""

    finder: Finder
    name: str
    marks: tuple[Mark, ...]

    @classmethod
    def of(cls, finder: Finder, name: str, found: Sequence[Shape]) -> Self:
        return cls(finder, name, tuple(map(Mark, finder.apart(found))))

    @cached_property
    def samples(self) -> list[Shape]:
        return self.finder.together([mark.shape for mark in self.marks if mark.is_kept], self.name)

    def toggled(self, place: int) -> Self:
        marks = (Mark(shape, is_kept ^ (number == place)) for number, (shape, is_kept) in enumerate(self.marks))
        return replace(self, marks=tuple(marks))

    def with_box(self, page: Page, bounds: Bounds, instead_of: int | None = None) -> Self:
        """The box corrects the mark `instead_of`, or the first that it overlaps by half. It drops any other such."""
        shape = self.finder.find_within(page, bounds)
        covered = [
            place
            for place, (other, _) in enumerate(self.marks)
            if 2 * other.bounds.shared_area(shape.bounds) > min(other.bounds.area, shape.bounds.area)
        ]
        place = next(iter(covered), len(self.marks)) if instead_of is None else instead_of
        shape.name = self.marks[place].shape.name if place < len(self.marks) else f"{self.name}, box {place + 1}"
        marks = [Mark(other, is_kept and number not in covered) for number, (other, is_kept) in enumerate(self.marks)]
        marks[place : place + 1] = [Mark(shape)]
        return replace(self, marks=tuple(marks))
