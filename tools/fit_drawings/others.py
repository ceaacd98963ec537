"""Generated drawings that are no figure and no character."""

from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from dashcore.base.arrays import Floats, circle, closed, rotation
from dashcore.generated import doodles
from dashcore.generated.figures import drawn_figure
from dashcore.generated.hand import bend, curve_through, drift
from dashcore.imaging.masks import outer_contours
from dashcore.imaging.polygons import without_staircase

SPECIES = 500
_BODIES = ("circle", "ellipse", "square", "rectangle", "rectangle", "trapezium", "triangle", "cloud", "crescent")
_DETAILS = ("circle", "circle", "square", "rectangle", "line", "line", "line", "triangle", "zigzag", "cross", "ellipse")


def _part(rng: Generator, names: tuple[str, ...], size: float, place: Floats | float = 0) -> list[Floats]:
    strokes = drawn_figure(rng, str(rng.choice(names)), rng.uniform(0.4, 1.3))
    scale = size / np.abs(np.concatenate(strokes)).max()
    return [stroke * scale + place for stroke in strokes]


def _with_details(rng: Generator) -> list[Floats]:
    strokes = _part(rng, _BODIES[:6], 1)
    reach = np.abs(np.concatenate(strokes)).max(axis=0)
    for _ in range(rng.integers(1, 7)):
        strokes += _part(rng, _DETAILS, rng.uniform(0.1, 0.6) * reach.min(), rng.uniform(-0.65, 0.65, 2) * reach)
    return strokes


def _striped(rng: Generator) -> list[Floats]:
    places, turn = np.linspace(-0.7, 0.7, rng.integers(2, 8)), rotation(rng.choice([0, np.pi / 2, rng.uniform(0, 3)]))
    stripes = [(np.array([[x, -0.6], [x, 0.6]]) + rng.normal(0, 0.05, (2, 2))) @ turn for x in places]
    return stripes + _part(rng, (*_BODIES[:5], "line"), 1)


def _with_limbs(rng: Generator) -> list[Floats]:
    strokes = _part(rng, (*_BODIES, "spiral", "line"), 1) if rng.uniform() < 0.8 else _lumpy(rng)
    rim = np.concatenate(strokes)
    for _ in range(rng.choice([1, 1, 2, 2, 3, 4, 6, 8])):
        root, size = rim[rng.integers(len(rim))], rng.uniform(0.3, 0.9)
        outward = root / (np.hypot(*root) + 0.1) + rng.normal(0, 0.3, 2)
        if rng.uniform() < 0.55:
            strokes.append(curve_through(root + size * (np.outer([0, 1, 2], outward) + rng.normal(0, 0.12, (3, 2)))))
        else:
            strokes += _part(rng, _BODIES, size, root + 0.7 * size * outward)
    return strokes + (_part(rng, _DETAILS, 0.2, rng.normal(0, 0.3, 2)) if rng.uniform() < 0.3 else [])


def _stacked(rng: Generator) -> list[Floats]:
    strokes: list[Floats] = []
    top = 0.0
    for _ in range(rng.integers(2, 4)):
        part = _part(rng, (*_BODIES[:6], "crescent", "line"), rng.uniform(0.4, 1))
        heights = np.concatenate(part)[:, 1]
        strokes += [stroke + np.array([0, top - heights.min()]) for stroke in part]
        top += float(np.ptp(heights))
    pose = rotation(rng.choice([0, 0, np.pi / 2, rng.uniform(0, 3)]))
    return [stroke @ pose for stroke in strokes]


def _lumpy(rng: Generator) -> list[Floats]:
    """An outline with a few long lobes, as a hand, a plant or an animal has."""
    turns = np.linspace(0, 1, 120)
    apart = (turns[:, None] - rng.uniform() - rng.uniform(0, rng.uniform(0.3, 1), rng.integers(2, 6)) + 0.5) % 1 - 0.5
    lobes = np.exp(-((apart / rng.uniform(0.02, 0.07, apart.shape[1])) ** 4)) * rng.uniform(0.8, 2.5, apart.shape[1])
    outline = circle(turns) * (1 + lobes.max(axis=1, keepdims=True) + 0.15 * drift(rng, turns, 1)) / 2.5
    return [bend(rng, outline, 0.25)[: rng.choice([120, 120, 100])] * [1, rng.uniform(0.6, 1.4)]]


def _rays(rng: Generator) -> list[Floats]:
    """A sun, a spider, a flower or a comb."""
    body, count, spread = (
        _part(rng, ("circle", "ellipse", "line"), rng.uniform(0.2, 0.7)),
        rng.integers(4, 12),
        rng.choice([1, 1, 0.4]),
    )
    ways = circle(rng.uniform() + spread * np.arange(count) / count + rng.normal(0, 0.015, count))
    reach, is_petal = np.abs(np.concatenate(body)).max(axis=0), rng.uniform() < 0.35
    ray = (
        circle(np.linspace(-0.5, 0.5, 16)) * [0.5, 0.17] + [0.5, 0]
        if is_petal
        else np.array([[0, 0], [0.5, 0.08], [1, 0]])
    )
    return body + [way * reach + ray @ np.array([way, [-way[1], way[0]]]) * rng.uniform(0.6, 1) for way in ways]


