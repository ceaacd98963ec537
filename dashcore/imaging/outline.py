"""The outline of what a mask shows, whether it is a filled object or a line drawn round one."""

import cv2
import numpy as np
from scipy.spatial.distance import cdist

from dashcore.base.arrays import Array, Floats, Mask
from dashcore.imaging.masks import crop, disc, edge_length, outer_contours

WIDEST_LINE = 0.09
"""As a share of the object's size. Anything thicker is a solid, whose openings are part of its shape."""
WIDEST_GAP = 0.4
"""As a share of the drawing's size."""
_MOST_PIECES = 12
_SEARCH_POINTS = 160


def trace_outline(mask: Mask) -> Floats:
    """A closed polygon (n, 2) through the object's border pixels, clockwise on the screen.

    Holes are ignored, and of a solid in several parts the largest is traced. A line drawing stands for the
    area inside it: its gaps are bridged, and the tails where lines overshoot a corner are trimmed.
    """
    box, origin = crop(mask, margin=2)
    pixels = box.view(np.uint8)
    parts = outer_contours(pixels)
    contour = parts[0]
    if (width := line_width_of(pixels)) is not None:
        contour = _enclosed_area(pixels, parts, width)
    if cv2.contourArea(contour) < 1:
        contour = outer_contours(cv2.dilate(pixels, np.ones((3, 3), np.uint8)))[0]
    return (contour[::-1] + origin).astype(float)


def line_width_of(pixels: Array) -> float | None:
    """The width of the pen, or None where the object is not made of lines."""
    limit = WIDEST_LINE * max(pixels.shape)
    area = cv2.countNonZero(pixels)
    width = 2 * area / edge_length(pixels)
    if width > limit:
        return None
    thickest = 2 * float(cv2.distanceTransform(pixels, cv2.DIST_L2, 3).max())
    return width if thickest <= min(3 * width + 2, 2 * limit) else None


def _enclosed_area(pixels: Array, parts: list[Array], width: float) -> Array:
    canvas = pixels.copy()
    widest_gap = WIDEST_GAP * max(pixels.shape)
    pen = max(2, round(width))
    for start, end in _links(parts, widest_gap):
        cv2.line(canvas, start.tolist(), end.tolist(), 1, pen)
    contour = outer_contours(canvas)[0]
    if (gap := _open_gap(contour, widest_gap)) is not None:
        cv2.line(canvas, gap[0].tolist(), gap[1].tolist(), 1, pen)
        contour = outer_contours(canvas)[0]

    if cv2.countNonZero(pixels) > 0.7 * cv2.contourArea(contour):
        return contour
    filled = np.zeros_like(canvas)
    cv2.fillPoly(filled, [contour], 1)
    trimmed = outer_contours(cv2.morphologyEx(filled, cv2.MORPH_OPEN, disc(1.4 * width + 1)))
    encloses_an_area = trimmed and cv2.contourArea(trimmed[0]) > 0.75 * cv2.contourArea(contour)
    return trimmed[0] if encloses_an_area else contour


def _thinned(contour: Array) -> Array:
    return contour[:: -(-len(contour) // _SEARCH_POINTS)]


def _links(parts: list[Array], widest_gap: float) -> list[tuple[Array, Array]]:
    """The shortest lines that join the separate strokes of a drawing to its largest one."""
    joined = _thinned(parts[0])
    apart = [_thinned(part) for part in parts[1:_MOST_PIECES] if len(part) > 0.1 * len(parts[0])]
    links = []
    while apart:
        distances = [cdist(joined, part) for part in apart]
        nearest = int(np.argmin([between.min() for between in distances]))
        between, part = distances[nearest], apart.pop(nearest)
        if between.min() > widest_gap:
            break
        here, there = np.unravel_index(between.argmin(), between.shape)
        links.append((joined[here], part[there]))
        joined = np.concatenate([joined, part])
    return links


def _open_gap(contour: Array, widest_gap: float) -> tuple[Array, Array] | None:
    """The shortest line that would shut in most of the drawing, where the contour leaks into its inside."""
    hull_area = cv2.contourArea(cv2.convexHull(contour))
    if cv2.contourArea(contour) > 0.75 * hull_area:
        return None
    points = _thinned(contour)
    x, y = points.T.astype(float)
    cross = x[:, None] * y - y[:, None] * x
    swept = np.concatenate([[0], np.cumsum(np.diagonal(cross, 1))])
    total = swept[-1] + cross[-1, 0]
    # The shoelace area of the loop from point i on to point j and straight back. The contour runs
    # anticlockwise round ink, so only loops round blank paper come out positive.
    pocket = (swept - swept[:, None] + np.tri(len(points), k=-1) * total - cross) / 2
    length = cdist(points, points)
    closing = (pocket > max(0.2 * hull_area, 0.8 * pocket.max())) & (length < widest_gap) & (length**2 < pocket)
    if not closing.any():
        return None
    start, end = np.unravel_index(np.where(closing, length, np.inf).argmin(), length.shape)
    return points[start], points[end]
