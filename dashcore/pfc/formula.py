"""The PFC formula, in any number of dimensions."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from dashcore.base.arrays import Array, Floats, Ints
from dashcore.base.errors import InputError
from dashcore.pfc.combinations import combine
from dashcore.pfc.functions import LINEAR, ModellingFunction

Form = Literal["product", "mean"]

NAMED_FORMS: dict[str, tuple[ModellingFunction, Form]] = {
    "bilinear": (LINEAR, "mean"),
    "bi-quadratic": (ModellingFunction("power", 2), "mean"),
    "bi-cubic": (ModellingFunction("power", 3), "mean"),
}


def blend(first: ArrayLike, second: ArrayLike, gamma: Floats, h: ArrayLike = 0.0) -> Floats:
    """y = γ·y₁ + (1 − γ)·y₂ + γ(1 − γ)·h. So γ = 1 is the first node, and γ = 0 the second."""
    return gamma * np.asarray(first) + (1 - gamma) * np.asarray(second) + gamma * (1 - gamma) * np.asarray(h)


def locate(nodes: Array, places: Array) -> tuple[Ints, Floats]:
    """Each place's segment among rising nodes, and its α there. The first and last segments carry on past the ends."""
    segment = np.clip(np.searchsorted(nodes, places, "right") - 1, 0, len(nodes) - 2)
    return segment, (nodes[segment + 1] - places) / np.diff(nodes)[segment]


def join_axes(gammas: Sequence[Floats], form: Form) -> Floats:
    if form not in ("product", "mean"):
        raise InputError(f"The form must be “product” or “mean”, not “{form}”.")
    stacked = np.array(np.broadcast_arrays(*gammas))
    return stacked.prod(axis=0) if form == "product" else stacked.mean(axis=0)


def between(
    first: ArrayLike,
    second: ArrayLike,
    known: ArrayLike,
    functions: ModellingFunction | Sequence[ModellingFunction] = LINEAR,
    form: Form = "product",
    h: float = 0.0,
) -> Floats:
    """The last coordinate of points (n, N − 1) between or beyond two nodes of N coordinates each.

    An axis on which the nodes agree says nothing about the position, and is left out.

    Parameters
    ----------
    first, second : array, (N,)
    known : array, (n, N − 1)
    functions : ModellingFunction, or one for each known axis
    form : {"product", "mean"}
        How the axes' γ are joined.
    h : float
        The bend, or nodes combination.

    Returns
    -------
    array, (n,)

    Raises
    ------
    InputError
        If the sizes disagree, a value is not finite, or the nodes are at the same place.

    Examples
    --------
    >>> between([0, 0, 2], [2, 2, 10], [[1, 1]], *NAMED_FORMS["bi-quadratic"]).tolist()
    [8.0]
    """
    (*start, y_first), (*end, y_second), points = _finite(first), _finite(second), np.atleast_2d(_finite(known))
    each = [functions] * len(start) if isinstance(functions, ModellingFunction) else functions
    if not len(start) == len(end) == len(each) == points.shape[1]:
        raise InputError("Both nodes need one coordinate more than the points, and each known axis needs a function.")
    gammas = [f((c - b) / (a - b)) for f, a, b, c in zip(each, start, end, points.T, strict=True) if a != b]
    if not gammas:
        raise InputError("The two nodes are at the same place, so nothing lies between them. Move one.")
    return blend(y_first, y_second, join_axes(gammas, form), h)


def through(nodes: ArrayLike, x: ArrayLike, function: ModellingFunction = LINEAR, combination: str = "zero") -> Floats:
    """y at each x, on the curve through some nodes. Beyond the ends, the first and last segments carry on.

    Parameters
    ----------
    nodes : array, (m, 2)
        In any order.
    x : array, (n,)
    function : ModellingFunction
    combination : str
        How h follows from the nodes: a key of `dashcore.pfc.combinations.COMBINATIONS`.

    Returns
    -------
    array, (n,)

    Raises
    ------
    InputError
        If there are fewer than two nodes, two share an x, or γ is not defined so far beyond them.

    Examples
    --------
    >>> through([[0, 0], [2, 4], [3, 0]], [1, 2.5, 4]).tolist()
    [2.0, 2.0, -4.0]
    """
    xs, ys = ordered_nodes(nodes).T
    segment, alpha = locate(xs, _finite(x))
    gamma = function(alpha)
    with np.errstate(over="ignore", invalid="ignore"):
        values = blend(ys[segment], ys[segment + 1], gamma, combine(combination, xs, ys)[segment])
    if not np.isfinite(values).all():
        raise InputError("The curve grows too large to compute here. Stay nearer to the nodes.")
    return values


def ordered_nodes(nodes: ArrayLike) -> Floats:
    """By x, with a node that is given twice kept once."""
    given = _finite(nodes)
    if given.ndim != 2 or given.shape[1] != 2 or len(distinct := np.unique(given, axis=0)) < 2:
        raise InputError("At least two different nodes are needed, each with an x and a y.")
    if len(repeated := distinct[1:, 0][np.diff(distinct[:, 0]) == 0]):
        raise InputError(f"Two nodes have x = {repeated[0]:g} and different y. Move or remove one of them.")
    return distinct


def _finite(values: ArrayLike) -> Floats:
    array = np.asarray(values, dtype=float)
    if not np.isfinite(array).all():
        raise InputError("Every coordinate must be a number. Fill in or remove the ones that are missing.")
    return array
