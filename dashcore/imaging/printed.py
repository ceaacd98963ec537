"""Taking a form's printed lines out of a scan."""

import cv2
import numpy as np

from dashcore.base.arrays import Mask
from dashcore.imaging.masks import outer_contours
from dashcore.imaging.objects import without_specks


def without_rules(mask: Mask) -> Mask:
    """Less the printed lines, which are straight, thin, nearly level, and run across nearly the whole picture."""
    rows, columns = mask.shape
    found = cv2.HoughLines(
        mask.view(np.uint8), 1, np.radians(0.1), int(0.85 * columns), min_theta=np.radians(85), max_theta=np.radians(95)
    )
    if found is None:
        return mask
    band, x = np.zeros(mask.shape, np.uint8), np.array([0, columns - 1])
    for distance, angle in found.reshape(-1, found.shape[-1])[:, :2]:
        ends = np.column_stack([x, (distance - x * np.cos(angle)) / np.sin(angle)])
        cv2.polylines(band, [ends.round().astype(np.int32)], False, 1, 3)
    # Where a stroke crosses a rule, the ink is taller than the rule is thick.
    edges = np.count_nonzero(mask[1:] & ~mask[:-1] & cv2.dilate(band, np.ones((5, 1), np.uint8))[1:].view(bool))
    thickness = np.count_nonzero(mask & band.view(bool)) / (int(edges) or 1)
    if thickness > 0.1 * rows:
        return mask
    tall = cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_OPEN, np.ones((2 * int(thickness / 2) + 3, 1), np.uint8))
    cleaned = mask & ~(band > tall)
    return without_specks(cleaned) if cleaned.any() else cleaned


def without_frame(mask: Mask) -> Mask:
    """Less what cropping left of a printed box: loose, straight slivers that lie along the picture's edge."""
    size = np.array(mask.shape[::-1])
    margin, cleaned = 0.03 * size.max(), mask.astype(np.uint8)
    for part in outer_contours(mask):
        corner, sides = np.reshape(cv2.boundingRect(part), (2, 2))
        across = sides.argmin()
        at_edge = min(corner[across] + sides[across], size[across] - corner[across]) < margin
        if at_edge and sides.max() > 8 * sides.min():
            thickness = cv2.contourArea(part) / sides.max() + 1
            if min(cv2.minAreaRect(part)[1]) < 2 * thickness:
                cv2.drawContours(cleaned, [part], -1, 0, cv2.FILLED)
    return cleaned.view(bool)
