"""Measures of closed polygons (n, 2). `moments` and what builds on it also take stacks of them, (shapes, n, 2)."""

from typing import NamedTuple

import cv2
import numpy as np

from dashcore.base.arrays import Floats

_NEARLY = 0.94


class Moments(NamedTuple):
    area: Floats
    centroid: Floats
    covariance: Floats


def moments(polygon: Floats) -> Moments:
    """Of the enclosed area, summed over the triangles from the mean corner to each side."""
    origin = polygon.mean(axis=-2, keepdims=True)
    start = polygon - origin
    end = np.roll(start, -1, axis=-2)
    triangles = (start[..., :1] * end[..., 1:] - start[..., 1:] * end[..., :1]) / 2
    area = triangles.sum(axis=-2, keepdims=True)
    shares = triangles / np.where(np.abs(area) > 1e-9, area, np.inf)
    both = start + end
    centroid = shares.swapaxes(-1, -2) @ both / 3
    second = sum((shares * corner).swapaxes(-1, -2) @ corner for corner in (start, end, both)) / 12
    return Moments(
        np.abs(area)[..., 0, 0], (origin + centroid)[..., 0, :], second - centroid.swapaxes(-1, -2) * centroid
    )


def straightened(polygon: Floats) -> Floats:
    """Centred, and stretched to unit variance in every direction.

    This undoes any stretch or shear up to a rotation: every ellipse becomes a circle of radius 2, and every
    triangle an equilateral one.
    """
    centred, variances, axes = _principal_axes(polygon)
    return centred @ (axes / np.sqrt(variances) @ axes.swapaxes(-1, -2))


def along_axes(polygon: Floats) -> Floats:
    """Centred, turned so that it is longest along y, and with half of its elongation undone."""
    centred, variances, axes = _principal_axes(polygon)
    return centred @ (axes / variances**0.25)


def _principal_axes(polygon: Floats) -> tuple[Floats, Floats, Floats]:
    _, centroid, covariance = moments(polygon)
    variances, axes = np.linalg.eigh(covariance)
    axes[..., 0] *= np.sign(np.linalg.det(axes))[..., None]
    floor = 1e-5 * variances[..., 1:] + 1e-9
    return polygon - centroid[..., None, :], np.maximum(variances, floor)[..., None, :], axes


def without_staircase(border_pixels: Floats) -> Floats:
    """Smoothed over about a pixel, so that a slanted edge is no longer than an upright one."""
    sigma = min(1.2, len(border_pixels) / 40)
    wrapped = cv2.copyMakeBorder(border_pixels, 4, 4, 0, 0, cv2.BORDER_WRAP)
    return cv2.GaussianBlur(wrapped, (1, 9), 0, sigmaY=sigma)[4:-4]


def far_points(reach: Floats) -> list[tuple[int, float]]:
    """Where a closed outline lies farthest from its centre, given that distance at each of its points.

    A symmetric shape has several such places, and a pixel would decide between them. So all come, the farthest
    first, with weights that sum to 1 and fade as a place falls behind.
    """
    lead = np.roll(reach / reach.max() - _NEARLY, -(first := int(reach.argmin()))).clip(0) / (1 - _NEARLY)
    if lead[0] > 0:
        return [(int(reach.argmax()), 1.0)]
    runs = np.flatnonzero(np.diff(lead > 0, prepend=False, append=False)).reshape(-1, 2)
    peaks = np.array([lead[start:stop].max() for start, stop in runs])
    places = [round(np.average(np.arange(start, stop), weights=lead[start:stop] ** 2)) for start, stop in runs]
    weights = (2 * peaks).clip(0, 1)
    return [((places[n] + first) % len(reach), weights[n] / weights.sum()) for n in np.argsort(-peaks, kind="stable")]
