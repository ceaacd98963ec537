"""The connected parts of a mask, and the plain measures by which they are sorted."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import cv2
import numpy as np
from scipy.cluster.hierarchy import DisjointSet
from scipy.spatial import KDTree

from dashcore.base.arrays import Array, Mask
from dashcore.imaging.masks import edge_length, framed, outer_contours

Patch = tuple[Mask, tuple[int, int]]
"""A cropped mask, and the x and y of its corner."""


class Blob:
    """One part, with all that it encloses. Lengths are in pixels, and each is measured when it is first needed."""

    def __init__(self, mask: Mask, contour: Array) -> None:
        self._mask, self.contour = mask, contour
        self.box = self.left, self.top, self.width, self.height = cv2.boundingRect(contour)
        self.size = max(self.width, self.height)

    @cached_property
    def pixels(self) -> Mask:
        return patch_of([self])[0]

    @cached_property
    def area(self) -> int:
        return int(np.count_nonzero(self.pixels))

    @cached_property
    def edge(self) -> float:
        """The length of all its edges, those of holes included."""
        return edge_length(framed(self.pixels, 1))

    @cached_property
    def hull_area(self) -> float:
        return _pixels_within(cv2.convexHull(self.contour))

    @cached_property
    def sides(self) -> tuple[float, float]:
        """Of the least rectangle round it, the longer first."""
        shorter, longer = sorted(cv2.minAreaRect(self.contour)[1])
        return longer + 1, shorter + 1

    @cached_property
    def thickness(self) -> float:
        """Where it is thickest."""
        return 2 * float(cv2.distanceTransform(framed(self.pixels, 1).view(np.uint8), cv2.DIST_L2, 5).max()) - 0.5

    @property
    def solidity(self) -> float:
        return self.area / self.hull_area

    @property
    def is_closed(self) -> bool:
        """Whether it is a solid, or a line drawn round an area."""
        return _pixels_within(self.contour) > 0.62 * self.hull_area

    @property
    def is_rectangular(self) -> bool:
        return self.hull_area > 0.92 * self.sides[0] * self.sides[1]

    @property
    def is_plump(self) -> bool:
        return self.solidity > 0.85 and self.sides[0] < 4 * self.sides[1]

    @cached_property
    def is_line(self) -> bool:
        """Whether a pen could have made it: it is long beside its thickness, and does not taper as a leaf does."""
        if self.is_plump:
            return False
        is_fine = self._evenness > 0.45 or self.thickness < 0.08 * self.size
        return (self._slenderness > 11 and is_fine) or (self._slenderness > 3.5 and self._evenness > 0.78)

    @property
    def could_be_a_broad_stroke(self) -> bool:
        return self._slenderness > 3.2 and self._evenness > 0.58

    @property
    def _slenderness(self) -> float:
        return self.edge / 2 / self.thickness

    @property
    def _evenness(self) -> float:
        """Its mean thickness over its greatest."""
        return 2 * self.area / self.edge / self.thickness

    def box_gap(self, other: "Blob") -> int:
        """Below 0 where their boxes overlap."""
        across = max(self.left - other.left - other.width, other.left - self.left - self.width)
        return max(across, self.top - other.top - other.height, other.top - self.top - self.height)

    def is_within(self, reach: float, other: "Blob") -> bool:
        if self.box_gap(other) >= reach:
            return False
        return bool(self._tree.query(other.contour, distance_upper_bound=reach)[0].min() < reach)

    @cached_property
    def _tree(self) -> KDTree:
        return KDTree(self.contour)


def blobs_of(mask: Mask) -> list[Blob]:
    """The largest first."""
    return [Blob(mask, contour) for contour in outer_contours(mask)]


def patch_of(blobs: Sequence[Blob]) -> Patch:
    """Some parts of one mask, without the others."""
    contours = [blob.contour for blob in blobs]
    left, top, width, height = cv2.boundingRect(np.concatenate(contours))
    inside = cv2.drawContours(np.zeros((height, width), np.uint8), contours, -1, 1, cv2.FILLED, offset=(-left, -top))
    return blobs[0]._mask[top : top + height, left : left + width] & inside.view(bool), (left, top)


def neighbours(hosts: Sequence[Blob], others: Sequence[Blob], reach: float) -> Iterator[tuple[Blob, Blob]]:
    """Each host with each other part that is no larger, and whose box is within `reach` times the host's size."""
    if not hosts or not others:
        return
    found = KDTree(_middles(others)).query_ball_point(_middles(hosts), [(1 + reach) * h.size for h in hosts], p=np.inf)
    for host, places in zip(hosts, found, strict=True):
        for other in map(others.__getitem__, places):
            if other is not host and other.size <= host.size and host.box_gap(other) < reach * host.size:
                yield host, other


def linked(blobs: Sequence[Blob], links: Iterator[tuple[Blob, Blob]]) -> list[list[Blob]]:
    """The groups that the links make, in the blobs' order."""
    sets, groups = DisjointSet(blobs), dict[Blob, list[Blob]]()
    for link in links:
        sets.merge(*link)
    for blob in blobs:
        groups.setdefault(sets[blob], []).append(blob)
    return list(groups.values())


def typical(blobs: Sequence[Blob]) -> Blob:
    """Half of the area that they take lies in parts that are at least as large as this one."""
    ordered = sorted(blobs, key=lambda blob: -blob.hull_area)
    covered = np.cumsum([blob.hull_area for blob in ordered])
    return ordered[int(np.searchsorted(covered, covered[-1] / 2))]


def _middles(blobs: Sequence[Blob]) -> Array:
    boxes = np.array([blob.box for blob in blobs])
    return boxes[:, :2] + boxes[:, 2:] / 2


def _pixels_within(contour: Array) -> float:
    return cv2.contourArea(contour) + 0.45 * cv2.arcLength(contour, True) + 1
