"""Where some pixels lie in the picture that the user gave."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from dashcore.base.arrays import Floats


class Bounds(NamedTuple):
    """A box of whole pixels."""

    left: int
    top: int
    width: int
    height: int

    @classmethod
    def around(cls, points: Floats, size: tuple[int, ...]) -> Self:
        """The least box that holds some pixels' centres (n, 2), within a picture of `size` rows and columns."""
        last = np.array(size[1::-1]) - 1
        (left, top), (right, bottom) = np.clip(np.round([points.min(axis=0), points.max(axis=0)]), 0, last).astype(int)
        return cls(int(left), int(top), int(right - left) + 1, int(bottom - top) + 1)

    @property
    def corners(self) -> Floats:
        """The centres of its corner pixels, clockwise from the top left."""
        return np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * [self.width - 1.0, self.height - 1.0] + self[:2]

    @property
    def window(self) -> tuple[slice, slice]:
        """Its rows and columns."""
        return slice(self.top, self.top + self.height), slice(self.left, self.left + self.width)

    @property
    def area(self) -> int:
        return self.width * self.height

    def grown(self, across: int, down: int, within: tuple[int, ...]) -> "Bounds":
        """On every side, but not past the edges of a picture with `within` rows and columns."""
        wider = Bounds(self.left - across, self.top - down, self.width + 2 * across, self.height + 2 * down)
        return self.around(wider.corners, within)

    def shared_area(self, other: "Bounds") -> int:
        across = min(self.left + self.width, other.left + other.width) - max(self.left, other.left)
        down = min(self.top + self.height, other.top + other.height) - max(self.top, other.top)
        return max(across, 0) * max(down, 0)


@dataclass(frozen=True)
class Origin:
    """A page's pixels may have been made square or flattened, and a shape's are cut from those. This leads back."""

    size: tuple[int, int]
    """The rows and columns of the upright page as it was given."""
    page: int = 1
    mm_per_pixel: float | None = None
    matrix: tuple[float, ...] = (1, 0, 0, 0, 1, 0, 0, 0, 1)
    """The projective map from the pixels at hand to the given page's, row by row."""
    page_digest: str = ""
    """Equal for signatures that were found on the very same page."""

    @property
    def to_page(self) -> Floats:
        return np.reshape(np.array(self.matrix, float), (3, 3))

    def after(self, step: Floats | list[list[float]]) -> Self:
        """The origin of other pixels, which the 3×3 matrix `step` maps to these."""
        return replace(self, matrix=tuple((self.to_page @ np.asarray(step)).ravel().tolist()))

    def moved(self, left: float, top: float) -> Self:
        """The origin of the part that starts there."""
        return self.after([[1, 0, left], [0, 1, top], [0, 0, 1]])

    def scaled(self, across: float, down: float) -> Self:
        """The origin of a copy each of whose pixels is that many of these wide and high."""
        return self.after([[across, 0, (across - 1) / 2], [0, down, (down - 1) / 2], [0, 0, 1]])

    def on_page(self, points: Floats) -> Floats:
        return _mapped(points, self.to_page)

    def from_page(self, points: Floats) -> Floats:
        return _mapped(points, np.linalg.inv(self.to_page))


def _mapped(points: Floats, matrix: Floats) -> Floats:
    projected = points @ matrix[:, :2].T + matrix[:, 2]
    return projected[:, :2] / projected[:, 2:]
