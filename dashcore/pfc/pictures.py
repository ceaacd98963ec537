"""Pictures (rows, columns, channels) rebuilt from a grid of nodes, and damaged regions filled in."""

from contextlib import suppress
from functools import reduce
from typing import NamedTuple

import cv2
import numpy as np
import pandas as pd
from scipy.interpolate import griddata, make_interp_spline
from scipy.spatial import QhullError

from dashcore.base.arrays import Array, Floats, Ints, Mask
from dashcore.base.errors import InputError
from dashcore.pfc.contest import Contest
from dashcore.pfc.formula import Form, blend, join_axes, locate
from dashcore.pfc.functions import LINEAR, ModellingFunction


class Attempts(NamedTuple):
    original: Array
    given: Array
    """What the methods had to go by."""
    rebuilt: dict[str, Array]
    measured: Mask
    """The pixels that were hidden from the methods and whose true values are known."""

    @property
    def scores(self) -> pd.DataFrame:
        rows = [(name, psnr(self.original, each, self.measured)) for name, each in self.rebuilt.items()]
        return pd.DataFrame(rows, columns=["Method", "PSNR, dB"])

    @property
    def contest(self) -> Contest:
        return Contest.of(self.scores.set_index("Method")["PSNR, dB"], higher_wins=True)

    def difference(self, name: str, gain: int = 4) -> Array:
        largest = reduce(cv2.max, cv2.split(cv2.absdiff(self.rebuilt[name], self.original)))
        return cv2.convertScaleAbs(largest, alpha=gain)


def split_transparency(picture: Array) -> tuple[Array, Mask]:
    """The picture as it looks on white, and where it is transparent."""
    picture = np.atleast_3d(picture)
    if picture.shape[2] < 4:
        return picture, np.zeros(picture.shape[:2], bool)
    opacity = picture[..., 3:] / 255
    return _as_bytes(picture[..., :3] * opacity + 255 * (1 - opacity)), picture[..., 3] < 250


def to_grey(picture: Array) -> Array:
    return picture if picture.shape[2] == 1 else cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)[..., None]


def psnr(original: Array, rebuilt: Array, where: Mask) -> float:
    total = cv2.norm(original, rebuilt, cv2.NORM_L2SQR, where.view(np.uint8))
    squared = total / (np.count_nonzero(where) * original.shape[2])
    return 10 * np.log10(255**2 / squared) if squared else np.inf


def from_grid(picture: Array, step: int, function: ModellingFunction = LINEAR, form: Form = "mean") -> Attempts:
    """Keep every `step`th pixel of every `step`th row, and rebuild the rest by each method from the same nodes."""
    picture = np.atleast_3d(picture)
    if step < 2 or min(picture.shape[:2]) < 3:
        raise InputError("Nodes must be at least 2 pixels apart, on a picture of at least 3×3 pixels.")
    rows, columns = (np.union1d(np.arange(0, size, step), [size - 1]) for size in picture.shape[:2])
    nodes = _at(picture, rows, columns).astype(float)
    rebuilt = {
        "PFC": _along(_along(nodes, rows, function).swapaxes(0, 1), columns, function).swapaxes(0, 1),
        "PFC, two corners": _two_corners(nodes, rows, columns, function, form),
        "Bilinear": _spline(nodes, rows, columns, 1),
        "Bicubic": _spline(nodes, rows, columns, 3),
    }
    hidden = np.ones(picture.shape[:2], bool)
    hidden[np.ix_(rows, columns)] = False
    blocks = _at(_at(picture, rows, columns), _segments(rows)[0], _segments(columns)[0])
    return Attempts(picture, blocks, {name: _as_bytes(each) for name, each in rebuilt.items()}, hidden)


def fill_damage(
    picture: Array, damaged: Mask, function: ModellingFunction = LINEAR, lost: Mask | None = None
) -> Attempts:
    """Fill the `damaged` pixels, and those that are truly `lost`, from the pixels round them."""
    picture = np.atleast_3d(picture)
    lost = np.zeros_like(damaged) if lost is None else lost
    missing = damaged | lost
    if missing.all() or not missing.any():
        raise InputError("Some of the picture must be damaged, and some must be left to go by.")
    given = np.where(missing[..., None], 0, picture).astype(float)
    rebuilt = {
        "PFC": _fill(given, missing, function),
        "Bilinear": _scattered(given, missing, "linear"),
        "Bicubic": _scattered(given, missing, "cubic"),
    }
    marked = _as_bytes(np.where(missing[..., None], 255, picture))
    return Attempts(picture, marked, {name: _as_bytes(each) for name, each in rebuilt.items()}, damaged & ~lost)


