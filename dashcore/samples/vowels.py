"""Handwriting-like vowels, drawn from skeletons of the usual letter forms."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from scipy.interpolate import CubicSpline

from dashcore.arrays import Floats, rotation
from dashcore.ink import Ink
from dashcore.samples.hand import bend

# Each form lies on a grid of 0 to 10. The pen lifts at "|", and turns a sharp corner at ";".
FORMS = {
    "a": (
        "8,2 5,0 1,3 1,8 4,10 7,6 8,1; 8,1 8,7 10,10",
        "2,2 5,0 8,2 8,7 9,10 | 8,5 4,4.5 1,7 3,10 6,9 8,7",
        "0,10 5,0; 5,0 10,10 | 2,6 8,6",
    ),
    "e": (
        "1,5 5,5 8,3.5 6,0 2,2 1,6 4,10 9,8.5",
        "9,0 1,0; 1,0 1,10; 1,10 9,10 | 1,5 7,5",
    ),
    "i": (
        "5,3.5 5,10 | 5,0 5.1,0.2",
        "3.5,5 5,3.5; 5,3.5 4.8,8 5.5,10 7,9 | 5,0 5.1,0.2",
        "5,0 5,10 | 2,0 8,0 | 2,10 8,10",
    ),
    "o": ("5.5,0 1.5,2 0.5,6 3,9.7 7,9.5 9.3,5.5 8,1.5 4.5,0.2",),
    "u": (
        "1,0 1,7 3,10 6,8.5 8,4 8,0; 8,0 8,7 10,10",
        "1,0 1,6 2.5,9.3 5,10 7.5,9.3 9,6 9,0",
    ),
}


@dataclass(frozen=True)
class Hand:
    """One generated writer's habits."""

    slant: float
    width: float
    taste: float

    @classmethod
    def random(cls, rng: Generator) -> "Hand":
        return cls(slant=rng.normal(0.08, 0.13), width=rng.uniform(0.7, 1.15), taste=rng.uniform())


def vowel(rng: Generator, letter: str, hand: Hand, name: str = "") -> Ink:
    forms = FORMS[letter]
    strokes = [_stroke(rng, text) for text in forms[int(hand.taste * len(forms))].split("|")]
    lean = np.array([[hand.width, 0], [-hand.slant, 1]]) @ rotation(rng.normal(0, 0.05))
    points = 150 + 100 * bend(rng, np.concatenate(strokes), 0.06) @ lean
    return Ink.from_strokes(np.split(points, np.cumsum([len(stroke) for stroke in strokes])[:-1]), name)


def _stroke(rng: Generator, text: str) -> Floats:
    curves = []
    for part in text.split(";"):
        knots = np.array([point.split(",") for point in part.split()], dtype=float) / 5 - 1
        knots[1:-1] += rng.normal(0, 0.04, knots[1:-1].shape)
        steps = np.arange(len(knots))
        curves.append(CubicSpline(steps, knots)(np.linspace(0, steps[-1], 8 * len(knots))))
    return np.concatenate(curves)
