"""Telling writers apart by single letters, in any script, without being told which letter it is."""

from collections.abc import Sequence

import numpy as np
from scipy.linalg import lapack

from dashcore.base.arrays import Floats, Ints, squared_distances
from dashcore.base.ridge import ridge_solve
from dashcore.base.work import map_parallel
from dashcore.samples.ink import Ink
from dashcore.samples.labelled import evenly_by_class
from dashcore.writers.matchers.alignment import SeriesBank
from dashcore.writers.matchers.letter_features import Movements, habits_of, views_of

MOST_LETTERS = 5000


class LetterHands:
    """Kernel ridge regression from letters to writers.

    One kernel is narrow, and finds the same letter formed the same way. Another is broad, and finds the same
    habits in any letter, on axes that are scaled by how much one writer's letters vary. A third finds the same small
    movements, wherever in a letter they come.
    """

    def __init__(self, inks: Sequence[Ink], writers: Sequence[str]) -> None:
        self.writers, codes = np.unique(writers, return_inverse=True)
        kept = evenly_by_class(codes, MOST_LETTERS)
        self.inks, self._codes = [inks[place] for place in kept], codes[kept]
        views = [views_of(ink) for ink in self.inks]
        self._banks = [SeriesBank(each) for each in zip(*views, strict=True)]
        habits = np.array([habits_of(ink) for ink in self.inks])
        self._whiten = _whitening(habits, self._codes)
        self._habits = habits @ self._whiten
        self._movements = Movements(self.inks)

        forms = np.zeros((len(views), len(views)), np.float32)
        to_earlier = map_parallel(lambda row: self._forms(views[row], row + 1), range(len(views)), shared=True)
        for row, values in enumerate(to_earlier):
            forms[row, : row + 1] = forms[: row + 1, row] = values
        self._reach = _reach(forms)
        kernel = self._kernel(forms, self._habits) + self._movements.likeness()
        targets = np.eye(len(self.writers))[self._codes]
        dual, left_out = ridge_solve(kernel.astype(float), _safe_ridge(kernel), targets)
        mixing, self._offsets = _discriminant(left_out, targets)
        self._dual = dual @ mixing

    def evidence(self, ink: Ink) -> tuple[Floats, Ints]:
        """For each writer: from about 0 to 1, how like their hand it is, and the place of their nearest letter."""
        forms = self._forms(views_of(ink))
        kernel = self._kernel(forms[None], habits_of(ink)[None] @ self._whiten) + self._movements.likeness(ink)
        evidence = kernel[0] @ self._dual + self._offsets
        order = np.lexsort((forms, self._codes))
        return evidence, order[np.searchsorted(self._codes[order], np.arange(len(self.writers)))]

    def _forms(self, views: tuple[Floats, Floats], first: int | None = None) -> Floats:
        return np.mean(
            [bank.distances(view, first=first) for bank, view in zip(self._banks, views, strict=True)], axis=0
        )

    def _kernel(self, forms: Floats, habits: Floats) -> Floats:
        apart = np.sqrt(squared_distances(habits, self._habits) / (2 * habits.shape[1]))
        relative = forms / np.sqrt(np.outer(_reach(forms), self._reach))
        return np.exp(-1.3 * relative - 0.6 * apart) + 1.5 * np.exp(-0.3 * apart**2)


def _reach(forms: Floats) -> Floats:
    """How far each letter's nearer neighbours are: an l has many close ones, and a k few."""
    return np.sort(forms, axis=1)[:, 1:30].mean(axis=1) + 0.02 if forms.shape[1] > 1 else np.ones(len(forms))


def _safe_ridge(kernel: Floats, ridge: float = 0.05) -> float:
    """A kernel made of warped distances need not be positive definite, so the ridge grows until it is safely so."""
    identity = np.eye(len(kernel))
    while lapack.dpotrf(kernel + ridge / 2 * identity)[1]:
        ridge *= 2
    return ridge


def _discriminant(left_out: Floats, targets: Floats) -> tuple[Floats, Floats]:
    """A linear discriminant, on the evidence's own scale, of what each letter gets when it is left out of the fit.

    Regression gives too little to a plain hand, or one with few letters, and more letters do not average that away.
    """
    identity, counts = np.eye(targets.shape[1]), targets.sum(axis=0)[:, None]
    own = max(float(np.sum(left_out * targets)) / len(targets), 0.2)
    # Twenty letters' worth of "no correction" keeps this sound in a small gallery.
    means = (targets.T @ left_out + 20 * own * identity) / (counts + 20)
    within = left_out - targets @ (targets.T @ left_out / counts)
    scatter = within.T @ within + identity
    mixing = np.linalg.solve((scatter / np.diag(scatter).mean() + identity) / 2, means.T)
    offsets = -np.sum(means.T * mixing, axis=0) / 2
    mixing, offsets = mixing - mixing.mean(axis=1, keepdims=True), offsets - offsets.mean()
    scale = (np.diag(means).mean() - means.mean()) / (np.diag(means @ mixing + offsets).mean() + 1e-12)
    return scale * mixing, scale * offsets + 1 / len(identity)


def _whitening(habits: Floats, codes: Ints) -> Floats:
    means = np.array([habits[codes == code].mean(axis=0) for code in range(codes.max() + 1)])
    within = habits - means[codes]
    # Ten letters' worth of a plain prior keeps this sound in a small gallery.
    scatter = (within.T @ within + np.eye(habits.shape[1])) / (len(habits) + 10)
    scatter = 0.9 * scatter + np.diag(0.1 * np.diag(scatter) + 0.003)
    return np.linalg.inv(np.linalg.cholesky(scatter)).T
