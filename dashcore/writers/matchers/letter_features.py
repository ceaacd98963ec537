"""What is measured of a pen letter: its form, the habits of its hand, and its small movements."""

from collections.abc import Sequence

import cv2
import numpy as np

from dashcore.base.arrays import Array, Floats, arc_length, interpolate, squared_distances
from dashcore.samples.ink import Ink

_POINTS = 32
_MOST_MOMENTS = 200
_TYPICAL_MOMENTS = 512
_SHARPNESS = 20


def _series(ink: Ink, by_length: float, weights: Sequence[float]) -> Floats:
    """At points spaced by a blend of time and length: position, direction, pace, turning, and how far along."""
    points = ink.points - ink.points.mean(axis=0)
    points /= np.sqrt((points**2).sum(axis=1).mean()) + 1e-300
    places, along = np.linspace(0, 1, len(ink)), arc_length(points)
    progress = (1 - by_length) * places + by_length * along / (along[-1] + 1e-9)
    even = np.linspace(0, 1, _POINTS)
    sampled = interpolate(even, progress, np.column_stack([points, places]))
    change = np.gradient(sampled, axis=0)
    step = np.hypot(change[:, :1], change[:, 1:2])
    direction = change[:, :2] / (step + 0.02)
    pace = np.log(step / np.maximum(change[:, 2:], 1e-6) / len(ink) + 0.008)
    parts = (sampled[:, :2], direction, pace, np.gradient(direction, axis=0), even[:, None])
    return np.hstack([part * weight for part, weight in zip(parts, weights, strict=True) if weight], dtype=np.float32)


def views_of(ink: Ink) -> tuple[Floats, Floats]:
    return _series(ink, 0.8, (1, 1, 0, 1, 0)), _series(ink, 0.2, (1, 0.7, 0.9, 0.5, 1.5))


def habits_of(ink: Ink) -> Floats:
    """What a hand does in any letter: size, pace, tremor, how it starts and stops, and slant."""
    moves = np.diff(ink.points, axis=0)[np.diff(ink.stroke) == 0]
    moves = np.resize(np.vstack([moves, [[0, 0]]]), (max(len(moves), 9), 2))
    smooth = cv2.GaussianBlur(moves, (1, 13), 0, sigmaY=2)
    steps, speeds, change = np.hypot(*moves.T), np.hypot(*smooth.T), np.diff(smooth, axis=0)
    tiny = 0.003 * ink.diagonal + 1e-12
    pace, effort, done = steps.mean() + tiny, np.hypot(*change.T).mean(), np.cumsum(steps) / (steps.sum() + tiny)
    sizes = [
        *(np.ptp(ink.points, axis=0) + 0.1 * ink.diagonal),
        steps.sum(),
        pace,
        *np.quantile(speeds, [0.25, 0.5, 0.9]),
        5 * effort,
    ]
    ends = [
        steps[:3].mean(),
        steps[3:8].mean(),
        steps[-8:-3].mean(),
        steps[-3:].mean(),
        *(3 * np.abs(moves - smooth).mean(axis=0)),
    ]
    ratios = [
        len(ink),
        effort / pace + 0.01,
        np.abs(np.diff(change, axis=0)).mean() / pace + 1e-3,
        1 + np.sum(done < 0.02),
        1 + np.sum(done > 0.98),
    ]
    headings = np.arctan2(smooth[:, 1], smooth[:, 0])[:, None] - np.arange(12) * np.pi / 6
    slant = np.sqrt(speeds @ np.exp(5 * (np.cos(headings) - 1)) / (speeds.sum() + tiny))
    return np.concatenate(
        [
            np.log(np.array([*sizes, *ends]) + tiny),
            np.log(ratios),
            [3 * np.mean(steps == 0), len(ink.strokes) / 2],
            3 * slant,
        ]
    )


def _moments(ink: Ink, unit: float) -> Floats:
    """(moments, 6): the pen's heading and speed just before and just after each point. A lifted pen is at rest."""
    steps = np.diff(ink.points, axis=0, prepend=ink.points[:1]) * (np.diff(ink.stroke, prepend=0) == 0)[:, None]
    places = np.arange(len(ink)) + 6 * ink.stroke + 2
    moves = np.zeros((places[-1] + 3, 2))
    moves[places] = steps / unit
    moves = cv2.GaussianBlur(moves, (1, 7), 0, sigmaY=1, borderType=cv2.BORDER_CONSTANT)
    speeds = np.hypot(moves[:, :1], moves[:, 1:])
    states = np.hstack([moves / (speeds + 0.25), 0.6 * np.log1p(8 * speeds)], dtype=np.float32)
    places = _spaced(places, _MOST_MOMENTS)
    return np.hstack([states[places - 2], states[places + 2]])


def _spaced(items: Array, most: int) -> Array:
    return items[np.linspace(0, len(items) - 1, min(most, len(items))).astype(int)]


class Movements:
    """Describes a letter by how much of its time is spent near each of the gallery's typical moments."""

    def __init__(self, inks: Sequence[Ink]) -> None:
        self._unit = float(np.median([arc_length(ink.points)[-1] / len(ink) for ink in inks])) or 1.0
        moments = [_moments(ink, self._unit) for ink in inks]
        self._typical = _spaced(np.vstack(moments), _TYPICAL_MOMENTS)
        self._known = np.array([self._shares(each) for each in moments])
        self._usual = 1 - float(np.sum(self._known.mean(axis=0) ** 2)) + 0.01

    def likeness(self, ink: Ink | None = None) -> Floats:
        """Of one letter, or else of each of the gallery's, to each of the gallery's."""
        shares = self._known if ink is None else self._shares(_moments(ink, self._unit))[None]
        return np.exp((shares @ self._known.T - 1) / self._usual)

    def _shares(self, moments: Floats) -> Floats:
        apart = squared_distances(moments, self._typical)
        # The bound keeps clear of subnormal numbers, which are slow.
        near = np.exp(np.maximum(_SHARPNESS * (apart.min(axis=1, keepdims=True) - apart), -30))
        return np.sqrt(1 / near.sum(axis=1) @ near / len(near))
