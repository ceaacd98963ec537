"""Handwriting-like vowels, drawn from skeletons of the usual letter forms."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from dashcore.base.arrays import rotation
from dashcore.generated.hand import bend
from dashcore.generated.notation import strokes_of
from dashcore.samples.ink import Ink

# Each form lies on a grid of 0 to 10.
FORMS = {
    "a": (
        "8,2 5,0 1,3 1,8 4,10 7,6 8,1; 8,1 8,7 10,10",
        "7,1.5 4.5,0.5 1,4 0.5,8.5 3,9.5 6,6 7,2; 7,2 7,7 9,10 12,7",
        "6.5,0.5 3,1 0.5,5 1.5,9.5 5,8.5 7.5,3.5; 7.5,3.5 8.5,8 12,10",
        "-2,9 1,4 4,0.7 7,1; 7,1 4,0.7 1.5,5 2.5,9.5 5.5,7.5 7,1.5; 7,1.5 7,7 9,10 11.5,8",
        "2,2 5,0 8,2 8,7 9,10 | 8,5 4,4.5 1,7 3,10 6,9 8,7",
        "0,10 5,0; 5,0 10,10 | 2,6 8,6",
        "0.5,10 2,4 4.5,0 7.5,3.5 9,10 | 0,6 10,5",
        "0,10 6,0; 6,0 8,10 | 1,6.5 9.5,6",
    ),
    "e": (
        "1,5 5,5 8,3.5 6,0 2,2 1,6 4,10 9,8.5",
        "-1,7.5 4,5.5 7,2 5.5,0 2.5,3 2.5,8 6,10 11,7.5",
        "0,9.5 4,6 6.5,1.5 5.5,0 3.5,3.5 3.5,8 6,10 9,8",
        "0,5.5 4,5 6,2 4,0.5 1.5,4 3,9 7,10 12,9",
        "9,0 1,0; 1,0 1,10; 1,10 9,10 | 1,5 7,5",
        "1.5,0 1,8 3,10 9,9.5 | 0.5,0.5 8.5,0 | 1,5 8,4.5",
        "8,1 5,0 2,2 3,4.3 6,4.7; 6,4.7 2,5.7 1,8.5 4.5,10 9,8.5",
    ),
    "i": (
        "5,3.5 5,10 | 5,0 5.1,0.2",
        "5,5 4.8,10 | 5.5,0 6,0.4",
        "3.5,5 5,3.5; 5,3.5 4.8,8 5.5,10 7,9 | 5,0 5.1,0.2",
        "1,10 3.5,7.5 5,4; 5,4 4.8,8 6.3,10 9,8 | 5.3,0.3 5.5,0.5",
        "2.5,8.5 5,5; 5,5 5.3,8.5 8,10 | 5,0 5.6,0.6",
        "5,4 4.6,8 5.8,10 8.5,8 | 5,0 4.2,0.7 5,1.4 5.8,0.7 5,0",
        "5,0 5,10 | 2,0 8,0 | 2,10 8,10",
        "5,0 5,10 | 0,0.3 10,0 | 0,10 10,9.7",
        "5,0 5.1,5 5,10",
    ),
    "o": (
        "5.5,0 1.5,2 0.5,6 3,9.7 7,9.5 9.3,5.5 8,1.5 4.5,0.2",
        "4,1.5 1,3.5 1,8 5,10 9,7 8.5,2 5,0 1.5,1.5",
        "3.5,0.5 0.7,4 2,9 6,9.8 9.3,6 8.7,2 6.3,0.3",
        "6,0 1.5,2 0.5,7 4,10 8,7.5 8.5,2.5 6,0.3 4.5,2 7,4 12,2.5",
        "5,0 1,3 1.5,8.5 5.5,10 9,6 7.5,1 4,0.7 3.5,3.5 7,5 11,4",
    ),
    "u": (
        "1,0 1,7 3,10 6,8.5 8,4 8,0; 8,0 8,7 10,10",
        "1,0 0.7,7 2.5,10 5.5,7.5 7,1; 7,1 7,7 9,10 12,7.5",
        "-2,6 1,0; 1,0 0.7,7 2.5,10 5.5,7 7,0.5; 7,0.5 7,7 9,10 12,7",
        "1.5,0 1,9 4,8 7.5,1; 7.5,1 8,7 11,9.5",
        "1,0 1,6 2.5,9.3 5,10 7.5,9.3 9,6 9,0",
        "-0.5,1.5 1.5,0 1.3,6 3,10 7,9 9,5 9.3,0",
        "1,0 1,6 2.5,9.3 5,10 8,8 9,4 9,0; 9,0 9,10",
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
        return cls(slant=rng.normal(0.1, 0.2), width=rng.uniform(0.6, 1.3), taste=rng.uniform())


def vowel(rng: Generator, letter: str, hand: Hand, name: str = "") -> Ink:
    forms = FORMS[letter]
    strokes = [each / 5 - 1 for each in strokes_of(rng, forms[int(hand.taste * len(forms))], 0.35)]
    lean = np.array([[hand.width, 0], [-hand.slant, 1]]) @ rotation(rng.normal(0, 0.1))
    points = 150 + 100 * bend(rng, np.concatenate(strokes), 0.11) @ lean
    return Ink.from_strokes(np.split(points, np.cumsum([len(stroke) for stroke in strokes])[:-1]), name)
