"""Finding an object or a drawing on a plain background that may be coloured, unevenly lit or shadowed."""

import cv2
import numpy as np

from dashcore.base import limits
from dashcore.base.arrays import Array, Floats, Ints, Mask
from dashcore.finding.background import colourfulness, estimate_background, tint_and_light
from dashcore.imaging.masks import border, disc, within

_ANALYSIS_SIDE, _FINE_SIDE = 256, 2400
_LEAST_CONTRAST = 0.06
_HALO = 4
"""In pixels: half of a JPEG block."""
_LEAST_STEP = 40
"""In grey levels. Across a fainter edge, a single pixel's colour says less than its noise."""


def find_in_photograph(picture: Array, threshold: float | None = None) -> Mask:
    """It is found in a small copy, and its edge is then drawn again on the picture itself."""
    colours = cv2.cvtColor(picture, cv2.COLOR_GRAY2RGB) if picture.ndim == 2 else picture
    small = within(colours, limits.WORKING_SIDE)
    mask = _find(small, threshold)
    if small is not colours and _is_fine_grained(mask):
        mask = _find(small := within(colours, _FINE_SIDE), threshold)
    return mask if small is colours else _at_full_size(mask, small, colours)


def _is_fine_grained(mask: Mask) -> bool:
    """Whether it is mostly seeds or the like, which run together in a small copy."""
    areas = cv2.connectedComponentsWithStats(mask.view(np.uint8))[2][1:, cv2.CC_STAT_AREA]
    return len(areas) > 200 and areas[areas < 150].sum() > 0.3 * areas.sum()


def _at_full_size(mask: Mask, small: Array, colours: Array) -> Mask:
    """Near the small mask's edge, each pixel goes to the side whose colour there it is nearer to."""
    size, edge = colours.shape[1::-1], cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_GRADIENT, disc(3))
    full = cv2.resize(mask * np.uint8(255), size) > 127
    rows, columns = np.nonzero(cv2.resize(edge, size, interpolation=cv2.INTER_NEAREST_EXACT))
    there = rows * len(mask) // len(full), columns * mask.shape[1] // full.shape[1]
    outside, inside = (_nearby_colour(small, side)[there] for side in (~mask, mask))
    step = inside - outside
    contrast = np.einsum("ij,ij->i", step, step)
    is_inside = np.einsum("ij,ij->i", colours[rows, columns] - outside, step) > contrast / 2
    clear = contrast > _LEAST_STEP**2
    full[rows[clear], columns[clear]] = is_inside[clear]
    return cv2.medianBlur(full.view(np.uint8), 3).view(bool)


def _nearby_colour(colours: Array, region: Mask) -> Floats:
    """The region's mean colour near each pixel. Its rim, where colours mix, hardly counts beside its core."""
    weight = 0.02 * region.astype(np.float32) + cv2.erode(region.view(np.uint8), disc(3))
    return cv2.blur(colours * weight[..., None], (7, 7)) / (cv2.blur(weight, (7, 7))[..., None] + 1e-6)


