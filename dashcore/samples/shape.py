"""A cut-out of a picture."""

import copy
import math
import zlib
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

import cv2
import numpy as np
from numpy.typing import ArrayLike

from dashcore.base import limits
from dashcore.base.arrays import Array, Floats, Mask, digest
from dashcore.base.errors import InputError, NothingFound, naming
from dashcore.base.memo import remembered
from dashcore.imaging.blobs import Patch, blobs_of, patch_of
from dashcore.imaging.masks import crop, framed, mask_within
from dashcore.imaging.outline import trace_outline
from dashcore.imaging.polygons import without_staircase
from dashcore.samples.ink import Ink, draw_ink
from dashcore.samples.origin import Bounds, Origin

Kind: TypeAlias = Literal["object", "signature", "letter", "handwriting"]


class Aside(NamedTuple):
    """What was seen on a page, and taken for no object."""

    what: str
    """Such as "ruler", "label" or "speck"."""
    shape: "Shape"
    number: int = 1


class Shape:
    """An object or a signature, cut from its page at full resolution.

    Parameters
    ----------
    mask : array of bool, (rows, columns)
        True on the object. Without an `origin`, it is the whole picture.
    name : str
        What tables and messages call it.
    grey : array of uint8, (rows, columns), optional
        The lightness of the same pixels. Only that of the object and its edge is kept.
    origin : Origin, optional
        Where the mask lies on its page.
    kind : {"object", "signature", "handwriting"}
        What it was cut out as. Writing holds no print.

    Attributes
    ----------
    set_aside : sequence of Aside
        The frames, rulers, labels and dirt that were left out of it when its picture was read.

    Raises
    ------
    InputError
        If the mask is blank, too large, or has other than two axes.

    Examples
    --------
    >>> shape = Shape([[0, 0, 0], [0, 1, 1]])
    >>> shape.bounds, shape.box().tolist()
    (Bounds(left=1, top=1, width=2, height=1), [[True, True]])
    """

    set_aside: Sequence[Aside] = ()

    def __init__(
        self,
        mask: ArrayLike,
        name: str = "",
        *,
        grey: Array | None = None,
        origin: Origin | None = None,
        kind: Kind = "object",
    ) -> None:
        pixels = np.asarray(mask, dtype=bool)
        with naming(name):
            if pixels.ndim != 2:
                raise InputError("A mask needs rows and columns, and nothing more.")
            if not pixels.any():
                raise NothingFound("No shape was found: the picture is blank. Use one whose object stands out.")
            limits.check(pixels.size, limits.PIXELS, "pixels", "Use a smaller copy.")
        box, (left, top) = crop(pixels)
        self.name, self.kind = name, kind
        self.origin = (origin or Origin((pixels.shape[0], pixels.shape[1]))).moved(left, top)
        self.box_size: tuple[int, int] = box.shape[0], box.shape[1]
        # Compressed, tens of thousands of shapes fit in memory, and pass quickly between processes.
        self._bits = zlib.compress(np.packbits(box).tobytes(), 1)
        self._levels = b"" if grey is None else _packed(grey[top : top + len(box), left : left + box.shape[1]], box)

    def __repr__(self) -> str:
        return f"Shape({self.name!r}, {self.box_size[1]}×{self.box_size[0]})"

    @property
    def page(self) -> int:
        """The number of its page in the file, from 1."""
        return self.origin.page

    @property
    def mm_per_pixel(self) -> float | None:
        """The size of a pixel of `box`, or None where the file does not say."""
        return self.origin.mm_per_pixel

    @cached_property
    def bounds(self) -> Bounds:
        """Its left, top, width and height, in the upright page's own pixels."""
        hull = cv2.convexHull(cv2.findNonZero(self.box().view(np.uint8))).reshape(-1, 2)
        return Bounds.around(self.origin.on_page(hull), self.origin.size)

    @property
    def mask(self) -> Mask:
        """True on the object, over the whole upright page. A page past the limit on pixels is scaled down."""
        scale = min(1, math.sqrt(limits.PIXELS / math.prod(self.origin.size)))
        size = [int(side * scale) for side in self.origin.size[::-1]]
        to_mask = np.diag([scale, scale, 1]) @ self.origin.to_page
        return cv2.warpPerspective(self.box().view(np.uint8), to_mask, size, flags=cv2.INTER_NEAREST).view(bool)

    @property
    def outline(self) -> Floats:
        """The `contour` as x and y in the page's own pixels."""
        return self.origin.on_page(self.contour)

    def box(self, margin: int = 0) -> Mask:
        """The mask within the object's bounding box, in its true proportions, with a blank margin."""
        rows, columns = self.box_size
        pixels = np.unpackbits(np.frombuffer(zlib.decompress(self._bits), np.uint8), count=rows * columns)
        return framed(pixels.reshape(rows, columns).view(bool), margin)

    @property
    def grey(self) -> Array:
        """The lightness of each pixel of `box`. It is 255 beyond the object's soft edge, and 0 on it if not known."""
        box = self.box()
        levels = np.frombuffer(zlib.decompress(self._levels), np.uint8) if self._levels else np.zeros(1, np.uint8)
        if len(levels) == 1:
            return np.where(box, levels[0], np.uint8(255))
        step, edged = _grey_step(box), _with_its_edge(box)
        coarse = np.zeros(box[::step, ::step].shape, np.uint8)
        coarse[_cells(edged, step)] = levels
        return np.where(edged, coarse.repeat(step, 0).repeat(step, 1)[: len(box), : box.shape[1]], np.uint8(255))

    @cached_property
    def contour(self) -> Floats:
        """The outer boundary (n, 2) as x and y in `box`, clockwise. A drawn line stands for the area inside it."""
        small = mask_within(self.box(), limits.WORKING_SIDE)
        return (without_staircase(trace_outline(small)) + 0.5) * np.divide(self.box_size, small.shape)[::-1] - 0.5

    @cached_property
    def digest(self) -> str:
        """Equal for equal masks, wherever they lay."""
        return digest(np.packbits(self.box(), axis=1))

    def with_scale(self, mm_per_pixel: float) -> "Shape":
        """Return a copy whose pixels have that size."""
        scaled = copy.copy(self)
        scaled.origin = replace(self.origin, mm_per_pixel=mm_per_pixel)
        return scaled

    def connected_parts(self) -> list["Shape"]:
        """Return a shape for each patch that touches no other, the largest first."""
        return self.parts([patch_of([blob]) for blob in blobs_of(self.box())], "part")

    def parts(self, patches: Sequence[Patch], noun: str) -> list["Shape"]:
        """A numbered shape for each patch of `box`."""
        grey = self.grey
        return [
            Shape(
                mask,
                f"{self.name}, {noun} {number}",
                grey=grey[top : top + len(mask), left : left + mask.shape[1]],
                origin=self.origin.moved(left, top),
                kind=self.kind,
            )
            for number, (mask, (left, top)) in enumerate(patches, 1)
        ]


