"""Finding the objects of a page, and telling them apart."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from dashcore.base.arrays import Mask
from dashcore.base.errors import InputError, naming
from dashcore.finding.photographs import find_in_photograph
from dashcore.finding.segmentation import plain_object
from dashcore.finding.sheet import sheet_on
from dashcore.imaging.objects import separate_objects
from dashcore.samples.origin import Bounds
from dashcore.samples.page import Page
from dashcore.samples.shape import Shape


@dataclass(frozen=True)
class ObjectFinder:
    """Finds one shape on a page: all that is not background. `split_shape` tells its objects apart."""

    threshold: float | None = None
    """From 0 to 1: how much of the picture's strongest contrast a pixel needs. By default it is found."""
    invert: bool = False

    def find(self, page: Page) -> list[Shape]:
        mask = plain_object(page.pixels, self.threshold)
        if mask is None:
            page, mask = self._in_photograph(page)
        return [Shape(~mask if self.invert else mask, page.name, grey=page.grey, origin=page.origin)]

    def find_within(self, page: Page, bounds: Bounds) -> Shape:
        return self.find(page.within(bounds))[0]

    def apart(self, samples: Sequence[Shape]) -> list[Shape]:
        return [each for sample in samples for each in objects_in(sample)]

    def together(self, kept: Sequence[Shape], name: str) -> list[Shape]:
        return [joined(kept, name)] if kept else []

    def _in_photograph(self, page: Page) -> tuple[Page, Mask]:
        """What is on a sheet of paper is the object. A blank sheet is an object itself."""
        if (sheet := sheet_on(page)) is not None:
            mask = find_in_photograph(sheet.pixels, self.threshold)
            if 0.001 < mask.mean() < 0.6:
                return sheet, mask
        return page, find_in_photograph(page.pixels, self.threshold)


OBJECTS = ObjectFinder()


def split_shape(shape: Shape) -> list[Shape]:
    """Each separate object, in reading order."""
    with naming(shape.name):
        masks = separate_objects(shape.box())
    if len(masks) == 1:
        return [shape]
    return shape.parts([(mask, Bounds(left, top, *mask.shape[::-1])) for mask, (left, top) in masks], "object")


def objects_in(picture: Shape) -> list[Shape]:
    """A picture with too many parts to tell apart is one object."""
    try:
        return split_shape(picture)
    except InputError:
        return [picture]


def joined(objects: Sequence[Shape], name: str) -> Shape:
    """Objects of one page as a single shape, in the first one's pixels."""
    origin = objects[0].origin
    corners = [each.origin.on_page(Bounds(0, 0, *each.box_size[::-1]).corners) for each in objects]
    extent = np.round(origin.from_page(np.concatenate(corners))).astype(int)
    origin, size = origin.moved(*extent.min(axis=0)), (np.ptp(extent, axis=0) + 1).tolist()
    mask, grey = np.zeros(size[::-1], np.uint8), np.zeros(size[::-1], np.uint8)
    for each in objects:
        step = np.linalg.solve(origin.to_page, each.origin.to_page)
        for whole, part in ((mask, each.box().view(np.uint8)), (grey, np.where(each.box(), each.grey, np.uint8(0)))):
            np.maximum(whole, cv2.warpPerspective(part, step, size, flags=cv2.INTER_NEAREST), out=whole)
    return Shape(mask, name, grey=grey, origin=origin, kind=objects[0].kind)