def _find(colours: Array, threshold: float | None) -> Mask:
    size = colours.shape[1::-1]
    shrink = min(1, _ANALYSIS_SIDE / max(size))
    small = cv2.resize(colours, [max(1, round(side * shrink)) for side in size], interpolation=cv2.INTER_AREA)
    # With thin lines wiped out, the paper inside a drawn outline is seen to be the same as that outside.
    wiped = cv2.medianBlur(small, 2 * (max(small.shape) // 50) + 1)
    background, seen = estimate_background(wiped.astype(np.float32))
    seen &= cv2.erode((cv2.absdiff(small, wiped).max(axis=2) < 12).view(np.uint8), disc(3)).view(bool)
    smooth = (
        cv2.GaussianBlur(colours.astype(np.float32), (0, 0), 0.6) if min(size) > 100 else colours.astype(np.float32)
    )
    contrast = _contrast(smooth, cv2.resize(background, size))
    strongest = float(contrast.max())
    if strongest < _LEAST_CONTRAST:
        return np.zeros(contrast.shape, bool)
    if threshold is not None:
        return contrast > threshold * strongest

    levels = cv2.convertScaleAbs(contrast, alpha=255 / strongest)
    clear = cv2.threshold(levels, 0, 1, cv2.THRESH_OTSU)[1].view(bool)
    noise = (
        float(np.quantile(cv2.resize(contrast, seen.shape[::-1], interpolation=cv2.INTER_NEAREST)[seen], 0.99))
        if seen.any()
        else 0
    )
    if not clear.any() or contrast[clear].mean() < max(_LEAST_CONTRAST, 1.5 * noise):
        return np.zeros_like(clear)
    floor = max(2 * noise, 0.22 * float(np.median(contrast[clear])))
    return _without_false_holes(_without_halo(_with_faint_parts(contrast, clear, floor), colours), contrast, floor / 2)


def _contrast(colours: Floats, background: Floats) -> Floats:
    """On a coloured background a change of light alone is likely a shadow; on a grey one there is no other sign."""
    tint, light = tint_and_light(colours, background)
    leeway = 0.45 * colourfulness(background)
    change = np.where(light < 1, 1 - light, 1 - 1 / np.maximum(light, 1))
    return np.hypot(2.5 * tint, np.maximum(change - leeway, 0) / (1 - leeway))


def _with_faint_parts(contrast: Floats, clear: Mask, floor: float) -> Mask:
    """Add what is fainter, if it is large or joins a clear part.

    An edge lies where the contrast is half of that nearby.
    """
    nearby = np.minimum(cv2.dilate(contrast, disc(max(5, max(contrast.shape) / 100))), np.median(contrast[clear]))
    candidates = (contrast > np.maximum(floor, 0.42 * nearby)) | clear
    count, parts = cv2.connectedComponents(candidates.view(np.uint8))
    large = np.bincount(parts[contrast > 1.2 * floor], minlength=count) > 0.1 * np.count_nonzero(clear)
    return (large | (np.bincount(parts[clear], minlength=count) > 0))[parts] & candidates


def _without_halo(mask: Mask, colours: Array) -> Mask:
    """JPEG ringing and sharpening tint the ground beside a solid. Its colour is still the ground's, not the solid's."""
    pixels, reach = mask.view(np.uint8), disc(2 * _HALO + 1)
    core, ground = cv2.erode(pixels, reach), 1 - cv2.dilate(pixels, disc(3))
    rows, columns = np.nonzero(mask & ~core.view(bool) & cv2.dilate(core, disc(4 * _HALO + 1)).view(bool))
    if not len(rows):
        return mask
    outside, inside = (_mean_near(colours, region, rows, columns) for region in (ground, core))
    step, away = inside - outside, colours[rows, columns] - outside
    contrast, along, apart = (np.einsum("ij,ij->i", *pair) for pair in ((step, step), (away, step), (away, away)))
    is_halo = (contrast > (2 * _LEAST_STEP) ** 2) & (along < 0.25 * contrast) & (apart < 0.3 * contrast)
    trimmed = mask.copy()
    trimmed[rows[is_halo], columns[is_halo]] = False
    trimmed[rows, columns] &= cv2.medianBlur(trimmed.view(np.uint8), 3).view(bool)[rows, columns] | (
        along > 0.6 * contrast
    )
    return trimmed


def _mean_near(colours: Array, region: Array, rows: Ints, columns: Ints) -> Floats:
    sums, counts = (
        cv2.boxFilter(each, cv2.CV_32S, (4 * _HALO + 3,) * 2, normalize=False)[rows, columns]
        for each in (cv2.copyTo(colours, region), region)
    )
    return sums / counts.clip(1)[:, None]


def _without_false_holes(mask: Mask, contrast: Floats, floor: float) -> Mask:
    """A small gap in a solid that does not show the background is a reflection or a marking."""
    count, gaps = cv2.connectedComponents((~mask).view(np.uint8), connectivity=4)
    areas = np.bincount(gaps.ravel(), minlength=count)
    shows_background = np.bincount(gaps[contrast < floor], minlength=count) > 0.3 * areas
    false = ~shows_background & (areas < 0.1 * areas[0])
    false[border(gaps)] = False
    return mask | false[gaps]