def _grey_step(box: Mask) -> int:
    return math.ceil(math.sqrt(np.count_nonzero(box) / limits.GREY_LEVELS))


def _with_its_edge(box: Mask) -> Mask:
    return cv2.dilate(box.view(np.uint8), np.ones((3, 3), np.uint8)).view(bool)


def _cells(mask: Mask, step: int) -> Mask:
    """The squares of `step` pixels that hold any of the mask."""
    return _sums(mask.view(np.uint8), step) > 0


def _sums(levels: Array, step: int) -> Array:
    sums = cv2.boxFilter(levels, cv2.CV_32S, (step, step), None, (0, 0), False, cv2.BORDER_CONSTANT)
    return sums[::step, ::step]


def _packed(grey: Array, box: Mask) -> bytes:
    """The levels of the object and its edge, or a single one where the object's are all the same."""
    darkest, lightest, _, _ = cv2.minMaxLoc(grey, box.view(np.uint8))
    if darkest == lightest:
        return zlib.compress(bytes([int(darkest)]))
    step, edged = _grey_step(box), _with_its_edge(box)
    counts = _sums(edged.view(np.uint8), step)
    means = _sums(grey * edged, step)[counts > 0] / counts[counts > 0]
    return zlib.compress(means.round().astype(np.uint8).tobytes(), 1)


Sample: TypeAlias = Shape | Ink


def as_shape(sample: Sample) -> Shape:
    """Pen data is drawn, and is then a picture like any other."""
    return sample if isinstance(sample, Shape) else _drawn(sample)


@remembered
def _drawn(ink: Ink) -> Shape:
    if ink.diagonal == 0:
        raise InputError("This is a single dot, which has no shape. Draw something larger.", ink.name)
    return Shape(draw_ink(ink), ink.name)
