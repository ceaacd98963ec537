"""What can be counted and measured on a drawing, in plain words. Points are x + iy, in the pixels of its box."""

import cv2
import numpy as np
from scipy.spatial import KDTree

from dashcore.base.arrays import Array, Mask
from dashcore.imaging.masks import mask_within
from dashcore.imaging.polygons import moments

_NEARLY_EQUAL = 1.22
_NEARLY_SQUARE, _NEARLY_PARALLEL = np.radians(13), np.radians(9)
_MIRRORED_WITHIN = 0.045
"""How near nine tenths of it lie to its mirror image, over the drawing's size."""
_AXES = 72


def counted(count: int, thing: str) -> str:
    return f"{count or 'no'} {thing}{'' if count == 1 else 's'}"


def hull_corners(points: Array, count: int) -> Array:
    """The polygon of that many corners that fits most tightly round the points, if they have as many."""
    hull = cv2.convexHull(np.column_stack([points.real, points.imag]).astype(np.float32))
    return (cv2.approxPolyN(hull, count) if len(hull) > count else hull).reshape(-1, 2) @ [1, 1j]


def about_a_polygon(corners: Array) -> list[str]:
    sides = np.roll(corners, -1) - corners
    lengths, angles = np.sort(np.abs(sides)), np.abs(np.angle(sides * np.conj(np.roll(sides, 1))))
    is_square = np.abs(angles - np.pi / 2) < _NEARLY_SQUARE
    facts = [counted(len(corners), "corner")]
    if lengths[-1] < _NEARLY_EQUAL * lengths[0]:
        facts.append("equal sides")
    elif len(sides) == 3 and (lengths[1:] < 1.08 * lengths[:-1]).any():
        facts.append("two equal sides")
    elif len(sides) == 4 and (np.abs(np.log(np.abs(sides[:2] / sides[2:]))) < np.log(_NEARLY_EQUAL)).all():
        facts.append("equal opposite sides")
    else:
        facts.append("unequal sides")
    if is_square.all():
        return [*facts, "right angles"]
    if len(sides) == 4 and (pairs := int(np.sum(np.abs(np.angle(-sides[:2] / sides[2:])) < _NEARLY_PARALLEL))):
        facts.append(f"{counted(pairs, 'pair')} of parallel sides")
    return facts + [counted(int(is_square.sum()), "right angle")] * bool(is_square.any() and len(sides) < 5)


def about_a_round(points: Array) -> list[str]:
    shorter, longer = sorted(cv2.minAreaRect(np.column_stack([points.real, points.imag]).astype(np.float32))[1])
    ratio = longer / max(shorter, 1)
    return ["no corners", "as wide as it is long" if ratio < 1.1 else f"{ratio:.1f} times as long as it is wide"]


def about_its_parts(box: Mask) -> list[str]:
    small = np.pad(mask_within(box, 128), 1).view(np.uint8)
    parts, gaps = (
        cv2.connectedComponentsWithStats(each, connectivity=way)[2] for each, way in ((small, 8), (1 - small, 4))
    )
    loops = int(np.sum(gaps[1:, cv2.CC_STAT_AREA] > 12)) - 1
    return [counted(len(parts) - 1, "separate part")] * (len(parts) > 2) + [counted(loops, "closed loop")] * (loops > 0)


def mirror_lines(points: Array) -> list[Array]:
    """The two ends of each line that it is symmetric about."""
    places = np.column_stack([points.real, points.imag])
    _, middle, _ = moments(cv2.convexHull(places.astype(np.float32))[:, 0].astype(float))
    offsets, ways = (places - middle) @ [1, 1j], np.exp(1j * np.pi * np.arange(_AXES) / _AXES)
    images = (ways[:, None] ** 2 * np.conj(offsets[:: 1 + len(offsets) // 150])).reshape(-1, 1).view(float)
    gaps = np.quantile(KDTree(places - middle).query(images)[0].reshape(_AXES, -1), 0.9, axis=1) / (
        3 * points.std() + 1e-9
    )
    is_best = gaps < np.min([np.roll(gaps, step) + 1e-12 * step for step in (-3, -2, -1, 1, 2, 3)], axis=0)
    found = ways[is_best & (gaps < min(_MIRRORED_WITHIN, 0.6 * gaps.max()))]
    reaches = (1.1 * np.abs((offsets / way).real).max() + 0.1 * points.std() for way in found)
    return [middle @ [1, 1j] + way * reach * np.array([-1, 1]) for way, reach in zip(found, reaches, strict=True)]
