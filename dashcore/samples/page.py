"""A picture as the user gave it."""

from dataclasses import dataclass, field, replace
from typing import Self

import cv2

from dashcore.base.arrays import Array
from dashcore.samples.origin import Bounds, Origin


@dataclass(frozen=True, eq=False)
class Page:
    """Upright, at full resolution, and with square pixels. Pages are read one at a time, and never stored."""

    pixels: Array = field(repr=False)
    """Grey (rows, columns), RGB or RGBA bytes."""
    origin: Origin
    name: str = ""
    untyped: Array | None = field(default=None, repr=False)
    """The same pixels without their text, where the file says which they are."""

    @classmethod
    def of_pixels(cls, pixels: Array, name: str = "") -> Self:
        return cls(pixels, Origin((pixels.shape[0], pixels.shape[1])), name)

    @property
    def grey(self) -> Array:
        """The lightness, with any transparency ignored."""
        return self.pixels if self.pixels.ndim == 2 else cv2.cvtColor(self.pixels[..., :3], cv2.COLOR_RGB2GRAY)

    def locate(self, bounds: Bounds) -> Bounds:
        """Where a box on the page as it was given lies in these pixels."""
        return Bounds.around(self.origin.from_page(bounds.corners), self.pixels.shape)

    def within(self, bounds: Bounds) -> Self:
        """The part within a box on the page as it was given."""
        return self.part(self.locate(bounds))

    def part(self, part: Bounds) -> Self:
        """The part within a box on these pixels."""
        pixels, origin = self.pixels[part.window].copy(), self.origin.moved(part.left, part.top)
        return replace(self, pixels=pixels, origin=origin, untyped=None)


def page_name(file: str, number: int, count: int) -> str:
    return file if count == 1 else f"{file}, page {number}"
