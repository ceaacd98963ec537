"""Filling in the flaws of a picture (rows, columns, channels) from the pixels round them."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import cv2
import numpy as np
from scipy.interpolate import griddata
from scipy.spatial import QhullError

from dashcore.base import limits
from dashcore.base.arrays import Array, Floats, Ints, Mask
from dashcore.base.errors import InputError
from dashcore.pfc.attempts import Attempts, at_depth_of, white_of
from dashcore.pfc.formula import blend
from dashcore.pfc.functions import LINEAR, ModellingFunction

_DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))


class Dab(NamedTuple):
    """One stroke of the brush, in the picture's pixels."""

    points: Floats
    width: int


def painted_over(dabs: Sequence[Dab], size: tuple[int, ...]) -> Mask:
    mask = np.zeros(size[:2], np.uint8)
    for points, width in dabs:
        cv2.polylines(mask, [np.round([points[0], *points]).astype(np.int32)], False, 1, width)
    return mask.view(bool)


def transparent_parts(picture: Array) -> Mask:
    has_alpha = picture.shape[2] == 4
    return picture[..., 3] < 0.98 * white_of(picture) if has_alpha else np.zeros(picture.shape[:2], bool)


def mended(picture: Array, flaws: Mask, function: ModellingFunction = LINEAR) -> Attempts:
    """Every other pixel stays exactly as it is."""
    picture = np.ascontiguousarray(np.atleast_3d(picture))
    if flaws.all() or not flaws.any():
        raise InputError("Some of the picture must be marked as flawed, and some must be left to go by.")
    limits.check(int(flaws.sum()), limits.MENDED_PIXELS, "flawed pixels", "Mend a part at a time.")
    rim = cv2.dilate(flaws.view(np.uint8), np.ones((3, 3), np.uint8)).view(bool) & ~flaws
    known, values, wanted = np.argwhere(rim), picture[rim].astype(float), np.argwhere(flaws)
    nearest = griddata(known, values, wanted, "nearest")
    fillings = {"PFC": _between_known(picture, flaws, wanted, function), "Bilinear": nearest, "Bicubic": nearest}
    with suppress(QhullError):
        fillings |= {"Bilinear": griddata(known, values, wanted), "Bicubic": griddata(known, values, wanted, "cubic")}

    def with_filling(filling: Floats | float) -> Array:
        filled = picture.copy()
        filled[flaws] = at_depth_of(picture, np.where(np.isnan(filling), nearest, filling))
        return filled

    return Attempts(with_filling(white_of(picture)), {name: with_filling(each) for name, each in fillings.items()})


def mending_trial(picture: Array, damage: Mask, function: ModellingFunction = LINEAR) -> Attempts:
    """For simulated damage, under which the truth is known."""
    return mended(picture, damage, function)._replace(truth=np.ascontiguousarray(np.atleast_3d(picture)), hidden=damage)


def _between_known(picture: Array, flaws: Mask, places: Ints, function: ModellingFunction) -> Floats:
    """Between the nearest known pixels in each of four directions. Short spans with like ends count most."""
    total, weights = np.zeros((len(places), picture.shape[2])), np.zeros((len(places), 1))
    for step in np.array(_DIRECTIONS):
        before, after = (_steps_to_known(flaws, places, sign * step) for sign in (-1, 1))
        both = (before > 0) & (after > 0)
        first, second = (
            picture[tuple((places[both] + steps[both, None] * step).T)].astype(float) for steps in (-before, after)
        )
        span = (before + after)[both, None]
        contrast = np.abs(first - second).mean(axis=1, keepdims=True) * 255 / white_of(picture)
        weight = 1 / (span * np.hypot(*step) * (8 + contrast)) ** 2
        total[both] += weight * blend(first, second, function(after[both, None] / span))
        weights[both] += weight
    return total / np.where(weights > 0, weights, np.nan)


def _steps_to_known(flaws: Mask, places: Ints, step: Ints) -> Ints:
    """For each flawed pixel. It is 0 where the picture's edge comes first."""
    line, along = places @ [step[1], -step[0]], places @ step // (step @ step)
    order = np.lexsort((-along, line))
    starts = (np.diff(line[order], prepend=-(2**40)) != 0) | (np.diff(along[order], prepend=0) != -1)
    steps = np.empty(len(places), int)
    steps[order] = np.arange(len(places)) - np.flatnonzero(starts)[np.cumsum(starts) - 1] + 1
    reached = places + steps[:, None] * step
    return steps * ((reached >= 0) & (reached < flaws.shape)).all(axis=1)
