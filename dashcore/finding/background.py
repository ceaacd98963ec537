"""What a photograph would show without its object."""

from functools import reduce

import cv2
import numpy as np
from scipy.ndimage import maximum_filter

from dashcore.base.arrays import Floats, Mask
from dashcore.imaging.masks import border, disc, reaching_the_border

_LEAST_EDGE = 1.5
"""In grey levels a pixel. The rim of an object is sharper than this; a shadow is not."""


def estimate_background(colours: Floats) -> tuple[Floats, Mask]:
    """The background's colour everywhere in a small picture (rows, columns, 3), and where it was seen."""
    surface, on_surface = _smooth_surface(colours)
    like_the_border = _like_the_border(colours)
    seen = on_surface | (_open_to_the_border(colours, on_surface) & _is_shade_of(colours, surface))
    seen |= (
        reaching_the_border(like_the_border)
        if colourfulness(surface) > 0.5
        else like_the_border & _open_to_the_border(colours, like_the_border)
    )
    seen = cv2.erode(seen.view(np.uint8), disc(5)).view(bool)
    return (_fill_in(colours, seen), seen) if seen.mean() > 0.02 else (surface, on_surface)


def tint_and_light(colours: Floats, background: Floats) -> tuple[Floats, Floats]:
    """How far each pixel is from every shade of its background, and how light it is beside it (1 is alike)."""
    # A little stray light keeps the ratios steady on a black background.
    seen, behind = colours + 25, background + 25
    strength = np.einsum("...k,...k->...", behind, behind)
    light = np.einsum("...k,...k->...", seen, behind) / strength
    rest = seen - light[..., None] * behind
    return np.sqrt(np.einsum("...k,...k->...", rest, rest) / strength), light


def colourfulness(background: Floats) -> float:
    """0 for grey, and 1 for a colour strong enough to tell an object by."""
    typical = background[::4, ::4].reshape(-1, 3).mean(axis=0)
    return min(1.0, float(np.ptp(typical)) / 50) * min(1.0, 3 * float(np.ptp(typical) / (typical.max() + 1)))


def _like_the_border(colours: Floats) -> Mask:
    """Colours found on two sides or more, such as a wall's and a table's. An object seldom reaches two."""
    cells = (cv2.GaussianBlur(colours, (0, 0), 0.7) / 8).astype(np.intp) @ [32 * 32, 32, 1]
    sides = np.zeros((32, 32, 32), int)
    for side in (cells[:3], cells[-3:], cells[:, :3], cells[:, -3:]):
        sides += maximum_filter(np.bincount(side.ravel(), minlength=32**3).reshape(sides.shape) > 1, 3)
    return sides.ravel()[cells] >= 2


def _is_shade_of(colours: Floats, background: Floats) -> Mask:
    tint, light = tint_and_light(colours, background)
    return (tint < 0.09) & (light > 0.45) & (light < 1.7)


def _smooth_surface(colours: Floats) -> tuple[Floats, Mask]:
    """A quadratic that is fitted to the border and grown inwards, and the pixels that lie on it."""
    rows, columns = colours.shape[:2]
    y, x = np.meshgrid(np.linspace(-1, 1, rows), np.linspace(-1, 1, columns), indexing="ij")
    basis = np.stack([np.ones_like(x), x, y, x * x, x * y, y * y], axis=2).astype(np.float32)
    step = max(1, min(rows, columns) // 48)
    some, their_basis = colours[::step, ::step], basis[::step, ::step]

    rim = (np.maximum(np.abs(x), np.abs(y)) > 0.92)[::step, ::step]
    terms, plain = np.zeros((6, 3), np.float32), rim
    terms[0] = np.median(some[rim], axis=0)
    for reach in (rim, rim, rim, True):
        misfit = np.linalg.norm(some - their_basis @ terms, axis=2)
        tolerance = 2.5 * np.median(misfit[plain]) + 3
        plain = reach & (misfit <= tolerance)
        # The slight ridge keeps the surface flat where too little of it is seen.
        known = their_basis[plain]
        terms = np.linalg.solve(
            known.T @ known + np.diag([0, 1, 1, 1, 1, 1]) * 1e-4 * len(known), known.T @ some[plain]
        )
    surface = np.clip(basis @ terms.astype(np.float32), 0, 255)
    return surface, np.linalg.norm(colours - surface, axis=2) <= min(tolerance, 25)


def _open_to_the_border(colours: Floats, on_surface: Mask) -> Mask:
    """What can be reached from the plain background without crossing a sharp edge."""
    # Blurring flattens a sharp edge, and leaves the slope of a shadow as it was.
    sharpness = _slope(colours, 0.8) - _slope(colours, 2.5)
    calm = sharpness < max(_LEAST_EDGE, 4 * float(np.median(np.abs(sharpness))))
    count, regions = cv2.connectedComponents(cv2.erode(calm.view(np.uint8), disc(3)), connectivity=4)
    along_border = np.bincount(border(regions), minlength=count) / len(border(regions))
    plain_share = np.bincount(regions[on_surface], minlength=count) / np.bincount(
        regions.ravel(), minlength=count
    ).clip(1)
    is_background = (along_border > 0.15) | ((along_border > 0.02) & (plain_share > 0.3))
    is_background[0] = False
    return cv2.dilate(is_background[regions].view(np.uint8), disc(5)).view(bool)


def _slope(colours: Floats, blur: float) -> Floats:
    soft = cv2.GaussianBlur(colours, (0, 0), blur)
    return reduce(cv2.max, cv2.split(cv2.magnitude(cv2.Sobel(soft, -1, 1, 0), cv2.Sobel(soft, -1, 0, 1)))) / 8


def _fill_in(colours: Floats, known: Mask) -> Floats:
    """Each unknown pixel from the known ones near it, by averaging down a pyramid and back up."""
    weight = known.astype(np.float32)
    levels = [np.dstack([colours * weight[..., None], weight])]
    while max(levels[-1].shape[:2]) > 2:
        levels.append(cv2.pyrDown(levels[-1]))
    filled = np.broadcast_to(colours[known].mean(axis=0), (*levels[-1].shape[:2], 3))
    for level in levels[::-1]:
        coarse = cv2.resize(np.ascontiguousarray(filled), level.shape[1::-1])
        filled = (level[..., :3] + 0.02 * coarse) / (level[..., 3:] + 0.02)
    return filled
