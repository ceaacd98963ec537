"""Array types, and the few operations on polylines that every layer needs."""

import hashlib
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]
Mask: TypeAlias = NDArray[np.bool_]


def digest(*arrays: Array) -> str:
    """A name for content: equal arrays get equal digests."""
    hashed = hashlib.sha256()
    for array in arrays:
        hashed.update(repr(array.shape).encode() + array.tobytes())
    return hashed.hexdigest()[:32]


def closed(points: Floats) -> Floats:
    return np.concatenate([points, points[:1]])


def arc_length(points: Floats) -> Floats:
    """The distance along a polyline (n, 2) to each of its points."""
    steps = points[1:] - points[:-1]
    return np.concatenate([[0.0], np.cumsum(np.hypot(steps[:, 0], steps[:, 1]))])


def interpolate(wanted: Floats, known: Array, columns: Floats) -> Floats:
    """`numpy.interp` for every column of (n, k)."""
    return np.stack([np.interp(wanted, known, column) for column in columns.T], axis=1)


def resample_loops(loops: Sequence[Floats] | Floats, count: int) -> Floats:
    """(loops, count, 2): points at equal distances round each closed polyline, from its first point.

    The loops are strung into one line, so that a single interpolation serves them all.
    """
    chain = np.concatenate([part for loop in loops for part in (loop, loop[:1])], dtype=float)
    places = np.ascontiguousarray(chain).view(complex)[:, 0]
    along = np.concatenate([[0.0], np.cumsum(np.abs(np.diff(places)))])
    sizes = np.array([len(loop) for loop in loops])
    ends = np.cumsum(sizes + 1) - 1
    wanted = np.linspace(along[ends - sizes], along[ends], count, endpoint=False, axis=1)
    return np.interp(wanted, along, places)[..., None].view(float)


def lifted(values: Floats, stroke: Ints) -> Floats:
    """With a row of NaN, at which a chart lifts its pen, after each stroke."""
    return np.insert(values.astype(float), [*np.flatnonzero(np.diff(stroke)) + 1, len(stroke)], np.nan, axis=0)


def circle(turns: Floats) -> Floats:
    """Points (n, 2) on the unit circle."""
    return np.stack([np.cos(2 * np.pi * turns), np.sin(2 * np.pi * turns)], axis=1)


def rotation(angle: float) -> Floats:
    """With y down, `points @ rotation(angle)` turns clockwise on the screen by `angle` radians."""
    return np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])


def squared_distances(a: Floats, b: Floats) -> Floats:
    """As one matrix product, without the checks that would dominate scikit-learn's version in a search loop."""
    origin = b.mean(axis=0)
    a, b = a - origin, b - origin
    squared = (-2 * a) @ b.T
    squared += (a * a).sum(axis=1)[:, None]
    squared += (b * b).sum(axis=1)
    return np.maximum(squared, 0, out=squared)


def in_unit_range(points: Floats) -> Floats:
    return (points - points.min(axis=0)) / (np.ptp(points, axis=0) + 1e-300)


def levelling(points: Floats, share: float) -> Floats:
    """The rotation that undoes a share of some points' tilt. The rounder they lie, the less it turns them."""
    centred = points - points.mean(axis=0)
    (across, together), (_, down) = centred.T @ centred
    elongation = np.hypot(across - down, 2 * together)
    return rotation(-2 * share * together / (across + down + elongation + 1e-300))
