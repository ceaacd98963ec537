"""What every format of pictures gives: pages that are decoded one at a time."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from dashcore.base import limits
from dashcore.samples.page import Page, page_name


@dataclass(frozen=True)
class Paged:
    count: int
    decode: Callable[[int], Page]
    """From a page's number, which starts at 1. One page may be damaged while the others are whole."""

    def __post_init__(self) -> None:
        limits.check(self.count, limits.PAGES, "pages", "Split it into shorter files.")

    def page(self, number: int, file: str) -> Page:
        page = self.decode(number)
        return replace(page, origin=replace(page.origin, page=number), name=page_name(file, number, self.count))
