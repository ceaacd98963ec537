"""Ellipses, triangles, quadrilaterals and pentagons, filled or sketched."""

import numpy as np
from numpy.random import Generator
from scipy.ndimage import gaussian_filter1d

from dashcore.arrays import Floats, arc_length, closed, interpolate, rotation
from dashcore.imaging.drawing import fill_polygon
from dashcore.imaging.polygons import moments
from dashcore.ink import Ink
from dashcore.samples.hand import drift
from dashcore.shape import Shape

CORNERS = {"ellipse": 0, "triangle": 3, "quadrilateral": 4, "pentagon": 5}
_LEAST_TURN = np.radians(25)
_SHORTEST_SIDE = 0.25


def figure(rng: Generator, kind: str, most_stretch: float = 2.0, irregularity: float = 1.0) -> Floats:
    """The corners of a convex figure, stretched, sheared and turned, within 1 of the origin."""
    corners = _polygon(rng, CORNERS[kind], irregularity) if CORNERS[kind] else _circle(np.arange(90) / 90)
    deformation = np.array([[most_stretch ** rng.uniform(), 0], [rng.uniform(-0.3, 0.3), 1]])
    corners = (corners - corners.mean(axis=0)) @ rotation(rng.uniform(0, 2 * np.pi)) @ deformation
    return corners @ rotation(rng.uniform(0, 2 * np.pi)) / np.linalg.norm(corners, axis=1).max()


def filled(rng: Generator, kind: str, side: int = 64, name: str = "") -> Shape:
    radius = rng.uniform(0.3, 0.47) * side
    centre = rng.uniform(radius, side - 1 - radius, 2)
    return Shape(fill_polygon(figure(rng, kind) * radius + centre, side), name)


def sketch(rng: Generator, kind: str, name: str = "", most_stretch: float = 2.0, haste: float = 0.35) -> Ink:
    """One unsteady stroke round the figure that stops short of its start or runs past it.

    As `haste` goes from 0 to 1 the sides bow, the corners get blunt and the line wanders.
    """
    corners = figure(rng, kind, most_stretch, irregularity=rng.uniform(0, 0.8))
    # Faults are made where the figure is as wide as it is long, so that a slim figure stays recognisable.
    variances, axes = np.linalg.eigh(moments(corners).covariance)
    unfold = axes / np.sqrt(variances)
    loop = _bowed(rng, corners @ unfold, haste) if CORNERS[kind] else closed(corners @ unfold)
    progress = np.linspace(0, 1 + haste * rng.uniform(-0.06, 0.08), 120)
    start = 0 if CORNERS[kind] and rng.uniform() < 0.8 else rng.uniform()
    points = interpolate((start + progress) % 1, arc_length(loop) / arc_length(loop)[-1], loop)
    points = gaussian_filter1d(points, 0.3 + 2.5 * haste * rng.uniform(), axis=0, mode="nearest")
    unsteadiness = haste * (0.09 if CORNERS[kind] else 0.22)
    points += unsteadiness * drift(rng, progress * rng.uniform(0.7, 1.4), waves=6)
    x, y = (150 + 130 * points @ np.linalg.inv(unfold)).T
    return Ink(x, y, t=1.5 * progress, name=name)


def _bowed(rng: Generator, corners: Floats, haste: float) -> Floats:
    along = np.linspace(0, 1, 12)[:, None, None]
    sides = np.diff(closed(corners), axis=0)
    bows = haste * (rng.normal(0, 0.035) + rng.normal(0, 0.04, (len(sides), 1))) * sides[:, ::-1] * [1, -1]
    return (corners + along * sides + 4 * along * (1 - along) * bows).swapaxes(0, 1).reshape(-1, 2)


def _circle(turns: Floats) -> Floats:
    return np.stack([np.cos(2 * np.pi * turns), np.sin(2 * np.pi * turns)], axis=1)


def _polygon(rng: Generator, count: int, irregularity: float) -> Floats:
    """Corners at random angles and distances, drawn again until a viewer could count them."""
    while True:
        corners = _circle((np.arange(count) + irregularity * rng.uniform(-0.3, 0.3, count)) / count)
        corners *= 1 - irregularity * rng.uniform(0, 0.25, (count, 1))
        sides = np.diff(closed(corners), axis=0) @ [1, 1j]
        turns = np.angle(np.roll(sides, -1) / sides)
        if turns.min() > _LEAST_TURN and np.abs(sides).min() > _SHORTEST_SIDE * np.abs(sides).max():
            return corners
