"""Which parts of a mask belong together, and which are dirt."""

from collections.abc import Sequence

import cv2
import numpy as np
from scipy.spatial import KDTree

from dashcore.base.arrays import Array, Mask
from dashcore.base.errors import InputError
from dashcore.imaging.masks import crop, outer_contours

MOST_PARTS = 500


def without_specks(mask: Mask) -> Mask:
    """A speck is tiny beside the largest part, and either far from it or thinner than its lines. A dot is neither."""
    parts = outer_contours(mask)
    if len(parts) < 2:
        return mask
    boxes = np.array([cv2.boundingRect(part) for part in parts])
    sizes = boxes[:, 2:].max(axis=1)
    tiny = sizes < 0.12 * sizes.max()
    if not tiny.any():
        return mask
    large = np.concatenate([part for part, is_tiny in zip(parts, tiny, strict=True) if not is_tiny])
    line_width = min(2 * np.count_nonzero(mask) / len(large), 0.05 * sizes.max())
    distances = KDTree(large).query(boxes[:, :2] + boxes[:, 2:] / 2)[0]
    specks = tiny & ((sizes < max(0.55 * line_width, 0.006 * sizes.max())) | (distances > 1.1 * sizes.max()))
    cleaned = mask.view(np.uint8).copy()
    return cv2.drawContours(cleaned, [parts[i] for i in np.flatnonzero(specks)], -1, 0, cv2.FILLED).view(bool)


class _Part:
    def __init__(self, mask: Mask, contour: Array) -> None:
        self.contour = contour
        self.left, self.top, self.width, self.height = cv2.boundingRect(contour)
        self.size = max(self.width, self.height)
        self.area = int(_region(mask, [contour])[0].sum())
        # A line is much longer round than a solid of its area.
        self.slimness = len(contour) ** 2 / self.area
        self._tree = KDTree(contour)

    def box_gap(self, other: "_Part") -> int:
        across = max(self.left - other.left - other.width, other.left - self.left - self.width)
        return max(across, self.top - other.top - other.height, other.top - self.top - self.height)

    def gap(self, other: "_Part") -> float:
        return float(self._tree.query(other.contour)[0].min())

    def is_dot_of(self, host: "_Part") -> bool:
        is_letter = host.slimness > 16 or host.width < 0.6 * host.height
        aside = abs(self.left + self.width / 2 - host.left - host.width / 2)
        is_above = -0.1 < (host.top - self.top - self.height) / host.height < 1.1 and aside < 0.6 * host.size
        return is_letter and is_above and self.size < 0.8 * host.size and self.area < 0.7 * host.area

    def is_piece_of(self, host: "_Part") -> bool:
        """A crumb that nearly touches it, or a line that encloses nothing and reaches into it or comes close."""
        is_stroke = host.slimness > 25 and self.slimness > 18 and cv2.contourArea(self.contour) < 1.3 * self.area
        reach = 0.05 if self.size < 0.2 * host.size else 0
        if is_stroke:
            reach = 0.4 if self.box_gap(host) < 0 else 0.15
        return self.box_gap(host) < reach * host.size and self.gap(host) < reach * host.size


def separate_objects(mask: Mask) -> list[tuple[Mask, Array]]:
    """Each object's mask and its x and y, in reading order. An i keeps its dot, and a drawing its loose strokes."""
    contours = outer_contours(mask)
    if len(contours) > MOST_PARTS:
        raise InputError(
            f"It shows {len(contours):,} separate parts, and at most {MOST_PARTS} are told apart. Crop it."
        )
    if len(contours) == 1:
        return [crop(mask)]
    parts = [_Part(mask, contour) for contour in contours]
    owner = np.arange(len(parts))
    for place, part in enumerate(parts):
        hosts = [other for other in range(place) if part.is_piece_of(parts[other])]
        if not hosts and (letters := [other for other in range(place) if part.is_dot_of(parts[other])]):
            hosts = [min(letters, key=lambda other: part.gap(parts[other]))]
        owner[np.isin(owner, owner[hosts])] = place
    groups = [[contours[i] for i in np.flatnonzero(owner == number)] for number in np.unique(owner)]
    boxes = [cv2.boundingRect(np.concatenate(group)) for group in groups]
    return [_region(mask, groups[place]) for place in reading_order(boxes)]


def _region(mask: Mask, contours: list[Array]) -> tuple[Mask, Array]:
    left, top, width, height = cv2.boundingRect(np.concatenate(contours))
    inside = cv2.drawContours(np.zeros((height, width), np.uint8), contours, -1, 1, cv2.FILLED, offset=(-left, -top))
    return mask[top : top + height, left : left + width] & inside.view(bool), np.array([left, top])


def reading_order(boxes: Sequence[Sequence[int]]) -> list[int]:
    """The places of some boxes (left, top, width, height), row by row from the top left."""
    rows, row, bottom = {}, -1, -1.0
    for place in sorted(range(len(boxes)), key=lambda place: boxes[place][1] + boxes[place][3] / 2):
        left, top, _, height = boxes[place]
        if top + height / 2 > bottom:
            row, bottom = row + 1, top + height
        rows[place] = row, left
    return sorted(rows, key=rows.__getitem__)
