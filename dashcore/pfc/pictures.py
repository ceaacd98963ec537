"""Pictures (rows, columns, channels) enlarged, or rebuilt from a grid of nodes."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np
from scipy.interpolate import make_interp_spline

from dashcore.base import limits
from dashcore.base.arrays import Array, Floats, Ints
from dashcore.base.errors import InputError
from dashcore.base.work import map_parallel
from dashcore.pfc.attempts import Attempts, at_depth_of
from dashcore.pfc.formula import Form, blend, join_axes, locate
from dashcore.pfc.functions import LINEAR, ModellingFunction

_RESAMPLERS = {"Bicubic": cv2.INTER_CUBIC, "Lanczos": cv2.INTER_LANCZOS4}
_TESTED_SIDE = 768
_SHARP, _SOFT = 0.5, 0.1
"""How far h follows the bend. Blurred neighbours need more than a parabola's 1/4, and distant nodes less."""


def enlarged(picture: Array, factor: float, function: ModellingFunction = LINEAR) -> Attempts:
    """With every pixel as a node."""
    picture = np.atleast_3d(picture)
    if not factor > 1 or min(picture.shape[:2]) < 2:
        raise InputError("The factor must be above 1, and the picture at least 2×2 pixels.")
    rows, columns = (round(side * factor) for side in picture.shape[:2])
    limits.check(rows * columns, limits.ENLARGED_PIXELS, "pixels when enlarged", "Choose a smaller factor.")
    nodes = [np.arange(side) for side in picture.shape[:2]]
    places = [
        ((np.arange(more) + 0.5) * len(n) / more - 0.5).clip(0, n[-1])
        for n, more in zip(nodes, (rows, columns), strict=True)
    ]
    rebuilt = {"PFC": _by_channel(picture, lambda plane: _surface(plane, nodes, places, function))}
    for name, method in _RESAMPLERS.items():
        rebuilt[name] = np.atleast_3d(cv2.resize(picture, (columns, rows), interpolation=method))
    return Attempts(picture, rebuilt)


def enlarging_trial(picture: Array, factor: int, function: ModellingFunction = LINEAR) -> Attempts:
    """The middle of the picture is first shrunk by the factor, so that the truth is known."""
    picture = np.atleast_3d(picture)
    sides = [min(side, _TESTED_SIDE) // factor * factor for side in picture.shape[:2]]
    if min(sides) < 2 * factor:
        raise InputError("The picture is too small to shrink for a test.")
    top, left = (np.subtract(picture.shape[:2], sides) // 2).tolist()
    truth = np.ascontiguousarray(picture[top : top + sides[0], left : left + sides[1]])
    small = cv2.resize(truth, (sides[1] // factor, sides[0] // factor), interpolation=cv2.INTER_AREA)
    return enlarged(small, factor, function)._replace(truth=truth)


def from_grid(picture: Array, step: int, function: ModellingFunction = LINEAR, form: Form = "mean") -> Attempts:
    """Keep every `step`th pixel of every `step`th row, and rebuild the rest by each method from the same nodes."""
    picture = np.ascontiguousarray(np.atleast_3d(picture))
    if step < 2 or min(picture.shape[:2]) < 3:
        raise InputError("Nodes must be at least 2 pixels apart, on a picture of at least 3×3 pixels.")
    limits.check(picture[..., 0].size, limits.ENLARGED_PIXELS, "pixels", "Use a smaller copy.")
    places = [np.arange(size) for size in picture.shape[:2]]
    rows, columns = nodes = [np.union1d(each[::step], each[-1:]) for each in places]
    methods: dict[str, Callable[[Floats], Floats]] = {
        "PFC": lambda plane: _surface(plane, nodes, places, function),
        "PFC, two corners": lambda plane: _two_corners(plane, rows, columns, function, form),
        "Bilinear": lambda plane: _spline(plane, rows, columns, 1),
        "Bicubic": lambda plane: _spline(plane, rows, columns, 3),
    }
    kept, hidden = _at(picture, rows, columns), np.ones(picture.shape[:2], bool)
    hidden[np.ix_(rows, columns)] = False
    blocks = _at(kept, *(locate(*pair)[0] for pair in zip(nodes, places, strict=True)))
    return Attempts(blocks, {name: _by_channel(kept, method) for name, method in methods.items()}, picture, hidden)


def _by_channel(picture: Array, method: Callable[[Floats], Floats]) -> Array:
    planes = [picture[..., channel].astype(np.float32) for channel in range(picture.shape[2])]
    return np.dstack(map_parallel(lambda plane: at_depth_of(picture, method(plane)), planes, shared=True))


def _at(picture: Array, rows: Ints, columns: Ints) -> Array:
    return picture.take(columns, axis=1).take(rows, axis=0)


def _surface(plane: Floats, nodes: Sequence[Ints], places: Sequence[Array], function: ModellingFunction) -> Floats:
    across = _along(np.ascontiguousarray(plane.T), nodes[1], places[1], function)
    return _along(np.ascontiguousarray(across.T), nodes[0], places[0], function)


def _along(values: Floats, nodes: Ints, places: Array, function: ModellingFunction) -> Floats:
    """Down the first axis. h comes from four nodes: it bends a segment as the slopes on either side of it bend."""
    spans = np.diff(nodes)[:, None].astype(np.float32)
    slopes = np.diff(values, axis=0) / spans
    padded = np.concatenate([slopes[:1], slopes, slopes[-1:]])
    h = (padded[:-2] - padded[2:]) * spans * np.float32(_SHARP if spans.max() == 1 else _SOFT)
    segment, alpha = locate(nodes, places)
    return blend(values[segment], values[segment + 1], function(alpha).astype(np.float32)[:, None], h[segment])


def _two_corners(plane: Floats, rows: Ints, columns: Ints, function: ModellingFunction, form: Form) -> Floats:
    """The paper's way: each cell lies between its top left and its bottom right node alone."""
    (row, down), (column, across) = (locate(each, np.arange(each[-1] + 1)) for each in (rows, columns))
    gamma = join_axes([function(down).astype(np.float32)[:, None], function(across).astype(np.float32)], form)
    return blend(_at(plane, row, column), _at(plane, row + 1, column + 1), gamma)


def _spline(values: Floats, rows: Ints, columns: Ints, degree: int) -> Floats:
    for axis, nodes in enumerate((rows, columns)):
        values = make_interp_spline(nodes, values, min(degree, len(nodes) - 1), axis=axis)(np.arange(nodes[-1] + 1))
    return values
