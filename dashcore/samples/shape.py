"""An object found in a picture."""

import zlib
from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from dashcore.base import limits
from dashcore.base.arrays import Floats, Ints, Mask, digest
from dashcore.base.errors import InputError, naming
from dashcore.base.memo import remembered
from dashcore.imaging.masks import crop, framed
from dashcore.imaging.objects import separate_objects
from dashcore.imaging.outline import trace_outline
from dashcore.imaging.polygons import without_staircase
from dashcore.samples.ink import Ink, draw_ink


class Shape:
    """A mask over a whole upright picture, True on the object."""

    def __init__(self, mask: ArrayLike, name: str = "") -> None:
        pixels = np.asarray(mask, dtype=bool)
        if pixels.ndim != 2:
            raise InputError("A mask needs rows and columns, and nothing more.", name)
        if not pixels.any():
            raise InputError("No shape was found: the picture is blank.", name)
        with naming(name):
            limits.check(pixels.size, limits.PIXELS, "pixels", "Use a smaller copy.")
        self.name = name
        box, (left, top) = crop(pixels)
        self._size, self._corner, self._box_size = pixels.shape, (int(left), int(top)), box.shape
        # Compressed, tens of thousands of shapes fit in memory, and pass quickly between processes.
        self._bits = zlib.compress(np.packbits(box).tobytes(), 1)

    def __repr__(self) -> str:
        return f"Shape({self.name!r}, {self._size[1]}×{self._size[0]})"

    @property
    def mask(self) -> Mask:
        (left, top), (rows, columns) = self._corner, self._box_size
        mask = np.zeros(self._size, bool)
        mask[top : top + rows, left : left + columns] = self.box()
        return mask

    @property
    def corner(self) -> Ints:
        """The x and y in the mask of the object's bounding box."""
        return np.array(self._corner)

    def box(self, margin: int = 0) -> Mask:
        """The mask within the object's bounding box, with a blank margin."""
        rows, columns = self._box_size
        pixels = np.unpackbits(np.frombuffer(zlib.decompress(self._bits), np.uint8), count=rows * columns)
        return framed(pixels.reshape(rows, columns).view(bool), margin)

    @cached_property
    def outline(self) -> Floats:
        """The outer boundary (n, 2) as x and y in the mask, clockwise. A drawn line stands for the area inside it."""
        return without_staircase(trace_outline(self.box()) + self.corner)

    @cached_property
    def digest(self) -> str:
        return digest(np.packbits(self.box(), axis=1))


Sample: TypeAlias = Shape | Ink


def as_shape(sample: Sample) -> Shape:
    """Pen data is drawn, and is then a picture like any other."""
    return sample if isinstance(sample, Shape) else _drawn(sample)


@remembered
def _drawn(ink: Ink) -> Shape:
    if ink.diagonal == 0:
        raise InputError("This is a single dot, which has no shape. Draw something larger.", ink.name)
    return Shape(draw_ink(ink), ink.name)


def close_up(shape: Shape) -> Shape:
    return Shape(shape.box(margin=4), shape.name)


def split_shape(shape: Shape) -> list[Shape]:
    with naming(shape.name):
        masks = separate_objects(shape.mask)
    if len(masks) == 1:
        return [shape]
    return [Shape(mask, f"{shape.name}, object {number}") for number, mask in enumerate(masks, 1)]


def objects_in(picture: Shape) -> list[Shape]:
    """A picture with too many parts to tell apart is one object."""
    try:
        return split_shape(picture)
    except InputError:
        return [picture]
