"""Free handwriting of writers who do not exist, as pen recordings and as pages."""

import textwrap
from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np
from numpy.random import Generator

from dashcore.base.arrays import Floats, arc_length, interpolate
from dashcore.generated.hand import bend
from dashcore.generated.notation import forms_in, strokes_of
from dashcore.samples.ink import Ink, draw_ink
from dashcore.samples.origin import Origin
from dashcore.samples.shape import Shape

TEXTS = (
    "my brother packs five boxes of quince jam and walks them down to the lazy river before the market opens "
    "while the neighbours are still asleep",
    "when the rain stops we could jump over the garden wall and pick a dozen very ripe figs for breakfast",
    "a quick yellow bird flew past the window just as the kettle began to sing and everyone looked up from the table",
    "nobody expected the old ferry to leave so early that morning with half of its cargo waiting on the quay",
)
_RATE = 100
_PAUSE = 0.15
_LINE_SPACING = 36
_COLUMNS = 38


@dataclass(frozen=True)
class _Hand:
    slant: float
    width: float
    reach: float
    """Of its tall and its low letters."""
    joins: float
    """The share of its letters that it joins to the one before."""
    gap: float
    softness: float
    pace: float
    seed: int
    """Fixes its own way with each letter."""

    @classmethod
    def of(cls, writer: int) -> Self:
        lowest, highest = (-0.25, 0.7, 0.7, -0.3, 1, 1, 70), (0.6, 1.4, 1.35, 1.3, 4, 3.5, 130)
        slant, width, reach, joins, gap, softness, pace = np.random.default_rng([8, writer]).uniform(lowest, highest)
        return cls(slant, width, reach, joins, gap, softness, pace, writer)

    def letter(self, today: Generator, letter: str) -> list[Floats]:
        habit, forms = np.random.default_rng([9, self.seed, ord(letter)]), forms_in("small-letters")[letter]
        strokes = strokes_of(habit, forms[habit.integers(len(forms))], 0.55)
        points = 8 * bend(today, bend(habit, np.concatenate(strokes) / 8, 0.1), 0.05)
        x, y = points.T
        y = np.clip(y, 0, 10) + self.reach * (y - np.clip(y, 0, 10))
        sized = np.column_stack([x * self.width, y - 10]) * today.normal(1, 0.05)
        return np.split(sized, np.cumsum([len(each) for each in strokes])[:-1])

    def is_joined(self, letter: str) -> bool:
        return bool(np.random.default_rng([10, self.seed, ord(letter)]).uniform() < self.joins)


def handwriting(writer: int, text: str, name: str = "") -> Ink:
    """`writer` fixes the hand. The text has small letters and spaces."""
    hand, today = _Hand.of(writer), np.random.default_rng([11, writer, *text.encode()])
    rows: list[Floats] = []
    clock = 0.0
    for number, line in enumerate(textwrap.wrap(text, _COLUMNS)):
        for stroke in _line(hand, today, line):
            points = _timed(hand, stroke @ [[1, 0], [-hand.slant, 1]] + [0, _LINE_SPACING * number])
            times = clock + np.arange(len(points)) / _RATE
            rows.append(np.column_stack([2 * points, np.full(len(points), len(rows)), times]))
            clock = times[-1] + _PAUSE
    x, y, stroke_number, t = np.concatenate(rows).T
    return Ink(x, y, stroke_number, t, name=name)


def handwritten_page(writer: int, text: str, name: str = "", pen_width: int = 3) -> Shape:
    """As scanned at 300 dpi."""
    ink = handwriting(writer, text)
    mask = draw_ink(ink, int(1.3 * np.ptp(ink.points, axis=0).max()), pen_width)
    return Shape(mask, name, origin=Origin((len(mask), mask.shape[1]), mm_per_pixel=25.4 / 300), kind="handwriting")


def _line(hand: _Hand, today: Generator, text: str) -> list[Floats]:
    strokes: list[Floats] = []
    left, may_join = 0.0, False
    for letter in text:
        if letter == " ":
            left, may_join = left + 8 + 2 * hand.gap, False
            continue
        parts = hand.letter(today, letter)
        body, *marks = (each + np.array([left - parts[0][:, 0].min(), 0]) for each in parts)
        if may_join and hand.is_joined(letter):
            body = np.concatenate([strokes.pop(), body])
        strokes += [body, *marks]
        left, may_join = max(each[:, 0].max() for each in (body, *marks)) + hand.gap, not marks
    return strokes


def _timed(hand: _Hand, stroke: Floats) -> Floats:
    """A pen slows down in a bend, and at both ends, and cuts its corners."""
    along = arc_length(stroke)
    even = interpolate(np.linspace(0, along[-1], 4 + int(3 * along[-1])), along, stroke)
    path = cv2.GaussianBlur(even, (1, 21), 0, sigmaY=hand.softness, borderType=cv2.BORDER_REPLICATE)
    steps = np.diff(path, axis=0) @ [1, 1j]
    bends = np.abs(np.angle(steps[1:] * np.conj(steps[:-1])))
    times = np.cumsum([0, *(np.abs(steps) + np.pad(np.sqrt(bends) * 0.8, (1, 0), constant_values=3))]) / hand.pace / 1.6
    return interpolate(np.arange(0, times[-1] + 0.02, 1 / _RATE), times, path)
