"""Orthogonal forward selection of tuned Gaussian units (after Chen, Hong and Harris 2005)."""

import numpy as np
from numpy.random import RandomState

from dashcore.base.arrays import Floats
from dashcore.classifiers.base import gaussian_units, spread

_POPULATION = 24
_PARENTS = 4
_GENERATIONS = 4
_PATIENCE = 3
_RIDGE = 1e-7
_LEAST_GAIN = 0.005
"""A search can always shave a little off the very error that it is tuned on, so smaller gains count as none."""


def select_units(samples: Floats, targets: Floats, most: int, rng: RandomState) -> tuple[Floats, Floats]:
    """Centres (units, features) and widths, added one by one until a few searches in a row lower the error no more."""
    fit = OrthogonalFit(targets)
    units: list[Floats] = []
    failures = 0
    while len(units) < most and failures < _PATIENCE:
        unit, error = _search(samples, fit, rng)
        if error < (1 - _LEAST_GAIN) * fit.error - 1e-5 or not units:
            fit.add(_responses(samples, unit[None]))
            units.append(unit)
            failures = 0
        else:
            failures += 1
    chosen = np.array(units)
    return chosen[:, :-1], np.exp(chosen[:, -1])


class OrthogonalFit:
    """A least-squares fit on a growing orthogonal basis, where a column's leave-one-out error costs one pass."""

    def __init__(self, targets: Floats) -> None:
        count = len(targets)
        self._basis = np.full((count, 1), count**-0.5)
        self._residuals = targets - targets.mean(axis=0)
        self._slack = np.full(count, max(1 - 1 / count, 1e-6))

    @property
    def sample_errors(self) -> Floats:
        return (self._residuals**2).sum(axis=1) / self._slack**2

    @property
    def error(self) -> float:
        return float(self.sample_errors.mean())

    def errors_with(self, columns: Floats) -> Floats:
        """The leave-one-out mean squared error if each of the columns (samples, candidates) were added."""
        fresh, weights, slack = self._step(columns)
        # Each updated residual's squared length, expanded to spare a (samples, candidates, classes) array.
        squared = (
            (self._residuals**2).sum(axis=1)[:, None]
            - 2 * fresh * (self._residuals @ weights.T)
            + fresh**2 * (weights**2).sum(axis=1)
        )
        return (squared / slack**2).mean(axis=0)

    def add(self, column: Floats) -> None:
        fresh, weights, slack = self._step(column)
        self._residuals = self._residuals - fresh @ weights
        self._slack = slack[:, 0]
        self._basis = np.column_stack([self._basis, fresh / (np.linalg.norm(fresh) or 1.0)])

    def _step(self, columns: Floats) -> tuple[Floats, Floats, Floats]:
        """What is new in each column, its weights, and one minus each sample's leverage with it."""
        fresh = columns - self._basis @ (self._basis.T @ columns)
        energy = (fresh**2).sum(axis=0) + _RIDGE
        slack = np.maximum(self._slack[:, None] - fresh**2 / energy, 1e-6)
        return fresh, fresh.T @ self._residuals / energy[:, None], slack


def _responses(samples: Floats, units: Floats) -> Floats:
    """A unit is a row: its centre, then the logarithm of its width."""
    return gaussian_units(samples, units[:, :-1], np.exp(units[:, -1]))


def _search(samples: Floats, fit: OrthogonalFit, rng: RandomState) -> tuple[Floats, float]:
    """A population starts on the samples that are fitted worst, and its best members breed by blending."""
    need = fit.sample_errors + 1e-12
    starts = rng.choice(len(samples), _POPULATION, p=need / need.sum())
    units = np.column_stack([samples[starts], np.log(spread(samples)) + rng.uniform(-1.8, 0.7, _POPULATION)])
    errors = fit.errors_with(_responses(samples, units))
    for _ in range(_GENERATIONS - 1):
        best = np.argsort(errors, kind="stable")[:_PARENTS]
        parents = units[rng.choice(best, _POPULATION)]
        mates = units[rng.randint(len(units), size=_POPULATION)]
        children = parents + rng.normal(0, 0.35, (_POPULATION, 1)) * (mates - parents)
        children[:, -1] += rng.normal(0, 0.2, _POPULATION)
        units = np.concatenate([units[best], children])
        errors = np.concatenate([errors[best], fit.errors_with(_responses(samples, children))])
    return units[errors.argmin()], float(errors.min())
