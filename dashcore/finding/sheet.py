"""A sheet of paper in a photograph: finding it on its desk, and seeing it straight on."""

from dataclasses import replace

import cv2
import numpy as np

from dashcore.base.arrays import Array, Floats, Mask
from dashcore.imaging.masks import disc, outer_contours, within
from dashcore.samples.page import Page

_SIDE = 320
_SHARP_EDGE = 0.025
"""A change of light, as a share for each pixel of the small copy. A shadow's is softer."""
_FOCAL_LENGTHS = (0.5, 0.7, 2.0)
"""The least, the usual and the greatest of a phone's, over the picture's diagonal."""


def sheet_on(page: Page) -> Page | None:
    """The paper alone, or None where the page shows no pale sheet on something darker.

    It is flattened if all four of its edges are seen. Otherwise the desk is painted over with the nearest paper.
    """
    if min(page.pixels.shape[:2]) < 100 or page.pixels.shape[2:] == (4,):
        return None
    small = within(page.pixels, _SIDE)
    if (rim := _rim(small if small.ndim == 2 else small.min(axis=2))) is None:
        return None
    corners = cv2.approxPolyN(rim.astype(np.float32), 4).reshape(4, 2)
    middles, size = (corners + np.roll(corners, 1, axis=0)) / 2, np.array(small.shape[1::-1])
    if np.minimum(middles, size - 1 - middles).min() > 2 and cv2.contourArea(rim) > 0.96 * cv2.contourArea(corners):
        return _flattened(page, (corners + 0.5) * page.pixels.shape[1::-1] / size - 0.5)
    sheet = cv2.fillPoly(np.zeros(small.shape[:2], np.uint8), [rim], 1)
    return _without_desk(page, small, cv2.erode(sheet, disc(5)).view(bool))


def _rim(lightness: Array) -> Array | None:
    """The convex outline, just inside its edge, of the largest pale area that no sharp edge crosses."""
    wiped = cv2.morphologyEx(cv2.GaussianBlur(lightness, (0, 0), 0.8), cv2.MORPH_CLOSE, np.ones((9, 9), np.uint8))
    if np.count_nonzero(wiped < 0.8 * wiped.max()) < 0.02 * wiped.size:
        return None
    levels = np.log(wiped.astype(np.float32) + 20)
    calm = cv2.magnitude(cv2.Sobel(levels, -1, 1, 0), cv2.Sobel(levels, -1, 0, 1)) / 8 < _SHARP_EDGE
    count, areas = cv2.connectedComponents(calm.view(np.uint8), connectivity=4)
    paleness = np.bincount(areas[calm], (wiped[calm] / 255) ** 4, count)
    if count < 2 or not paleness.any():
        return None
    paper = areas == paleness.argmax()
    outline = outer_contours(paper)[0]
    rim = cv2.convexHull(outline)[:, 0]
    area = cv2.contourArea(rim)
    if not 0.12 * paper.size < area < 0.95 * paper.size or cv2.contourArea(outline) < 0.85 * area:
        return None
    corners = cv2.approxPolyDP(rim, 0.02 * cv2.arcLength(rim, True), True)
    sheet = cv2.fillPoly(np.zeros(paper.shape, np.uint8), [rim], 1)
    desk, light = wiped[cv2.dilate(sheet, disc(9)) == 0], np.median(wiped[paper])
    is_cut_off = paper[[0, -1]].any() or paper[:, [0, -1]].any()
    has_corners = 4 <= len(corners) <= (8 if is_cut_off else 4) and cv2.contourArea(corners) > 0.95 * area
    # Where more paper lies beside it, it is a panel of a form or one of several sheets, and all must be searched.
    stands_alone = len(desk) > 0 and np.median(desk) < 0.8 * light and np.sum(desk > 0.97 * light) < 0.15 * area
    return rim if has_corners and stands_alone and light > 100 else None


def _flattened(page: Page, corners: Floats) -> Page:
    offsets = corners - corners.mean(axis=0)
    clockwise = corners[np.argsort(np.arctan2(offsets[:, 1], offsets[:, 0]))]
    rightwards = (np.roll(clockwise, -1, axis=0) - clockwise) @ [1, 1j]
    first = np.abs(np.angle(rightwards - np.roll(rightwards, 2))).argmin()
    clockwise, sides = np.roll(clockwise, -first, axis=0).astype(np.float32), np.abs(np.roll(rightwards, -first))

    unit_square = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
    aspect = _aspect(cv2.getPerspectiveTransform(unit_square, clockwise), np.array(page.pixels.shape[1::-1]))
    area = sides[::2].max() * sides[1::2].max()
    size = np.round(np.sqrt([area * aspect, area / aspect])).astype(int)
    to_page = cv2.getPerspectiveTransform(unit_square * (size - 1).astype(np.float32), clockwise)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    pixels = cv2.warpPerspective(page.pixels, to_page, size.tolist(), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return Page(pixels, replace(page.origin.after(to_page), mm_per_pixel=None), page.name)


def _aspect(from_unit_square: Floats, size: Array) -> float:
    """The sheet's true width over its height, given that its corners are square (Zhang and He 2007)."""
    depths = from_unit_square[2, :2]
    across, down = ((from_unit_square[:2, :2] - size[:, None] / 2 * depths) / np.hypot(*size)).T
    least, usual, greatest = _FOCAL_LENGTHS
    squared = -(across @ down) / (depths.prod() or np.inf)
    focal = np.sqrt(squared) if least**2 < squared < greatest**2 else usual
    return float(np.linalg.norm([*across, focal * depths[0]]) / np.linalg.norm([*down, focal * depths[1]]))


def _without_desk(page: Page, small: Array, sheet: Mask) -> Page:
    _, nearest = cv2.distanceTransformWithLabels(
        (~sheet).view(np.uint8), cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL
    )
    size = page.pixels.shape[1::-1]
    pixels = cv2.resize(cv2.medianBlur(small, 5)[sheet][nearest - 1], size)
    return Page(cv2.copyTo(page.pixels, cv2.resize(sheet.view(np.uint8), size), pixels), page.origin, page.name)