def _fat_lines(rng: Generator) -> list[Floats]:
    """The outline of a few thick strokes: a cactus, a boot, a fork, an aeroplane."""
    canvas, trunk = np.zeros((160, 160), np.uint8), curve_through(rng.normal([[80, 40], [80, 80], [80, 120]], 9))
    cv2.polylines(canvas, [trunk.astype(np.int32)], False, 1, int(rng.integers(8, 30)))
    roots = trunk[rng.integers(len(trunk), size=2)]
    for _ in range(rng.integers(1, 6)):
        limb = curve_through(roots[rng.integers(2)] + np.cumsum([[0, 0], *rng.normal(0, 20, (2, 2))], axis=0))
        cv2.polylines(canvas, [limb.clip(12, 148).astype(np.int32)], False, 1, int(rng.integers(5, 20)))
    outline = without_staircase(outer_contours(canvas)[0].astype(float))[::3] / 60
    return [
        closed(outline)[: len(outline) + 1 if rng.uniform() < 0.6 else int(0.88 * len(outline))]
        @ rotation(rng.integers(4) * np.pi / 2)
    ]


def _on_a_stick(rng: Generator) -> list[Floats]:
    head = _part(rng, (*_BODIES, "zigzag", "spiral"), rng.uniform(0.15, 0.6), np.array([rng.choice([0, 0.3]), -1]))
    foot = np.array([[0, -0.9], [0, 1], [0.12, 1], [0.12, -0.9]])[: rng.choice([2, 4])] + rng.normal(0, 0.02, 2)
    pose = rotation(rng.choice([0, 0, np.pi / 2, rng.uniform(0, 7)]))
    return [stroke @ pose for stroke in [*head, foot]]


def _wandering(rng: Generator) -> list[Floats]:
    knots = rng.uniform(-1, 1, (rng.integers(6, 16), 2))
    return [curve_through(closed(knots) if rng.uniform() < 0.4 else knots)]


def _row_of_loops(rng: Generator) -> list[Floats]:
    turns = np.linspace(0, count := rng.uniform(2.6, 9), 200)
    loops = circle(turns) * [rng.uniform(0.35, 1.2), rng.uniform(0.6, 2)] * (1 + 0.12 * drift(rng, turns / count, 2, 8))
    return [(loops + np.outer(turns, [1, 0])) @ rotation(rng.choice([0, 0, rng.uniform(0, 3)]))]


def _round_scribble(rng: Generator) -> list[Floats]:
    along, count = np.linspace(0, 1, 300), rng.uniform(4, 11)
    radius = 1 + rng.uniform(0.1, 0.3) * drift(rng, along * count / 5, 2, 5)
    return [circle(along * count) * radius + rng.uniform(0.08, 0.4) * drift(rng, along * count / 6, 2, 4)]


def _scattered(rng: Generator) -> list[Floats]:
    parts = (
        _part(rng, _BODIES + _DETAILS, rng.uniform(0.3, 1), rng.normal(0, 0.7, 2)) for _ in range(rng.integers(2, 6))
    )
    return [stroke for part in parts for stroke in part]


def _doodle(rng: Generator) -> list[Floats]:
    pose = rotation(rng.choice([0, rng.uniform(0, 7)]))
    return [stroke @ pose for stroke in doodles.NO_FIGURES[rng.integers(len(doodles.NO_FIGURES))](rng)]


_KINDS = (
    *[_with_details, _with_limbs, _fat_lines] * 3,
    *[_lumpy, _stacked, _on_a_stick] * 2,
    _rays,
    _doodle,
    _striped,
    _wandering,
    _row_of_loops,
    _round_scribble,
    _scattered,
)


def other_drawing(rng: Generator) -> list[Floats]:
    return _KINDS[rng.integers(len(_KINDS))](rng)


@cache
def _species(number: int) -> list[Floats]:
    strokes = other_drawing(np.random.default_rng([1, number]))
    points = np.concatenate(strokes)
    return [(stroke - points.mean(axis=0)) / np.ptp(points, axis=0).max() * 2 for stroke in strokes]


def variant(rng: Generator, species: int) -> list[Floats]:
    """As another person would draw the same thing: other proportions, parts astray or left out, perhaps mirrored."""
    body, *details = _species(species)
    strokes = [body, *(each + rng.normal(0, 0.07, 2) for each in details if rng.uniform() < 0.85)]
    pose = np.diag([rng.choice([-1, 1]) * np.exp(rng.normal(0, 0.25)), 1]) @ rotation(rng.normal(0, 0.18))
    points = bend(rng, bend(rng, np.concatenate(strokes), 0.16), 0.08) @ pose
    return np.split(points, np.cumsum([len(each) for each in strokes])[:-1])
