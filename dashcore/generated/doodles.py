"""Drawings that are no ellipse, triangle, quadrilateral or pentagon. They teach a model to answer "unknown"."""

import numpy as np
from numpy.random import Generator

from dashcore.base.arrays import Floats, circle, closed, resample_loops, rotation
from dashcore.generated.geometric import CORNERS, figure
from dashcore.generated.hand import bend, curve_through, drift
from dashcore.samples.ink import Ink

_TURNS = np.linspace(0, 1, 80)


def _scribble(rng: Generator) -> list[Floats]:
    knots = rng.uniform(-1, 1, (rng.integers(3, 9), 2))
    return [curve_through(knots) if rng.uniform() < 0.6 else knots]


def _lines(rng: Generator) -> list[Floats]:
    return [rng.uniform(-1, 1, (2, 2)) for _ in range(rng.integers(1, 5))]


def _arc(rng: Generator) -> list[Floats]:
    return [circle(_TURNS * rng.uniform(0.25, 0.72))]


def _blob(rng: Generator) -> list[Floats]:
    lobes = rng.uniform(0.2, 0.45) * np.cos(2 * np.pi * rng.integers(2, 7) * _TURNS)[:, None]
    return [circle(_TURNS) * (1 + lobes + 0.1 * drift(rng, _TURNS, 1))]


def _star(rng: Generator) -> list[Floats]:
    count = 2 * rng.integers(4, 8)
    return [closed(circle(np.arange(count) / count) * np.resize([1, rng.uniform(0.25, 0.55)], count)[:, None])]


def _dented(rng: Generator) -> list[Floats]:
    """Hearts, crescents, arrowheads and the like."""
    loop = closed(resample_loops([figure(rng, rng.choice(["ellipse", "ellipse", *CORNERS]), 1.2)], 79)[0])
    apart = np.abs((_TURNS - rng.uniform() + 0.5) % 1 - 0.5)[:, None]
    dent = np.clip(1 - (apart / rng.uniform(0.08, 0.3)) ** rng.choice([0.7, 2]), 0, 1)
    return [loop - dent * loop[apart.argmin()] * rng.uniform(0.5, 1.3)]


def _rainbow(rng: Generator) -> list[Floats]:
    arch = circle(_TURNS * rng.uniform(0.42, 0.6))
    return [closed(np.concatenate([arch, arch[::-1] * rng.uniform(0.35, 0.65)]))]


def _crossed(rng: Generator) -> list[Floats]:
    """A figure with lines inside, as in a drawing of a solid."""
    outline = resample_loops([figure(rng, rng.choice(list(CORNERS)))], 60)[0]
    middle = rng.uniform(-0.25, 0.25, 2)
    ends = outline[(rng.integers(60) + np.arange(3) * 20 + rng.integers(-5, 6, 3)) % 60]
    return [closed(outline), *(np.stack([middle, end]) for end in ends[: rng.integers(2, 4)])]


def _many_sided(rng: Generator) -> list[Floats]:
    count = rng.choice([6, 6, 6, 7])
    corners = circle((np.arange(count) + rng.uniform(-0.1, 0.1, count)) / count)
    return [closed(resample_loops([corners], 120)[0])]


def _solid(rng: Generator) -> list[Floats]:
    """A box or a can."""
    if rng.uniform() < 0.5:
        face, depth = (
            closed(np.array([[-1.0, -1], [1, -1], [1, 1], [-1, 1]])) * 0.7,
            rng.uniform(0.25, 0.6) * np.array([1, -1]),
        )
        return [face, face[:3] + depth, *(np.stack([corner, corner + depth]) for corner in face[:3])]
    rim, height = circle(_TURNS) * [0.7, rng.uniform(0.15, 0.3)], np.array([0, rng.uniform(0.5, 0.9)])
    return [rim - height, np.concatenate([rim[:1] - height, rim[:40] + height, rim[39:40] - height])]


def _pair(rng: Generator) -> list[Floats]:
    first, second = (closed(figure(rng, rng.choice(list(CORNERS)))) for _ in range(2))
    return [first, second * rng.uniform(0.3, 1) + circle(rng.uniform(size=1)) * rng.uniform(0.5, 1.7)]


KINDS = (
    _scribble,
    _lines,
    _arc,
    _blob,
    _star,
    _dented,
    _dented,
    _rainbow,
    _crossed,
    _solid,
    _pair,
    _many_sided,
    _many_sided,
)
NO_FIGURES = (_rainbow, _crossed, _solid, _pair)
"""Those that are no star, heart or hexagon either."""


def doodle(rng: Generator, number: int) -> Ink:
    strokes = KINDS[number % len(KINDS)](rng)
    pose = np.diag([1, rng.uniform(0.6, 1)]) @ rotation(rng.uniform(0, 2 * np.pi))
    points = bend(rng, np.concatenate(strokes) @ pose, 0.04)
    return Ink(points[:, 0], points[:, 1], np.repeat(np.arange(len(strokes)), [len(stroke) for stroke in strokes]))
