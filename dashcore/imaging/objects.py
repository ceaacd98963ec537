"""Which parts of a mask belong together, and which are dirt."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np
from scipy.spatial import KDTree

from dashcore.base import limits
from dashcore.base.arrays import Mask
from dashcore.imaging.blobs import Blob, Patch, blobs_of, linked, neighbours, patch_of
from dashcore.imaging.masks import outer_contours
from dashcore.imaging.touching import parted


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


def separate_objects(mask: Mask) -> list[Patch]:
    """Each object, in reading order, as far as its form alone tells.

    A drawing keeps its loose strokes, and an i its dot. Solids are never joined, and touching grains are parted.
    """
    blobs = blobs_of(mask)
    limits.check(len(blobs), limits.OBJECTS, "separate parts", "Crop it, or spread the objects over several pictures.")
    groups = linked(blobs, _links(blobs)) if blobs[1:] else [blobs]
    patches = parted([blob for blob, *others in groups if not others])
    patches += [patch_of(group) for group in groups if group[1:]]
    return [patches[place] for place in reading_order([(*corner, *box.shape[::-1]) for box, corner in patches])]


def _links(blobs: Sequence[Blob]) -> Iterator[tuple[Blob, Blob]]:
    # A broad pen's stroke is no slimmer than a leaf, so it counts as one only where there is little else.
    lines = [blob for blob in blobs if blob.is_line or (len(blobs) <= 3 and blob.could_be_a_broad_stroke)]
    crumbs = [blob for blob in blobs if blob.size < 8 or not blob.is_plump]
    for host, crumb in neighbours(blobs, crumbs, 0.05):
        if crumb.size < 0.2 * host.size and host.is_within(0.05 * host.size, crumb):
            yield host, crumb
    stems: dict[Blob, list[Blob]] = {}
    for host, other in neighbours(lines, blobs, 1.1):
        if _is_a_loose_stroke(other, host):
            yield host, other
        elif _is_a_dot(other, host):
            stems.setdefault(other, []).append(host)
    for dot, hosts in stems.items():
        yield min(hosts, key=lambda host: abs(_aside(dot, host)) + host.top - dot.top), dot


def _is_a_loose_stroke(blob: Blob, host: Blob) -> bool:
    """An open line that reaches into the host or comes close. Straight ones side by side are slim specimens."""
    reach = (0.4 if host.box_gap(blob) < 0 else 0.2 if _is_open(host) else 0.12) * host.size
    return blob.is_line and _is_open(blob) and host.is_within(reach, blob) and not _lie_side_by_side(blob, host)


def _is_open(blob: Blob) -> bool:
    return cv2.contourArea(blob.contour) < 1.3 * blob.area


def _lie_side_by_side(*pair: Blob) -> bool:
    first, second = (cv2.fitLine(blob.contour, cv2.DIST_L2, 0, 0.01, 0.01).ravel() for blob in pair)
    offset = second[2:] - first[2:]
    is_abreast = abs(offset @ first[:2]) < 0.5 * pair[1].size
    return all(blob.solidity > 0.6 for blob in pair) and abs(first[:2] @ second[:2]) > 0.94 and is_abreast


def _is_a_dot(blob: Blob, host: Blob) -> bool:
    """A dab of the same pen, or a small ring, above a stroke that encloses nothing much."""
    is_small = blob.size < max(2.5 * host.thickness, 0.3 * host.size) and blob.thickness < 3 * host.thickness
    is_above = -0.1 < (host.top - blob.top - blob.height) / host.height < 1.1
    is_near = abs(_aside(blob, host)) < 0.6 * host.size
    return is_small and is_above and is_near and _is_open(host) and blob.area < 0.7 * host.area


def _aside(blob: Blob, host: Blob) -> float:
    return blob.left + blob.width / 2 - host.left - host.width / 2


def reading_order(boxes: Sequence[Sequence[int]]) -> list[int]:
    """The places of some boxes (left, top, width, height), row by row from the top left."""
    rows, row, bottom = {}, -1, -1.0
    for place in sorted(range(len(boxes)), key=lambda place: boxes[place][1] + boxes[place][3] / 2):
        left, top, _, height = boxes[place]
        if top + height / 2 > bottom:
            row, bottom = row + 1, top + height
        rows[place] = row, left
    return sorted(rows, key=rows.__getitem__)
