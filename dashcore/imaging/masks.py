"""Small operations on masks."""

import math

import cv2
import numpy as np

from dashcore.base import limits
from dashcore.base.arrays import Array, Floats, Mask


def crop(mask: Mask, margin: int = 0) -> tuple[Mask, Array]:
    """The object's bounding box with a blank margin, and the (x, y) of that box in the mask."""
    left, top, width, height = cv2.boundingRect(mask.view(np.uint8))
    return framed(mask[top : top + height, left : left + width], margin), np.array([left - margin, top - margin])


def framed(mask: Mask, margin: int) -> Mask:
    return cv2.copyMakeBorder(mask.view(np.uint8), *[margin] * 4, cv2.BORDER_CONSTANT).view(bool)


def window(size: tuple[int, ...], across: tuple[float, float], down: tuple[float, float]) -> tuple[slice, slice]:
    """The rows and columns, at least one of each, that lie between shares of a picture's width and height."""
    rows, columns = (
        slice(min(int(start * length), length - 1), max(round(end * length), int(start * length) + 1))
        for (start, end), length in zip((down, across), size, strict=False)
    )
    return rows, columns


def coverage(mask: Mask, columns: int, rows: int) -> Floats:
    """How much of each cell of a grid over the mask is covered, from 0 to 1."""
    return cv2.resize(mask.astype(np.float32), (columns, rows), interpolation=cv2.INTER_AREA)


def within(picture: Array, side: int) -> Array:
    """The picture, scaled down by just as much as brings it within `side` pixels."""
    scale = side / max(picture.shape[:2])
    return resized(picture, scale) if scale < 1 else picture


def resized(picture: Array, scale: float) -> Array:
    size = [max(1, round(length * scale)) for length in picture.shape[1::-1]]
    # Halving is several times quicker than averaging by any other factor.
    while picture.shape[1] >= 2 * size[0] and picture.shape[0] >= 2 * size[1]:
        picture = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR)


def mask_within(mask: Mask, side: int) -> Mask:
    """The same for a mask. A line that would be thinner than a pixel stays, one pixel wide."""
    if max(mask.shape) <= side:
        return mask
    grown = cv2.dilate(mask.view(np.uint8), np.ones((int(max(mask.shape) / side),) * 2, np.uint8))
    return within(grown * np.uint8(255), side) > 90


def thumbnail(box: Mask, height: int, aspect: int = 1) -> Floats:
    """A cropped mask in its own proportions, centred on a picture that is `aspect` times as wide as high."""
    box = mask_within(box, limits.WORKING_SIDE)
    rows, columns = box.shape
    side = max(rows, math.ceil(columns / aspect))
    canvas = np.zeros((side, aspect * side), bool)
    top, left = (side - rows) // 2, (aspect * side - columns) // 2
    canvas[top : top + rows, left : left + columns] = box
    return coverage(canvas, aspect * height, height)


def outer_contours(pixels: Array) -> list[Array]:
    """The border pixels (n, 2) of each part that no other part encloses, the largest part first."""
    contours, _ = cv2.findContours(pixels.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    return [contour[:, 0] for contour in sorted(contours, key=lambda c: cv2.contourArea(c) + len(c), reverse=True)]


def disc(diameter: float) -> Array:
    odd = 2 * int(diameter / 2) + 1
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (odd, odd))


def border(picture: Array) -> Array:
    return np.concatenate([picture[0], picture[-1], picture[:, 0], picture[:, -1]])


def edge_length(pixels: Array) -> float:
    """Of a mask with a blank margin. An edge in a random direction crosses 4/π pixel sides for each unit of length."""
    return (np.count_nonzero(pixels[1:] != pixels[:-1]) + np.count_nonzero(pixels[:, 1:] != pixels[:, :-1])) * np.pi / 4


def reaching_the_border(mask: Mask) -> Mask:
    _, parts = cv2.connectedComponents(mask.view(np.uint8), connectivity=4)
    return np.isin(parts, border(parts)) & mask
