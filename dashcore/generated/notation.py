"""Forms as text. The pen lifts at "|", and turns a corner at ";". A stroke that starts with "?" may be left out.

Each part is a list of points that the pen passes smoothly through, unless it starts with one of these:

L  straight lines through the points          O  an ellipse, by its centre and its radii
B  bumps along the lines through the points   S  a spiral, by the same
Z  a zigzag from one point to the other
"""

import tomllib
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.random import Generator

from dashcore.base.arrays import Floats, arc_length, circle, interpolate
from dashcore.generated.hand import curve_through


@cache
def forms_in(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("forms", f"{name}.toml").read_text("utf-8"))


def strokes_of(rng: Generator, form: str, unsteadiness: float) -> list[Floats]:
    return [np.concatenate(sides) for sides in sides_of(rng, form, unsteadiness)]


def sides_of(rng: Generator, form: str, unsteadiness: float, looseness: float = 0) -> list[list[Floats]]:
    """Each stroke, from corner to corner. Corners and ends stray by `looseness`, other points by `unsteadiness`."""
    strayed: dict[bytes, Floats] = {}

    def corner(point: Floats) -> Floats:
        """Lines that meet in the form still meet."""
        return strayed.setdefault(point.tobytes(), point + rng.normal(0, looseness, 2)) if looseness else point

    def sides(command: str, written: Floats) -> list[Floats]:
        knots = written.copy()
        if not command:
            knots[1:-1] += rng.normal(0, unsteadiness, knots[1:-1].shape)
        for place in {"": (0, -1), "O": (0,), "S": (0,)}.get(command, range(len(knots))):
            knots[place] = corner(written[place])
        return _COMMANDS[command](rng, knots)

    return [
        [side for part in parts for side in sides(*part)]
        for is_optional, parts in _parsed(form)
        if not is_optional or rng.uniform() < 0.5
    ]


@cache
def _parsed(form: str) -> list[tuple[bool, list[tuple[str, Floats]]]]:
    def part(text: str) -> tuple[str, Floats]:
        first, *rest = words = text.split()
        command, points = (first, rest) if first in _COMMANDS else ("", words)
        return command, np.array([point.split(",") for point in points], dtype=float)

    strokes = [stroke.strip() for stroke in form.split("|")]
    return [(stroke.startswith("?"), [*map(part, stroke.lstrip("?").split(";"))]) for stroke in strokes]


_ALONG = np.linspace(0, 1, 10)[:, None]


def _lines(_: Generator, corners: Floats) -> list[Floats]:
    return [start + _ALONG * (end - start) for start, end in pairwise(corners)]


def _ellipse(_: Generator, knots: Floats) -> list[Floats]:
    return [knots[0] + knots[1] * circle(np.linspace(0.75, -0.25, 49))]


def _spiral(rng: Generator, knots: Floats) -> list[Floats]:
    along = np.linspace(0, 1, 140)
    radius = (rng.uniform(0, 0.15) + along ** rng.uniform(0.85, 1.4))[:, None]
    return [knots[0] + knots[1] * radius * circle(along * rng.uniform(1.8, 4.5))]


def _bumps(rng: Generator, knots: Floats) -> list[Floats]:
    along, count = arc_length(knots), int(rng.integers(5, 13))
    widths = rng.uniform(0.6, 1.4, max(3, round(count * along[-1] / 48)))
    feet = interpolate(np.cumsum([0, *widths]) * along[-1] / widths.sum(), along, knots) @ [1, 1j]
    arch, height = np.exp(1j * np.pi * (1 + _ALONG[:, 0])), rng.uniform(0.45, 1.2)
    arches = (
        a + (b - a) * (1 + arch.real + 1j * arch.imag * height * rng.uniform(0.7, 1.3)) / 2 for a, b in pairwise(feet)
    )
    return [each[:, None].view(float) for each in arches]


def _zigzag(rng: Generator, knots: Floats) -> list[Floats]:
    count, span = round(4.2 * 4.5 ** rng.uniform()), (knots[1] - knots[0]) @ [1, 1j]
    steps = np.cumsum(rng.uniform(0.6, 1.4, count))
    heights = np.resize([1, -1], count) * rng.uniform(0.75, 1.25, count) * np.linspace(1, rng.uniform(0.5, 1.2), count)
    corners = knots[0] @ [1, 1j] + span * (steps / steps[-1] + heights * (0.2j + rng.normal(0, 0.09)))
    return _lines(rng, corners[:, None].view(float))


_COMMANDS: dict[str, Callable[[Generator, Floats], list[Floats]]] = {
    "": lambda _, knots: [curve_through(knots)],
    "L": _lines,
    "O": _ellipse,
    "S": _spiral,
    "B": _bumps,
    "Z": _zigzag,
}
