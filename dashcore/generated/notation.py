"""Forms as text: the points that a pen passes through. It lifts at "|", and turns a sharp corner at ";"."""

import tomllib
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.random import Generator

from dashcore.base.arrays import Floats
from dashcore.generated.hand import curve_through


@cache
def forms_in(name: str) -> dict[str, list[str]]:
    return tomllib.loads(files(__package__).joinpath("forms", f"{name}.toml").read_text("utf-8"))


def strokes_of(rng: Generator, form: str, unsteadiness: float) -> list[Floats]:
    """Corners and ends stay in their places, and the points between them stray by about that much."""

    def curve(part: str) -> Floats:
        knots = np.array([point.split(",") for point in part.split()], dtype=float)
        knots[1:-1] += rng.normal(0, unsteadiness, knots[1:-1].shape)
        return curve_through(knots)

    return [np.concatenate([*map(curve, stroke.split(";"))]) for stroke in form.split("|")]
