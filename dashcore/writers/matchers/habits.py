"""What is counted in handwriting. Counts add up, so words, lines and pages pool into one hand."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

import numpy as np

from dashcore.base.arrays import Floats

Habits: TypeAlias = Mapping[str, Floats]
"""Histograms, and means as their sum and their weight."""
_STEADY_FROM = 70
"""Beyond about this many letters, more writing hardly brings two samples of one hand closer."""


def added(some: Sequence[Habits]) -> Habits:
    return {name: np.sum([each[name] for each in some], axis=0) for name in some[0]}


def weighted(value: float, weight: float) -> Floats:
    return np.array([value * weight, weight])


def mean_of(counted: Floats) -> Floats:
    """Of (..., 2), and NaN where nothing was counted."""
    return counted[..., 0] / np.where(counted[..., 1] > 0, counted[..., 1], np.nan)


def letters_in(habits: Habits) -> float:
    return float(habits["letters"][0])


class Hands:
    """Several writers' habits, for measuring a questioned hand against every one at once."""

    def __init__(self, habits: Sequence[Habits], histograms: Sequence[str], means: Sequence[str]) -> None:
        self.letters = np.array([letters_in(each) for each in habits])
        self._roots = {name: np.array([_root(each[name]) for each in habits]) for name in histograms}
        self._means = {name: mean_of(np.array([each[name] for each in habits])) for name in means}

    def chance(self, habits: Habits) -> Floats:
        """In proportion to how far the choice of words alone sets it apart from each."""
        return 1 / letters_in(habits) + 1 / self.letters + 1 / _STEADY_FROM

    def distances(self, habits: Habits) -> dict[str, Floats]:
        """Each histogram's squared Hellinger distances, over `chance`."""
        chance = self.chance(habits)
        return {name: (1.0001 - roots @ _root(habits[name])) / chance for name, roots in self._roots.items()}

    def differences(self, habits: Habits) -> dict[str, Floats]:
        return {name: np.abs(means - mean_of(habits[name])) for name, means in self._means.items()}


def _root(counts: Floats) -> Floats:
    return np.sqrt(counts / (counts.sum() or 1)).astype(np.float32)
