"""Measures of closed polygons (n, 2)."""

from typing import NamedTuple

import cv2
import numpy as np
from scipy.ndimage import gaussian_filter1d

from dashcore.arrays import Floats, rotation


class Moments(NamedTuple):
    area: float
    centroid: Floats
    covariance: Floats


def moments(polygon: Floats) -> Moments:
    m = cv2.moments(polygon.astype(np.float32))
    area = max(m["m00"], 1e-9)
    covariance = np.array([[m["mu20"], m["mu11"]], [m["mu11"], m["mu02"]]]) / area
    return Moments(area, np.array([m["m10"], m["m01"]]) / area, covariance)


def straightened(polygon: Floats) -> Floats:
    """Centred, and stretched to unit variance in every direction.

    This undoes any stretch or shear up to a rotation: every ellipse becomes a circle of radius 2, and every
    triangle an equilateral one.
    """
    centred, variances, axes = _principal_axes(polygon)
    return centred @ (axes / np.sqrt(variances)) @ axes.T


def along_axes(polygon: Floats) -> Floats:
    """Centred, turned so that it is longest along y, and with half of its elongation undone."""
    centred, variances, axes = _principal_axes(polygon)
    return centred @ (axes / variances**0.25)


def _principal_axes(polygon: Floats) -> tuple[Floats, Floats, Floats]:
    _, centroid, ((across, together), (_, down)) = moments(polygon)
    mean, gap = (across + down) / 2, np.hypot((across - down) / 2, together)
    axes = rotation(np.arctan2(2 * together, across - down) / 2 - np.pi / 2).T
    return polygon - centroid, np.maximum([mean - gap, mean + gap], 1e-2), axes


def without_staircase(border_pixels: Floats) -> Floats:
    """Smoothed over about a pixel, so that a slanted edge is no longer than an upright one."""
    return gaussian_filter1d(border_pixels, min(1.2, len(border_pixels) / 40), axis=0, mode="wrap")
