"""Everyday figures and characters, from their forms, as an unsteady hand draws them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from dashcore.base.arrays import Floats, rotation
from dashcore.generated.hand import bend, drift
from dashcore.generated.notation import forms_in, sides_of


@dataclass(frozen=True)
class Figure:
    """forms/figures.toml explains the fields."""

    forms: Sequence[str]
    stretch: Sequence[float] = (1, 1)
    angles: Sequence[float] = (0,)
    turned: float = 0
    mirrored: bool = True
    looseness: float = 1
    unfinished: float = 0.1
    skews: bool = False
    frequency: float = 1
    twins: Sequence[str] = ()


@cache
def figures() -> dict[str, Figure]:
    return {name: Figure(**about) for name, about in forms_in("figures").items()}


@cache
def characters() -> dict[str, list[str]]:
    """The forms of each digit, capital and small letter."""
    small = forms_in("small-letters")
    return {name: [*small.get(name, ()), *forms] for name, forms in forms_in("other-characters").items()}


def drawn_figure(rng: Generator, name: str, haste: float) -> list[Floats]:
    """Its strokes. With no `haste` it is exact, as a program draws it; 1 is a quick sketch with a mouse."""
    figure = figures()[name]
    form, slack = figure.forms[int(rng.integers(len(figure.forms)))], haste * figure.looseness
    strokes = [
        stroke
        for sides in sides_of(rng, form, 0.45 * slack, 0.7 * slack)
        for stroke in _by_hand(rng, sides, haste, figure.unfinished)
    ]
    least, most = np.log(figure.stretch)
    stretch = np.exp(rng.triangular(least, np.clip(0, least, most), most + 1e-9))
    angle = (
        rng.uniform(0, 360) if rng.uniform() < figure.turned else rng.choice(figure.angles) + rng.normal(0, 6 * haste)
    )
    across = stretch * (rng.choice([-1, 1]) if figure.mirrored else 1)
    pose = np.array([[across, 0], [rng.normal(0, 0.07 * slack), 1]]) @ rotation(np.radians(angle))
    return _reshaped(strokes, bend(rng, np.concatenate(strokes) / 10, 0.06 * slack) @ pose)


def written_character(rng: Generator, name: str, haste: float) -> list[Floats]:
    forms = characters()[name]
    sides = sides_of(rng, forms[rng.integers(len(forms))], 0.5 * haste, 0.4 * haste)
    strokes = [stroke for each in sides for stroke in _by_hand(rng, each, 0.8 * haste, 0.08, size=5)]
    strokes = [_hooked(rng, each, haste) for each in strokes]
    points = np.concatenate(strokes)
    body = np.clip(points[:, 1], 0, 10)
    points[:, 1] = body + (points[:, 1] - body) * np.exp(rng.normal(0.05, 0.28))
    pose = np.array([[np.exp(rng.normal(0.05, 0.23)), 0], [rng.normal(-0.08, 0.2), 1]]) @ rotation(rng.normal(0, 0.08))
    return _reshaped(strokes, bend(rng, (points - 5) / 7, 0.13 * haste) @ pose)


def _hooked(rng: Generator, stroke: Floats, haste: float) -> Floats:
    """A pen often lands before it has found its way, and leaves towards the next letter."""
    first, last = rng.uniform(size=2) < 0.25 * haste
    return np.vstack(
        [
            *[stroke[0] + rng.normal([-0.5, 0.6], 0.9)] * int(first),
            stroke,
            *[stroke[-1] + rng.normal([0.6, -0.6], 0.8)] * int(last),
        ]
    )


def _reshaped(strokes: Sequence[Floats], points: Floats) -> list[Floats]:
    return np.split(points, np.cumsum([len(stroke) for stroke in strokes])[:-1])


def _by_hand(rng: Generator, sides: list[Floats], haste: float, unfinished: float, size: float = 10) -> list[Floats]:
    """One stroke of a form. Its sides bow, its corners get blunt or come apart, and its ends miss each other."""
    if not haste:
        return [np.concatenate(sides)]
    is_closed = np.allclose(sides[0][0], sides[-1][-1])
    bowed = [_bowed(side, haste * rng.laplace(0, 0.032)) for side in sides]
    if len(sides) > 1 and rng.uniform() < 0.2:
        kept = bowed[: len(bowed) - int(len(bowed) * unfinished * rng.uniform() ** 2 + 0.3) * is_closed]
        overshoot = haste * rng.choice([0, 0.04, 0.15])
        return [
            _overshot(each, overshoot * rng.uniform(-0.4, 1, 2)) + rng.normal(0, 0.03 * size * haste, 2)
            for each in kept
        ]
    path = np.concatenate(bowed)
    if is_closed:
        start = rng.integers(len(path)) if len(sides) == 1 and size == 10 else len(sides[0]) * rng.integers(len(sides))
        spare = -unfinished * rng.uniform() if rng.uniform() < 0.45 else 0.2 * rng.uniform() ** 2 / len(sides) ** 0.5
        path = path.take(start + np.arange(round(len(path) * (1 + min(haste, 1) * spare))), axis=0, mode="wrap")
        if size == 10 and rng.uniform() < 0.45:
            path = _with_tails(rng, path, haste, is_round=len(sides) == 1)
    along, reach = np.linspace(0, 1, len(path)), min(float(np.ptp(path, axis=0).max()) / 2, size)
    path = cv2.GaussianBlur(
        path, (1, 11), 0, sigmaY=0.1 + 1.5 * haste * rng.uniform() ** 2, borderType=cv2.BORDER_REPLICATE
    )
    ends = along[:, None] ** 8 * rng.normal(0, 0.07 * reach * haste, 2)
    wander = 0.025 * reach * haste * drift(rng, along * rng.uniform(0.6, 2.5), waves=5)
    return [path + ends + wander + rng.normal(0, 0.025 * size * haste, 2)]


def _overshot(side: Floats, shares: Floats) -> Floats:
    return side + np.linspace(-shares[0], shares[1], len(side))[:, None] * (side[-1] - side[0])


def _with_tails(rng: Generator, loop: Floats, haste: float, is_round: bool) -> Floats:
    """The pen starts too early and stops too late: straight on at a corner, and inside or outside a curve."""
    if is_round:
        longer = loop.take(np.arange(round(len(loop) * (1 + 0.5 * haste * rng.uniform() ** 3))), axis=0, mode="wrap")
        along, centre = np.linspace(0, 1, len(longer))[:, None], loop.mean(axis=0)
        early, late = haste * rng.normal(-0.05, 0.2, 2)
        return centre + (longer - centre) * (1 + early * (1 - along) ** 10 + late * along**10)
    early, late = haste * rng.exponential(0.6, 2) * (rng.uniform(size=2) < 0.6)
    return np.vstack([loop[0] + early * (loop[0] - loop[2]), loop, loop[-1] + late * (loop[-1] - loop[-3])])


def _bowed(side: Floats, bow: float) -> Floats:
    along = np.linspace(0, 1, len(side))[:, None]
    return side + 4 * along * (1 - along) * bow * (side[-1] - side[0])[::-1] * [1, -1]
