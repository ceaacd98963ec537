"""What all finders have in common."""

from collections.abc import Sequence
from typing import Protocol

from dashcore.samples.origin import Bounds
from dashcore.samples.page import Page
from dashcore.samples.shape import Shape


class Finder(Protocol):
    """Says what on a page is the sample. Finders are small frozen values, and are sent to other processes."""

    def find(self, page: Page) -> list[Shape]:
        """At least one sample, in reading order. Raises `NothingFound`, with the reason, where there is none."""

    def find_within(self, page: Page, bounds: Bounds) -> Shape:
        """The one sample in a box that the user drew on the page as it was given."""

    def apart(self, samples: Sequence[Shape]) -> list[Shape]:
        """What the user may keep or drop one by one."""

    def together(self, kept: Sequence[Shape], name: str) -> list[Shape]:
        """The samples of the page called `name`, from what the user kept."""
