"""Parting convex objects that touch, such as grains."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np
from scipy.ndimage import find_objects

from dashcore.base.arrays import Ints, Mask
from dashcore.imaging.blobs import Blob, Patch, blobs_of
from dashcore.imaging.masks import framed

_NECKS = (0.35, 0.5, 0.62, 0.72, 0.81, 0.89)
"""The widths of neck that are tried in turn, as shares of the thickness on either side."""
_CONVEX = 0.92
_LEAST_SIZE = 10
_WORKING_RADIUS = 14


class _Form(NamedTuple):
    area: float
    slimness: float


def parted(blobs: Sequence[Blob]) -> list[Patch]:
    """Each blob, or the grains that it is made of.

    A snowman is made of discs too. So the pieces must be like the grains that lie alone, or else like each other.
    """
    alone = [_form_of(blob) for blob in blobs if blob.solidity > _CONVEX]
    grain = _Form(*np.median(alone, axis=0)) if alone and len(alone) >= 0.2 * len(blobs) else None
    return [patch for blob in blobs for patch in _grains(blob, grain)]


def at_its_necks(mask: Mask) -> list[Patch]:
    """The pieces between the narrowest necks, whatever their form. Empty if there is no neck."""
    return next(_partings(mask, _NECKS), [])


def _grains(blob: Blob, grain: _Form | None) -> list[Patch]:
    best, least_odd = [(blob.pixels, (0, 0))], 0.25 if grain else 1e-9
    necks = _NECKS if grain else _NECKS[:2]
    for pieces in _partings(blob.pixels, necks) if _could_be_two(blob, grain) else ():
        usual, leeway = (grain, 2.2) if grain else (_Form(blob.area / len(pieces), 1), 1.25)
        if (odd := sum(m.sum() for m, _ in pieces if not _is_like(usual, m, leeway)) / blob.area) < least_odd:
            best, least_odd = pieces, odd
        if not odd:
            break
    return [(mask, (blob.left + left, blob.top + top)) for mask, (left, top) in best]


def _could_be_two(blob: Blob, grain: _Form | None) -> bool:
    """A thick blob is first tried in a small copy, as most turn out to be one thing."""
    if blob.size < _LEAST_SIZE or blob.solidity >= 0.95 or blob.area <= 1.4 * (grain.area if grain else 0):
        return False
    if (step := int(2 * blob.area / blob.edge / _WORKING_RADIUS)) < 2:
        return blob.thickness > 4
    small = blobs_of(np.ascontiguousarray(blob.pixels[::step, ::step]))
    return len(small) > 1 or len(_grains(small[0], grain and grain._replace(area=grain.area / step**2))) > 1


def _form_of(blob: Blob) -> _Form:
    return _Form(blob.area, blob.sides[0] / blob.sides[1])


def _is_like(usual: _Form, mask: Mask, leeway: float) -> bool:
    area, slimness = np.divide(_form_of(piece := blobs_of(mask)[0]), usual)
    return bool(
        piece.solidity > _CONVEX - 0.5 / piece.sides[1] and 1 / leeway < area < leeway and 0.65 < slimness < 1.5
    )


def _partings(mask: Mask, necks: Sequence[float]) -> Iterator[list[Patch]]:
    """The pieces for each neck that gives several.

    Cores are what is deeper than that share of the depth nearby. Each pixel goes to the nearest core.
    """
    depth = cv2.distanceTransform(framed(mask, 1).view(np.uint8), cv2.DIST_L2, 5)[1:-1, 1:-1]
    reach = 2 * round(0.9 * depth.max()) + 1
    nearby = np.maximum(cv2.dilate(depth, np.ones((reach, reach), np.uint8)), 0.6 * depth.max())
    for is_core in (depth > neck * nearby for neck in necks):
        if cv2.connectedComponents(is_core.view(np.uint8))[0] > 2:
            owners: Ints = cv2.distanceTransformWithLabels((~is_core).view(np.uint8), cv2.DIST_L2, 5)[1] * mask
            windows = [(number, window) for number, window in enumerate(find_objects(owners), 1) if window]
            yield [(owners[window] == number, (window[1].start, window[0].start)) for number, window in windows]
