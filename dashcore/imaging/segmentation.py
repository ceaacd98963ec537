"""Telling the object of a picture from its background."""

import cv2
import numpy as np

from dashcore.arrays import Array, Floats, Mask
from dashcore.errors import InputError
from dashcore.imaging.masks import border

_BLANK = "No shape was found: the picture is blank. Use one whose object stands out from the background."
_LEAST_CONTRAST = 12.0
_BACKGROUND_GRID = 48


def find_object(picture: Array) -> Mask:
    """True on the object of a grey (rows, columns), RGB or RGBA picture of bytes."""
    if picture.ndim == 3 and picture.shape[2] == 4:
        mask = _on_transparency(picture)
    else:
        mask = _on_background(picture)
    if not mask.any():
        raise InputError(_BLANK)
    return mask


def _on_transparency(picture: Array) -> Mask:
    alpha = picture[..., 3]
    opaque = alpha > alpha.max() // 2
    if not opaque.any():
        return opaque
    left, top, width, height = cv2.boundingRect(opaque.view(np.uint8))
    box = np.s_[top : top + height, left : left + width]
    if opaque[box].mean() < 0.97:
        return opaque
    # An opaque rectangle is either the object, or a whole picture with a margin or rounded corners.
    colours = picture[box][..., :3].copy()
    colours[~opaque[box]] = np.median(border(colours)[border(opaque[box])], axis=0)
    mask = np.zeros_like(opaque)
    try:
        mask[box] = find_object(colours)
    except InputError:
        return mask if opaque.all() else opaque
    return mask


def _on_background(picture: Array) -> Mask:
    if picture.ndim == 3:
        red, green, blue = cv2.split(picture)
        if np.array_equal(red, green) and np.array_equal(red, blue):
            picture = red
    if picture.ndim == 2 and (two_tone := _two_tone(picture)) is not None:
        return two_tone
    difference = _difference_from_background(picture)
    if difference.max() < _LEAST_CONTRAST:
        return np.zeros(difference.shape, bool)
    levels = cv2.convertScaleAbs(difference, alpha=255 / float(difference.max()))
    mask = cv2.threshold(levels, 0, 1, cv2.THRESH_OTSU)[1].view(bool)
    if difference[mask].mean() < _LEAST_CONTRAST:
        return np.zeros_like(mask)
    return _without_specks(mask)


def _two_tone(grey: Array) -> Mask | None:
    """The object of a picture in two flat tones with at most a soft edge between them, else None."""
    counts = cv2.calcHist([grey], [0], None, [256], [0, 256]).ravel()
    tones = np.flatnonzero(counts)
    darkest, lightest = int(tones[0]), int(tones[-1])
    if len(tones) == 1:
        return np.zeros(grey.shape, bool)
    if len(tones) > 2 and (counts[darkest] + counts[lightest] < 0.8 * grey.size or lightest - darkest < 200):
        return None
    light = grey > (darkest + lightest) // 2
    return ~light if _is_background(light) else light


def _is_background(region: Mask) -> bool:
    """A tightly cropped object can cover most of the border, but it seldom covers the corners too."""
    corners = region[[0, 0, -1, -1], [0, -1, 0, -1]]
    return bool(border(region).mean() + corners.mean() > 1)


def _difference_from_background(picture: Array) -> Floats:
    """How far each pixel's colour is from a smooth background that is grown inwards from the border."""
    colours = cv2.cvtColor(picture, cv2.COLOR_RGB2Lab) if picture.ndim == 3 else picture
    colours = cv2.GaussianBlur(colours.astype(np.float32), (0, 0), 0.7)
    weights = np.float32([1, 2.5, 2.5] if picture.ndim == 3 else [1])
    side = _BACKGROUND_GRID
    cells = cv2.resize(colours, (side, side), interpolation=cv2.INTER_NEAREST).reshape(side * side, -1)
    y, x = np.mgrid[-1 : 1 : side * 1j, -1 : 1 : side * 1j].reshape(2, -1)
    basis = np.stack([np.ones_like(x), x, y, x * x, x * y, y * y], axis=1)

    rim = np.maximum(np.abs(x), np.abs(y)) > 0.9
    surface = np.tile(np.median(cells[rim], axis=0), (len(cells), 1))
    plain = rim
    for reach in (rim, rim, True, True):
        misfit = np.linalg.norm((cells - surface) * weights, axis=1)
        plain = reach & (misfit <= 3 * np.median(misfit[plain]) + 2)
        surface = basis @ np.linalg.lstsq(basis[plain], cells[plain])[0]

    background = cv2.resize(surface.reshape(side, side, -1).astype(np.float32), colours.shape[1::-1])
    offset = (colours - background).reshape(*colours.shape[:2], -1) * weights
    return np.sqrt(np.einsum("ijk,ijk->ij", offset, offset))


def _without_specks(mask: Mask) -> Mask:
    _, parts, statistics, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8))
    areas = statistics[:, cv2.CC_STAT_AREA]
    areas[0] = 0
    return (areas > 0.01 * areas.max())[parts]
