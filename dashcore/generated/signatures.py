"""Signature-like pen recordings of writers who do not exist."""

import numpy as np
from scipy.interpolate import CubicSpline

from dashcore.base.arrays import Floats, rotation
from dashcore.generated.hand import drift
from dashcore.samples.ink import Ink

_RATE = 100
_PAUSE = 0.18


def signature(writer: int, attempt: int, name: str = "", forged: bool = False) -> Ink:
    """`writer` fixes the design. Each `attempt` differs from it in form, rhythm, size, slant and pressure.

    A forger copies the form less exactly, and writes slowly, in a rhythm and with a pressure of their own.
    """
    design, today = np.random.default_rng([1, writer]), np.random.default_rng([2, writer, attempt])
    unsteadiness = 2.5 if forged else 1
    slant, left, clock = design.uniform(-0.1, 0.5), 0.0, 0.0
    words = []
    for _ in range(design.integers(2, 4)):
        targets = _word(design) + np.array([left, 0])
        left = targets[:, 0].max() + design.uniform(0.2, 0.6)
        beats = np.cumsum(
            design.uniform(0.035, 0.07, len(targets)) * today.uniform(0.9, 1 + 0.1 * unsteadiness**3, len(targets))
        )
        times = np.arange(beats[0], beats[-1], 1 / _RATE)
        along = np.linspace(0, 1, len(times))
        path = CubicSpline(beats, targets + today.normal(0, 0.045 * unsteadiness, targets.shape))(times)
        habit, whim = drift(design, along, 1, 6), drift(today, along, 1, 6)
        force = (0.5 + 0.15 * whim if forged else 0.6 + 0.1 * habit + 0.02 * whim)[:, 0]
        touch_down = np.clip(12 * np.minimum(along, 1 - along) + 0.3, 0, 1)
        words.append(np.column_stack([path, clock + times - times[0], np.clip(force, 0.1, 1) * touch_down]))
        clock = words[-1][-1, 2] + _PAUSE

    x, y, t, pressure = np.concatenate(words).T
    points = np.stack([x - slant * y, y], axis=1) @ rotation(today.normal(0, 0.03)) * 50 * today.uniform(0.9, 1.1)
    grip = np.array([design.uniform(20, 80), design.uniform(45, 65)]) + 3 * drift(
        today if forged else design, t / t[-1]
    )
    grip += 0.6 * drift(today, t / t[-1])
    stroke = np.repeat(np.arange(len(words)), [len(word) for word in words])
    return Ink(points[:, 0], points[:, 1], stroke, t, pressure, grip[:, 0], grip[:, 1], name)


def _word(design: np.random.Generator) -> Floats:
    """The points that the pen aims at: a large initial, then loops, arches and descenders along the line."""
    targets, left = [], 0.0
    for place in range(design.integers(3, 7)):
        height = design.uniform(1.8, 2.6) if place == 0 else design.choice([0.6, 0.7, 0.8, 1.7, -1.2])
        width = design.uniform(0.45, 0.8) * (1.8 if place == 0 else 1)
        loop = design.uniform(-0.2, 0.45) * width
        middle = left + width / 2
        targets += [(left, 0), (middle + loop, -0.55 * height), (middle, -height), (middle - loop, -0.45 * height)]
        left += width
    return np.array([*targets, (left, 0), (left + design.uniform(0.3, 0.8), design.uniform(-0.6, 0.3))])