def _at(picture: Array, rows: Ints, columns: Ints) -> Array:
    return picture.take(columns, axis=1).take(rows, axis=0)


def _segments(nodes: Ints) -> tuple[Ints, Floats]:
    return locate(nodes, np.arange(nodes[-1] + 1))


def _along(values: Floats, nodes: Ints, function: ModellingFunction) -> Floats:
    """Down the first axis. h follows the slopes on either side where they bend the same way, so edges do not ring."""
    spans = np.diff(nodes)[:, None, None]
    slopes = np.diff(values, axis=0) / spans
    padded = np.concatenate([slopes[:1], slopes, slopes[-1:]])
    into, out_of = padded[:-2] - slopes, slopes - padded[2:]
    h = np.where(into * out_of > 0, np.sign(into) * np.minimum(np.abs(into), np.abs(out_of)), 0) * spans / 4
    segment, alpha = _segments(nodes)
    return blend(values[segment], values[segment + 1], function(alpha)[:, None, None], h[segment])


def _two_corners(nodes: Floats, rows: Ints, columns: Ints, function: ModellingFunction, form: Form) -> Floats:
    """The paper's way: each cell lies between its top left and its bottom right node alone."""
    (row, down), (column, across) = _segments(rows), _segments(columns)
    gamma = join_axes([function(down)[:, None], function(across)], form)
    return blend(_at(nodes, row, column), _at(nodes, row + 1, column + 1), gamma[..., None])


def _spline(values: Floats, rows: Ints, columns: Ints, degree: int) -> Floats:
    for axis, nodes in enumerate((rows, columns)):
        values = make_interp_spline(nodes, values, min(degree, len(nodes) - 1), axis=axis)(np.arange(nodes[-1] + 1))
    return values


def _fill(given: Floats, missing: Mask, function: ModellingFunction) -> Floats:
    """Between the nearest known pixels in each of four directions. Short spans with like ends count most."""
    total, weights = np.zeros((np.count_nonzero(missing), given.shape[2])), np.zeros((np.count_nonzero(missing), 1))
    for step in ((0, 1), (1, 0), (1, 1), (1, -1)):
        (first, before), (second, after) = (_nearest_known(given, missing, sign * np.array(step)) for sign in (-1, 1))
        both = np.isfinite(before) & np.isfinite(after)
        span = (before[both] + after[both])[:, None]
        contrast = np.abs(first[both] - second[both]).mean(axis=1, keepdims=True)
        weight = 1 / (span * np.hypot(*step) * (8 + contrast)) ** 2
        total[both] += weight * blend(first[both], second[both], function(after[both, None] / span))
        weights[both] += weight
    filled = _scattered(given, missing, "nearest")
    filled[missing] = np.where(weights > 0, total / np.maximum(weights, 1e-300), filled[missing])
    return filled


def _nearest_known(given: Floats, missing: Mask, step: Ints) -> tuple[Floats, Floats]:
    """For each missing pixel, the first known one along `step` and the steps to it: infinite past the edge."""
    places = np.argwhere(missing)
    values, distances = np.zeros((len(places), given.shape[2])), np.full(len(places), np.inf)
    seeking, steps = np.arange(len(places)), 0
    while len(seeking):
        steps += 1
        reached = places[seeking] + steps * step
        inside = ((reached >= 0) & (reached < missing.shape)).all(axis=1)
        seeking, reached = seeking[inside], reached[inside]
        found = ~missing[tuple(reached.T)]
        values[seeking[found]], distances[seeking[found]] = given[tuple(reached[found].T)], steps
        seeking = seeking[~found]
    return values, distances


def _scattered(given: Floats, missing: Mask, method: str) -> Floats:
    """SciPy's interpolation over the known pixels round the damage, and the nearest where that does not reach."""
    rim = cv2.dilate(missing.view(np.uint8), np.ones((3, 3), np.uint8)).view(bool) & ~missing
    known, wanted, filled = np.argwhere(rim), np.argwhere(missing), given.copy()
    filled[missing] = griddata(known, given[rim], wanted, "nearest")
    if method != "nearest":
        with suppress(QhullError):
            smooth = griddata(known, given[rim], wanted, method)
            filled[missing] = np.where(np.isnan(smooth), filled[missing], smooth)
    return filled


def _as_bytes(values: Array) -> Array:
    return np.clip(np.round(values), 0, 255).astype(np.uint8, order="C")
