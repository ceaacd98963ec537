"""Finding the objects of a page, and telling them apart."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from dashcore.base.arrays import Floats
from dashcore.base.errors import InputError, naming
from dashcore.finding.clutter import Clutter, sorted_out
from dashcore.finding.foreground import beyond, foreground_of
from dashcore.imaging.blobs import blobs_of, patch_of
from dashcore.imaging.objects import separate_objects, without_specks
from dashcore.imaging.touching import at_its_necks
from dashcore.samples.origin import Bounds
from dashcore.samples.page import Page
from dashcore.samples.shape import Aside, Shape


@dataclass(frozen=True)
class ObjectFinder:
    """Finds one shape on a page: all that is neither background nor clutter. `split_shape` tells its objects apart."""

    threshold: float | None = None
    """From 0 to 1: how much of the picture's strongest contrast a pixel needs. By default it is found."""
    invert: bool = False

    def find(self, page: Page) -> list[Shape]:
        paper, mask = foreground_of(page, self.threshold)
        grey = paper.grey
        with naming(page.name):
            mask, clutter = sorted_out(~mask if self.invert else mask, grey)
        shape = Shape(mask, page.name, grey=grey, origin=paper.origin)
        shape.set_aside = [*_surroundings(paper, page), *(_aside(each, paper) for each in clutter)]
        return [shape]

    def find_within(self, page: Page, bounds: Bounds) -> Shape:
        """What the user draws round is wanted, even if it looks like a label."""
        paper, mask = foreground_of(page.within(bounds), self.threshold)
        return Shape(without_specks(~mask if self.invert else mask), page.name, grey=paper.grey, origin=paper.origin)

    def apart(self, samples: Sequence[Shape]) -> list[Shape]:
        return list(samples)

    def together(self, kept: Sequence[Shape], name: str) -> list[Shape]:
        return list(kept)


OBJECTS = ObjectFinder()


def _surroundings(paper: Page, page: Page) -> list[Aside]:
    if paper is page:
        return []
    mask, step = beyond(paper, page)
    return (
        [Aside("edge", Shape(mask, f"{page.name}, edge", origin=page.origin.scaled(step, step)))] if mask.any() else []
    )


def _aside(clutter: Clutter, page: Page) -> Aside:
    what, (mask, corner), number = clutter
    return Aside(what, Shape(mask, f"{page.name}, {what}", origin=page.origin.moved(*corner)), number)


def split_shape(shape: Shape) -> list[Shape]:
    """Each separate object, in reading order."""
    with naming(shape.name):
        patches = separate_objects(shape.box())
    return [shape] if len(patches) == 1 else shape.parts(patches, "object")


def pieces_of(shape: Shape, cut: Floats | None = None) -> list[Shape]:
    """On either side of a line between two points of the page; or else its separate parts, or those between necks."""
    box = shape.box()
    if cut is not None:
        (start, end), (y, x) = shape.origin.from_page(cut), np.indices(box.shape)
        side = (x - start[0]) * (end - start)[1] > (y - start[1]) * (end - start)[0]
        patches = [(half, (0, 0)) for half in (box & side, box & ~side) if half.any()]
    elif len(patches := separate_objects(box)) < 2:
        blobs = blobs_of(box)
        patches = [patch_of([blob]) for blob in blobs] if blobs[1:] else at_its_necks(box)
    if len(patches) < 2:
        raise InputError("It has no neck to part it at. Drag a line across it, where it should be cut.")
    return shape.parts(patches, "object")


def joined(objects: Sequence[Shape], name: str) -> Shape:
    """Objects of one page as a single shape, in the first one's pixels."""
    origin = objects[0].origin
    corners = [each.origin.on_page(Bounds(0, 0, *each.box_size[::-1]).corners) for each in objects]
    extent = np.round(origin.from_page(np.concatenate(corners))).astype(int)
    origin, size = origin.moved(*extent.min(axis=0)), (np.ptp(extent, axis=0) + 1).tolist()
    mask, grey = np.zeros(size[::-1], np.uint8), np.zeros(size[::-1], np.uint8)
    for each, its_corners in zip(objects, corners, strict=True):
        place = Bounds.around(origin.from_page(its_corners), mask.shape)
        step = np.linalg.solve(origin.moved(*place[:2]).to_page, each.origin.to_page)
        for whole, part in ((mask, each.box().view(np.uint8)), (grey, np.where(each.box(), each.grey, np.uint8(0)))):
            moved = cv2.warpPerspective(part, step, place[2:], flags=cv2.INTER_NEAREST)
            whole[place.window] = np.maximum(whole[place.window], moved)
    return Shape(mask, name, grey=grey, origin=origin, kind=objects[0].kind)
