"""What a sheet shows beside its objects: frames, edges, ruling, rulers, labels and dirt."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from dashcore.base import limits
from dashcore.base.arrays import Array, Mask
from dashcore.finding.labels import cards_among, writing_among
from dashcore.finding.rulers import rulers_among
from dashcore.finding.ruling import without_ruling
from dashcore.imaging.blobs import Blob, Patch, blobs_of, neighbours, patch_of, typical

SPECKS = "speck"
_LEAST_OBJECT = 9
"""In pixels, for one that is small beside the others."""
_LEAST_RULES = 6


class Clutter(NamedTuple):
    what: str
    patch: Patch
    number: int = 1


def sorted_out(mask: Mask, grey: Array) -> tuple[Mask, list[Clutter]]:
    """The objects' pixels, and what was set aside. Nothing is clutter where it is all that there is."""
    clutter = []
    for what, peel in (("ruling", _without_ruling), ("frame", _without_frame)):
        if (rest := peel(mask, grey)) is not None:
            clutter.append(Clutter(what, (mask & ~rest, (0, 0))))
            mask = rest
    blobs = blobs_of(mask)
    if len(blobs) < 2:
        return mask, clutter
    limits.check(len(blobs), 10 * limits.OBJECTS, "separate parts", "Crop it, or use a cleaner picture.")
    sorters: tuple[tuple[str, Callable[[list[Blob]], list[list[Blob]]]], ...] = (
        ("edge", lambda some: [[blob] for blob in some if _is_an_edge(blob, mask.shape)]),
        ("ruler", lambda some: rulers_among(some, grey)),
        ("label", lambda some: cards_among(some, grey)),
        ("label", writing_among),
        (SPECKS, lambda some: [specks] if (specks := _specks(some)) else []),
    )
    kept = mask.astype(np.uint8)
    for what, sorter in sorters:
        groups = sorter(blobs)
        gone = {blob for group in groups for blob in group}
        rest_of = [blob for blob in blobs if blob not in gone]
        if gone and rest_of and rest_of[0].size >= min(_LEAST_OBJECT, blobs[0].size):
            clutter += [Clutter(what, patch_of(group), len(group) if what == SPECKS else 1) for group in groups]
            cv2.drawContours(kept, [blob.contour for blob in gone], -1, 0, cv2.FILLED)
            blobs = rest_of
    return kept.view(bool), clutter


def _without_ruling(mask: Mask, grey: Array) -> Mask | None:
    def is_ruled(lines: Mask) -> bool:
        """Whether many thin lines cross it near both of its sides."""
        sides = lines[:, [lines.shape[1] // 12, -1 - lines.shape[1] // 12]]
        return bool((sides[1:] > sides[:-1]).sum(axis=0).min() >= _LEAST_RULES and sides.mean() < 0.3)

    if not (is_ruled(mask) or is_ruled(mask.T)):
        return None
    rest = without_ruling(mask, grey)
    ruling = mask & ~rest
    return rest if (is_ruled(ruling) or is_ruled(ruling.T)) and rest.sum() > 0.02 * ruling.sum() else None


def _without_frame(mask: Mask, _: Array) -> Mask | None:
    """A frame is a thin, ruled rectangle round most of the picture, with something inside that stands free of it."""
    contours, tree = cv2.findContours(mask.view(np.uint8), cv2.RETR_TREE, cv2.CHAIN_APPROX_SIMPLE)
    if len(contours) < 3:
        return None
    inner = [place for place, (_, _, child, parent) in enumerate(tree[0]) if child >= 0 and parent >= 0]
    for place in inner:
        opening, outer = contours[place], contours[tree[0, place, 3]]
        area = cv2.contourArea(opening)
        if area > max(0.5 * mask.size, 0.8 * cv2.contourArea(outer), 0.98 * np.prod(cv2.minAreaRect(opening)[1])):
            rest = cv2.drawContours(mask.astype(np.uint8), [outer], -1, 0, cv2.FILLED)
            within = cv2.drawContours(np.zeros_like(rest), [opening], -1, 1, cv2.FILLED)
            inside = mask & cv2.drawContours(within, [opening], -1, 0).view(bool)
            if (blobs := blobs_of(inside)) and blobs[0].size >= _LEAST_OBJECT:
                return inside | rest.view(bool)
    return None


def _is_an_edge(blob: Blob, size: tuple[int, ...]) -> bool:
    """A scanner's band, the desk or a wall runs along the picture's border, which an object at most touches."""
    rows, columns = size
    band = 2 + max(size) // 100
    if band < min(blob.left, blob.top, columns - blob.left - blob.width, rows - blob.top - blob.height):
        return False
    x, y = blob.contour.T
    along = np.mean(np.minimum(np.minimum(x, columns - 1 - x), np.minimum(y, rows - 1 - y)) < band)
    is_central = (np.maximum(np.abs(x / columns - 0.5), np.abs(y / rows - 0.5)) < 0.3).any()
    is_a_grain = blob.is_plump and not blob.is_rectangular and blob.size < 5 * band
    is_a_sliver = blob.size > 0.3 * min(size) and blob.sides[0] > 15 * blob.sides[1]
    return bool((along > 0.25 or is_a_sliver) and not is_central and not is_a_grain)


def _specks(blobs: Sequence[Blob]) -> list[Blob]:
    """Tiny beside the usual object. A pen's dot near its drawing is none, and nor are many plump seeds."""
    usual = typical(blobs)
    small = [blob for blob in blobs if blob.size < 0.12 * usual.size or blob.size < min(4, usual.size / 3)]
    seeds = {blob for blob in small if blob.size >= _LEAST_OBJECT and blob.is_plump}
    kept = {blob for blob in small if blob.size >= max(_LEAST_OBJECT, 0.04 * usual.size)}
    if len(seeds) >= max(10, len(small) / 2):
        kept |= seeds
    if usual.is_line:
        kept = {blob for blob in kept if blob.size > 3 * usual.thickness}
    hosts = [blob for blob in blobs if blob.size >= 0.12 * usual.size and blob.is_line]
    kept |= {
        dot for host, dot in neighbours(hosts, small, 1.1) if dot.size >= max(0.4 * host.thickness, 0.006 * host.size)
    }
    return [blob for blob in small if blob not in kept]
