"""An object found in a picture."""

from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from dashcore.arrays import Floats, Mask, digest
from dashcore.errors import InputError, naming
from dashcore.imaging.drawing import draw_ink
from dashcore.imaging.masks import crop
from dashcore.imaging.objects import separate_objects
from dashcore.imaging.outline import trace_outline
from dashcore.imaging.polygons import without_staircase
from dashcore.ink import Ink


class Shape:
    """A mask over a whole upright picture, True on the object."""

    def __init__(self, mask: ArrayLike, name: str = "") -> None:
        pixels = np.asarray(mask, dtype=bool)
        if pixels.ndim != 2:
            raise InputError("A mask needs rows and columns, and nothing more.", name)
        if not pixels.any():
            raise InputError("No shape was found: the picture is blank.", name)
        self.name = name
        # A bit for each pixel lets thousands of shapes stay in memory.
        self._bits = np.packbits(pixels, axis=1)
        self._columns = pixels.shape[1]

    def __repr__(self) -> str:
        return f"Shape({self.name!r}, {self._columns}×{len(self._bits)})"

    @property
    def mask(self) -> Mask:
        return np.unpackbits(self._bits, axis=1, count=self._columns).view(bool)

    @cached_property
    def outline(self) -> Floats:
        """The outer boundary (n, 2) as x and y in the mask, clockwise. A drawn line stands for the area inside it."""
        return without_staircase(trace_outline(self.mask))

    @cached_property
    def digest(self) -> str:
        return digest(np.packbits(crop(self.mask)[0], axis=1))


Sample: TypeAlias = Shape | Ink


def as_shape(sample: Sample) -> Shape:
    """Pen data is drawn, and is then a picture like any other."""
    if isinstance(sample, Shape):
        return sample
    if sample.diagonal == 0:
        raise InputError("This is a single dot, which has no shape. Draw something larger.", sample.name)
    return Shape(draw_ink(sample), sample.name)


def split_shape(shape: Shape) -> list[Shape]:
    with naming(shape.name):
        masks = separate_objects(shape.mask)
    if len(masks) == 1:
        return [shape]
    return [Shape(mask, f"{shape.name}, object {number}") for number, mask in enumerate(masks, 1)]
