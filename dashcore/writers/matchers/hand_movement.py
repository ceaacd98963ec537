"""The movement of a writing pen, whatever its words, size and device."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from dashcore.base.arrays import Array, Floats, squared_distances
from dashcore.base.histograms import between, directions, histogram
from dashcore.base.memo import remembered
from dashcore.samples.ink import Ink
from dashcore.samples.motion import letters_written, steady_times, writing_height
from dashcore.writers.matchers.habits import Habits, weighted

HISTOGRAMS = ("swings", "turning", "pace", "landings")
_TICK = 0.01
"""Seconds from point to point. A recording with no clock is taken to have that rate."""
_TICKS_A_LETTER = (20, 48)
"""What is slower or quicker, as a mouse is, or a recording at an unknown rate, is brought within this."""
_IN_THE_AIR = 5
_REST = 0.015
"""In heights for each tick."""
_AROUND = np.arange(-12, 13, 2)
"""The ticks that make up one move."""
_MOST_MOVES, _MOST_QUESTIONED = 3000, 500
_CLOSER_WITH_MORE = 0.15
"""The squared distance to the nearest of n moves falls about as this power of n."""


class Movement(NamedTuple):
    habits: Habits
    moves: Floats
    """(moves, features): heading, speed and touch over a quarter of a second, about every other tick."""


@remembered
def movement_of(ink: Ink) -> Movement:
    letters, strokes = letters_written(ink), _strokes(ink)
    velocity, is_lifted = _velocity(strokes)
    down, speed = np.flatnonzero(~is_lifted), np.abs(velocity)
    at, pace = {ticks: velocity[down + ticks] for ticks in (-10, -3, -1, 0, 1, 3, 10)}, np.log(speed + _REST)
    moving, turn = np.minimum(speed[down] / (2 * _REST), 1) + 0.1, np.tanh(np.angle(at[1] * np.conj(at[-1])) / 0.8)
    habits = {
        "letters": np.array([letters]),
        "swings": histogram(*(directions(at[ticks], 6) for ticks in (-10, -3, 3, 10)), weights=moving),
        "turning": histogram(directions(at[0], 12), between(turn, -1, 1, 9), weights=moving),
        "pace": histogram(
            directions(at[0], 12),
            between(pace[down], -4.2, -1.2, 7),
            between(pace[down + 2] - pace[down - 2], -1.3, 1.3, 5),
        ),
        "landings": np.concatenate([_starts(strokes), _starts([stroke[::-1] for stroke in strokes])]),
    }
    heading = velocity / (speed + _REST)
    states = np.column_stack([heading.real, heading.imag, pace / 2, is_lifted]).astype(np.float32)
    fading = (np.exp(-((_AROUND / _AROUND[-1]) ** 2) / 2) / np.sqrt(len(_AROUND))).astype(np.float32)
    moves = (states[down[::2, None] + _AROUND] * fading[:, None]).reshape(len(down[::2]), -1)
    return Movement(habits | {"novelty": weighted(novelty(_some(moves, _MOST_QUESTIONED)), letters)}, moves)


def _strokes(ink: Ink) -> list[Array]:
    """As x + iy in heights, at every tick."""
    times, points = steady_times(ink), ink.points @ [1, 1j] / writing_height(ink)
    ticks = np.arange(len(ink)) if times is None else times / _TICK
    usual = np.diff(ticks)[np.diff(ink.stroke) == 0].sum() / letters_written(ink)
    ticks = ticks * (np.clip(usual, *_TICKS_A_LETTER) / usual)
    return [
        np.interp(np.arange(ticks[each][0], ticks[each][-1] + 0.5), ticks[each], points[each]) for each in ink.strokes
    ]


def _velocity(strokes: Sequence[Array]) -> tuple[Array, Array]:
    """With a straight flight between strokes, and a rest before and after. And where the pen is lifted."""
    rest = np.zeros(_AROUND[-1], complex)
    parts = [rest]
    for stroke, following in zip(strokes, [*strokes[1:], None], strict=True):
        path = cv2.GaussianBlur(stroke[:, None].view(float), (1, 7), 0, sigmaY=0.8, borderType=cv2.BORDER_REPLICATE)
        parts.append(np.gradient(path.view(complex)[:, 0]) if len(stroke) > 1 else rest[:1])
        parts.append(rest if following is None else np.full(_IN_THE_AIR, (following[0] - stroke[-1]) / 10))
    return np.concatenate(parts), np.repeat(np.arange(len(parts)) % 2 == 0, [len(part) for part in parts])


def _starts(strokes: Sequence[Array]) -> Floats:
    steps = np.array([stroke[:5][-1] - stroke[0] for stroke in strokes])
    return histogram(directions(steps, 8), between(np.log(np.abs(steps) + 0.02), -3.9, 0.1, 5))


def known_moves(movements: Sequence[Movement]) -> Floats:
    return _some(np.concatenate([each.moves for each in movements]), _MOST_MOVES)


def questioned_moves(movements: Sequence[Movement]) -> Floats:
    return _some(np.concatenate([each.moves for each in movements]), _MOST_QUESTIONED)


def _some(moves: Array, most: int) -> Array:
    return moves[:: -(-len(moves) // most)]


def strangeness(questioned: Floats, known: Floats) -> float:
    """The mean logarithm of each move's squared distance from the nearest known one."""
    return _mean_log(squared_distances(questioned, known))


def novelty(moves: Floats) -> float:
    """The same among the moves themselves, less those that overlap."""
    places = np.arange(len(moves))
    asked = _some(places, _MOST_QUESTIONED)
    return _mean_log(np.where(np.abs(asked[:, None] - places) > 6, squared_distances(moves[asked], moves), 2))


def _mean_log(distances: Floats) -> float:
    return float(np.log(distances.min(axis=1) + 0.01).mean() + _CLOSER_WITH_MORE * np.log(distances.shape[1]))
