"""A labelled set at a glance: its features as tables, and as a flat map. Nothing here is a score."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.spatial.distance import pdist
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

from dashcore.base.arrays import Array, Floats
from dashcore.base.progress import Progress
from dashcore.features import Descriptor
from dashcore.generated.catalogue import single_samples
from dashcore.recognition.recipes import Recipe
from dashcore.samples.shape import Shape, as_shape

_GRID = 90


class FlatMap(NamedTuple):
    """The first two principal components. The labels play no part, so classes that look apart are apart."""

    points: Floats
    shares: Floats
    """Of the variance, along each axis."""


class Regions(NamedTuple):
    map: FlatMap
    x: Floats
    y: Floats
    answers: Array
    """The class at each place of the grid, (y, x)."""


class Survey(NamedTuple):
    table: Floats
    map: FlatMap
    statistics: pd.DataFrame
    most_telling: int
    """The feature that tells the classes apart best."""
    share_by_class: float
    """Of the variance of all the features, as they are scaled for the map."""


def survey(descriptor: Descriptor, shapes: Sequence[Shape], labels: Sequence[str], progress: Progress) -> Survey:
    table = descriptor.table(shapes, progress)
    statistics = feature_statistics(descriptor, table, labels)
    shares, spreads = statistics["Explained by class %"] / 100, statistics["Standard deviation"].fillna(0)
    weights = (spreads > 1e-9 if descriptor.mixed_units else spreads**2) + 1e-300
    overall = float(np.average(shares, weights=weights))
    return Survey(table, flat_map(descriptor, table), statistics, int(shares.argmax()), overall)


def feature_frame(
    shapes: Sequence[Shape], descriptor: Descriptor, table: Floats, labels: Sequence[str] | None = None
) -> pd.DataFrame:
    known = {"File": [shape.name for shape in shapes]} | ({} if labels is None else {"Class": list(labels)})
    return pd.concat([pd.DataFrame(known), pd.DataFrame(table, columns=descriptor.names)], axis=1)


def feature_statistics(descriptor: Descriptor, table: Floats, labels: Sequence[str]) -> pd.DataFrame:
    """Each feature's range, and the share of its variance that lies between the classes."""
    frame = pd.DataFrame(table, columns=descriptor.names)
    between = frame.groupby(np.asarray(labels)).transform("mean").var() / frame.var().where(frame.var() > 1e-18)
    columns = {"Least": frame.min(), "Greatest": frame.max(), "Mean": frame.mean(), "Standard deviation": frame.std()}
    return (
        pd.DataFrame(columns | {"Explained by class %": 100 * between.fillna(0)}).rename_axis("Feature").reset_index()
    )


def relative_change(descriptor: Descriptor, before: Shape, after: Shape) -> float:
    """The distance between two shapes' features, over the median distance between two built-in samples."""
    scale, usual = _yardstick(descriptor)
    return float(pdist(descriptor.table([before, after]) / scale)[0] / usual)


@cache
def _yardstick(descriptor: Descriptor) -> tuple[Floats, float]:
    table = descriptor.table([as_shape(sample) for sample in single_samples().values()])
    scale = table.std(axis=0) + 1e-9 if descriptor.mixed_units else np.ones(table.shape[1])
    return scale, float(np.median(pdist(table / scale)))


def flat_map(descriptor: Descriptor, table: Floats) -> FlatMap:
    return principal_plane(StandardScaler(with_std=descriptor.mixed_units).fit_transform(table))


def principal_plane(table: Floats) -> FlatMap:
    if not np.ptp(table, axis=0).any():
        return FlatMap(np.zeros((len(table), 2)), np.zeros(2))
    analysis = PCA(2, random_state=0)
    return FlatMap(analysis.fit_transform(table), analysis.explained_variance_ratio_)


def decision_regions(recipe: Recipe, table: Floats, labels: Array) -> Regions:
    """What the same kind of classifier learns when it sees the flat map alone."""
    points, _ = plane = flat_map(recipe.descriptor, table)
    margin = 0.06 * np.ptp(points, axis=0) + 1e-6
    x, y = np.linspace(points.min(axis=0) - margin, points.max(axis=0) + margin, _GRID).T
    grid = np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2)
    return Regions(plane, x, y, recipe.fit(points, labels).predict(grid).reshape(_GRID, _GRID))
