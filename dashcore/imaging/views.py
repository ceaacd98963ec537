"""Other outlines of one shape, each of which overlooks a different kind of accident."""

import cv2
import numpy as np

from dashcore.base.arrays import Floats, Mask
from dashcore.imaging.drawing import fill_polygon
from dashcore.imaging.masks import outer_contours
from dashcore.imaging.polygons import without_staircase

_SIZE, _MARGIN = 80, 24


def hull(outline: Floats) -> Floats:
    return cv2.convexHull(outline.astype(np.float32))[:, 0].astype(float)


def without_cuts(outline: Floats) -> Floats:
    """With narrow cuts and cracks filled in, as the eye fills them. Position and size are not kept."""
    corner = outline.min(axis=0)
    scale = _SIZE / (outline - corner).max()
    radius = min(0.25 * scale * np.sqrt(cv2.contourArea(outline.astype(np.float32))), _MARGIN - 2)
    solid = fill_polygon((outline - corner) * scale + _MARGIN, _SIZE + 2 * _MARGIN)
    grown = cv2.distanceTransform((~solid).view(np.uint8), cv2.DIST_L2, 5) <= radius
    filled = cv2.fillPoly(np.zeros(solid.shape, np.uint8), outer_contours(grown)[:1], 1)
    shrunk = cv2.distanceTransform(filled, cv2.DIST_L2, 5) > radius
    return without_staircase(outer_contours(shrunk | solid)[0][::-1].astype(float))


def inside(mask: Mask, outline: Floats) -> Floats:
    """The largest blank area within a drawn line, which has none of its tails; of a solid, the outline itself."""
    if np.count_nonzero(mask) > 0.92 * cv2.contourArea(outline.astype(np.float32)):
        return outline
    enclosed = cv2.fillPoly(np.zeros(mask.shape, np.uint8), [np.round(outline).astype(np.int32)], 1)
    enclosed = cv2.erode(enclosed, np.ones((3, 3), np.uint8))
    blanks = outer_contours(enclosed.view(bool) & ~mask)
    if blanks and cv2.contourArea(blanks[0]) > max(20, 0.08 * cv2.countNonZero(enclosed)):
        return without_staircase(blanks[0][::-1].astype(float))
    return outline
