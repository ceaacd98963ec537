"""Ellipses, triangles, quadrilaterals and pentagons, filled or sketched."""

import numpy as np
from numpy.random import Generator
from scipy.ndimage import gaussian_filter1d

from dashcore.base.arrays import Floats, arc_length, circle, closed, interpolate, rotation
from dashcore.generated.hand import drift
from dashcore.imaging.drawing import fill_polygon
from dashcore.imaging.polygons import moments
from dashcore.samples.ink import Ink
from dashcore.samples.shape import Shape

CORNERS = {"ellipse": 0, "triangle": 3, "quadrilateral": 4, "pentagon": 5}
_LEAST_TURN = np.radians(25)
_SHORTEST_SIDE = 0.25


def figure(rng: Generator, kind: str, most_stretch: float = 2.0, irregularity: float = 1.0) -> Floats:
    """The corners of a convex figure, stretched, sheared and turned, within 1 of the origin."""
    corners = _polygon(rng, CORNERS[kind], irregularity) if CORNERS[kind] else circle(np.arange(90) / 90)
    deformation = np.array([[most_stretch ** rng.uniform(), 0], [rng.uniform(-0.3, 0.3), 1]])
    corners = (corners - corners.mean(axis=0)) @ rotation(rng.uniform(0, 2 * np.pi)) @ deformation
    return corners @ rotation(rng.uniform(0, 2 * np.pi)) / np.linalg.norm(corners, axis=1).max()


def neat(rng: Generator, kind: str) -> Floats:
    """As a drawing program makes it: regular and upright, and half the time stretched along an axis."""
    count = CORNERS[kind] or 90
    corners = circle((np.arange(count) + rng.choice([0.5, 0.5, 0])) / count + 0.25)
    return corners * (rng.permutation([1, rng.uniform(0.3, 1)]) if rng.uniform() < 0.5 else 1)


def filled(rng: Generator, kind: str, side: int = 64, name: str = "") -> Shape:
    radius = rng.uniform(0.3, 0.47) * side
    centre = rng.uniform(radius, side - 1 - radius, 2)
    return Shape(fill_polygon(figure(rng, kind) * radius + centre, side), name)


def sketch(rng: Generator, kind: str, name: str = "", most_stretch: float = 2.0, haste: float = 0.35) -> Ink:
    """An unsteady line round the figure.

    As `haste` goes from 0 to 1, sides bow, corners get blunt or overshot, and the ends of the line miss each other.
    """
    corners = figure(rng, kind, most_stretch, irregularity=rng.uniform(0, 0.8))
    # Faults are made where the figure is as wide as it is long, so that a slim figure stays recognisable.
    variances, axes = np.linalg.eigh(moments(corners).covariance)
    unfold = axes / np.sqrt(variances)
    strokes = _sides(rng, corners @ unfold, haste) if CORNERS[kind] else [_loop(rng, haste)]
    lengths = [len(stroke) for stroke in strokes]
    x, y = (150 + 130 * np.concatenate(strokes) @ np.linalg.inv(unfold)).T
    return Ink(x, y, np.repeat(np.arange(len(strokes)), lengths), t=np.arange(len(x)) / 80, name=name)


def _loop(rng: Generator, haste: float) -> Floats:
    """A little like an egg or a capsule, with ends that may spiral past each other."""
    progress = np.linspace(0, 1, 120)
    turns = progress * (1 + haste * rng.uniform(-0.06, 0.25))
    pose = rng.integers(4) / 4 + rng.normal(0, 0.04)
    egg, capsule = haste * rng.normal(0, 0.06), haste * rng.normal(-0.02, 0.025)
    start = rng.uniform()
    radius = 1 + egg * np.cos(6 * np.pi * (start + turns - pose)) + capsule * np.cos(8 * np.pi * (start + turns))
    radius += haste * (rng.normal(-0.05, 0.2) * progress**10 + rng.normal(-0.05, 0.2) * (1 - progress) ** 10)
    return 2 * radius[:, None] * circle(start + turns) + 0.09 * haste * drift(
        rng, progress * rng.uniform(0.7, 1.4), waves=6
    )


def _sides(rng: Generator, corners: Floats, haste: float) -> list[Floats]:
    """In one stroke with blunt corners, or in a stroke a side."""
    loop = _bowed(rng, corners, haste)
    along = arc_length(loop) / arc_length(loop)[-1]
    if rng.uniform() < 0.7:
        progress = np.linspace(0, 1 + haste * rng.uniform(-0.05, 0.04), 120)
        points = interpolate(progress % 1, along, loop)
        points = gaussian_filter1d(points, 0.3 + 2.2 * haste * rng.uniform(), axis=0, mode="nearest")
        return [points + 0.1 * haste * drift(rng, progress * rng.uniform(0.7, 1.4), waves=6)]
    sides = np.split(loop, len(corners))
    slide = np.linspace([-1, 0], [0, 1], len(sides[0]))
    return [side + np.outer(slide @ (haste * rng.normal(0.03, 0.07, 2)), side[-1] - side[0]) for side in sides]


def _bowed(rng: Generator, corners: Floats, haste: float) -> Floats:
    along = np.linspace(0, 1, 12)[:, None, None]
    sides = np.diff(closed(corners), axis=0)
    bows = haste * (rng.normal(0.01, 0.04) + rng.laplace(0, 0.04, (len(sides), 1))) * sides[:, ::-1] * [1, -1]
    return (corners + along * sides + 4 * along * (1 - along) * bows).swapaxes(0, 1).reshape(-1, 2)


def _polygon(rng: Generator, count: int, irregularity: float) -> Floats:
    """Corners at random angles and distances, drawn again until a viewer could count them."""
    while True:
        corners = circle((np.arange(count) + irregularity * rng.uniform(-0.3, 0.3, count)) / count)
        corners *= 1 - irregularity * rng.uniform(0, 0.25, (count, 1))
        sides = np.diff(closed(corners), axis=0) @ [1, 1j]
        turns = np.angle(np.roll(sides, -1) / sides)
        if turns.min() > _LEAST_TURN and np.abs(sides).min() > _SHORTEST_SIDE * np.abs(sides).max():
            return corners
