"""The built-in models. Those that are no vocabulary are trained at first use, on generated samples, and then kept."""

import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import scipy
import sklearn
from numpy.random import Generator

from dashcore.base.arrays import closed, rotation
from dashcore.base.errors import InputError
from dashcore.base.places import cache_folder
from dashcore.generated.doodles import doodle
from dashcore.generated.geometric import CORNERS, filled, neat, sketch
from dashcore.generated.silhouettes import silhouette
from dashcore.generated.vowels import FORMS, Hand, vowel
from dashcore.imaging.drawing import fill_polygon
from dashcore.recognition.model import Model, load_model
from dashcore.recognition.prediction import Namer
from dashcore.recognition.recipes import AUTO, Recipe
from dashcore.recognition.vocabulary import vocabularies
from dashcore.samples.ink import Ink, draw_ink
from dashcore.samples.labelled import NO_CLASS, Example
from dashcore.samples.shape import Shape


def _drawn(rng: Generator, ink: Ink, widest_pen: float) -> Shape:
    side = int(rng.choice([64, 80, 112]))
    return Shape(draw_ink(ink, side, max(1, round(side * rng.uniform(0.012, widest_pen)))), "generated")


def _figures(rng: Generator) -> Iterator[Example]:
    for kind, corners in CORNERS.items():
        for _ in range(20):
            yield Example(filled(rng, kind, 96, "generated"), kind)
        for _ in range(10):
            outline = closed(neat(rng, kind) @ rotation(rng.normal(0, 0.02)))
            yield Example(Shape(fill_polygon(64 + outline * rng.uniform(25, 60), 128), "generated"), kind)
            yield Example(_drawn(rng, Ink.from_strokes([outline]), 0.04), kind)
        # A hasty pentagon is hardly more than a lumpy ellipse, and people who mean one draw it with care.
        for _ in range(50 if corners == 5 else 220):
            ink = sketch(
                rng, kind, most_stretch=2 if corners == 5 else 10, haste=rng.uniform(0.1, 0.6 if corners == 5 else 1.1)
            )
            yield Example(_drawn(rng, ink, 0.04), kind)


def _figures_and_doodles(rng: Generator) -> Iterator[Example]:
    yield from _figures(rng)
    for number in range(180):
        yield Example(_drawn(rng, doodle(rng, number), 0.04), NO_CLASS)
    for family in range(100, 130):
        yield Example(silhouette(rng, family, 0, "generated"), NO_CLASS)


def _vowels(rng: Generator) -> Iterator[Example]:
    for _ in range(130):
        hand = Hand.random(rng)
        for letter in FORMS:
            yield Example(_drawn(rng, vowel(rng, letter, hand), 0.15), letter)


class BuiltIn(NamedTuple):
    title: str
    generate: Callable[[Generator], Iterator[Example]]
    recipe: Recipe = AUTO


BUILT_IN = {
    "geometric": BuiltIn("Geometric shapes", _figures_and_doodles),
    "geometric-rbf": BuiltIn(
        "Geometric shapes, by a published method", _figures, Recipe("ring-wedge-straightened", "rbf")
    ),
    "vowels": BuiltIn("Vowels", _vowels),
}
NAMES = (*vocabularies(), *BUILT_IN)
_training = threading.Lock()


def builtin_model(name: str) -> Namer:
    """A model that was trained on generated samples.

    Parameters
    ----------
    name : {"drawings", "figures", "characters", "geometric", "geometric-rbf", "vowels"}
        "figures" knows 24 everyday figures, "characters" the digits and letters, and "drawings" both together.
        The geometric ones know ellipses, triangles, quadrilaterals and pentagons. Letters may be in either case.

    Returns
    -------
    model
        With its `classes`, and `classify`. The same one at every call.

    Raises
    ------
    InputError
        If there is none of that name.

    Examples
    --------
    >>> builtin_model("geometric").classify(np.tri(60) > 0)[0].label
    'triangle'
    """
    if name in vocabularies():
        return vocabularies()[name]
    if name not in BUILT_IN:
        raise InputError(f"There is no built-in model “{name}”. Choose from {', '.join(NAMES)}.")
    with _training:
        return _trained(name)


def train_built_in(name: str) -> Model:
    return Model(BUILT_IN[name].generate(np.random.default_rng(0)), BUILT_IN[name].recipe)


@cache
def _trained(name: str) -> Model:
    """A copy that is missing or damaged is made again. An account without a home folder trains at every start."""
    path = cache_folder() / f"{name}.{_edition()}.model"
    with suppress(InputError):
        return load_model(path)
    model = train_built_in(name)
    with suppress(OSError, InputError):
        path.parent.mkdir(parents=True, exist_ok=True)
        shutil.rmtree(path.with_name("joblib"), ignore_errors=True)  # The first release kept its models there.
        for outdated in path.parent.glob(f"{name}.*.model"):
            outdated.unlink(missing_ok=True)
        model.save(path)
    return model


@cache
def _edition() -> str:
    """Changes with any of the code that a model comes from."""
    sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parents[1].rglob("*.py")))
    libraries = [library.__version__ for library in (np, cv2, scipy, sklearn)]
    return sha256(sources + " ".join(libraries).encode()).hexdigest()[:16]
