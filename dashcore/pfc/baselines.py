"""The usual interpolations, to set PFC against."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
import pandas as pd
from scipy.interpolate import CubicSpline, PchipInterpolator

from dashcore.base.arrays import Array, Floats, Ints, interpolate
from dashcore.base.progress import Progress, silent
from dashcore.pfc.contest import Contest
from dashcore.pfc.fitting import point_errors, reconstruct, rms_error
from dashcore.samples.ink import Ink

Interpolation: TypeAlias = Callable[[Array, Floats, Array], Floats]
"""From rising places, their values (n, k), and the places wanted."""

BASELINES: dict[str, Interpolation] = {
    "Straight lines": lambda known, values, wanted: interpolate(wanted, known, values),
    "Cubic spline": lambda known, values, wanted: CubicSpline(known, values, bc_type="natural")(wanted),
    "PCHIP": lambda known, values, wanted: PchipInterpolator(known, values)(wanted),
}
HOW_COMPARED = (
    "Position only. Each baseline adds its nodes where its own error is largest, and stores 3 numbers for a node. "
    "PFC also stores a γ and an h for x and for y in each segment, so it is fairer to compare at equal stored numbers."
)


def stroke_ends(ink: Ink) -> Ints:
    return np.unique([(stroke.start, stroke.stop - 1) for stroke in ink.strokes])


def by_stroke(method: Interpolation, ink: Ink, kept: Ints, clock: Array) -> Floats:
    """Every point's position from the `kept` ones. Where both ends of a stroke are kept, nothing else bears on it."""
    points = ink.points
    lifts = np.flatnonzero((np.diff(kept) == 1) & (np.diff(ink.stroke[kept]) > 0)) + 1
    rebuilt = points.copy()
    for run in np.split(kept, lifts):
        if len(run) <= run[-1] - run[0]:
            rebuilt[run[0] : run[-1] + 1] = method(clock[run], points[run], clock[run[0] : run[-1] + 1])
    return rebuilt


def greedy_errors(method: Interpolation, ink: Ink, counts: Ints) -> Floats:
    """The error at each of some rising counts of nodes, which are added where the error is largest."""
    clock, ends, nodes, errors = np.arange(len(ink)), stroke_ends(ink), np.empty(0, int), []
    for count in np.minimum(counts, len(ink)):
        required = ends if len(ends) <= count else ends[[0, -1]]
        nodes = nodes if np.isin(required, nodes).all() else required
        while len(nodes) < count:
            misses = point_errors(ink, by_stroke(method, ink, nodes, clock))
            misses[nodes] = -1
            # In a long recording the worst points of many segments are added at once.
            worst = np.lexsort((misses, np.searchsorted(nodes, clock)))[nodes[1:]]
            worst = worst[misses[worst] >= 0]
            nodes = np.union1d(
                nodes, worst[np.argsort(-misses[worst])[: min(count - len(nodes), 1 + len(nodes) // 20)]]
            )
        errors.append(rms_error(ink, by_stroke(method, ink, nodes, clock)))
    return np.array(errors)


def against_baselines(ink: Ink, counts: Ints, progress: Progress = silent) -> pd.DataFrame:
    """For PFC at each count of nodes, each baseline's error with as many nodes, and with as many stored numbers."""
    position = Ink(ink.x, ink.y, ink.stroke)
    curves = []
    for number, count in enumerate(counts):
        progress(0.5 * number / len(counts), "Fitting PFC at several sizes")
        curves.append(reconstruct(position, int(count)))
    nodes = np.array([len(curve.nodes) for curve in curves])
    numbers = np.array([curve.stored_numbers for curve in curves])
    errors = [100 * rms_error(ink, curve.ink.points) for curve in curves]
    sizes = {"Nodes": nodes, "Stored numbers": numbers}
    tables = [pd.DataFrame({"Method": "PFC", **sizes, "At equal nodes %": errors, "At equal numbers %": errors})]
    for number, (name, method) in enumerate(BASELINES.items()):
        progress(0.5 + 0.5 * number / len(BASELINES), name)
        wanted, places = np.unique(np.concatenate([nodes, (numbers - len(ink.strokes)) // 3]), return_inverse=True)
        by_nodes, by_numbers = 100 * greedy_errors(method, ink, wanted)[places].reshape(2, -1)
        tables.append(
            pd.DataFrame({"Method": name, **sizes, "At equal nodes %": by_nodes, "At equal numbers %": by_numbers})
        )
    return pd.concat(tables, ignore_index=True)


def around_size(ink: Ink, nodes: int, progress: Progress = silent) -> tuple[pd.DataFrame, Contest, Contest]:
    """`against_baselines` over a range of sizes, and how it ends at `nodes`: with equal nodes, and equal numbers."""
    counts = np.union1d(np.geomspace(max(2, len(ink) // 25), max(2, len(ink) // 3), 7).astype(int), [nodes])
    table = against_baselines(ink, counts, progress)
    here = table.groupby("Method").nth(int(np.searchsorted(counts, nodes))).set_index("Method")
    return table, Contest.of(here["At equal nodes %"]), Contest.of(here["At equal numbers %"])
