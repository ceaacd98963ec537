"""The classifier behind the automatic recipe."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

from dashcore.base.arrays import Floats, Ints
from dashcore.base.ridge import ridge_inverse, ridge_solve
from dashcore.classifiers.base import Classifier, fit_sharpness
from dashcore.samples.labelled import evenly_by_class

MOST_SAMPLES = 5000
"""Time grows with the cube of the samples kept, so larger sets are thinned evenly by class."""
_MOST_FOR_WEIGHTS = 500
_MOST_IN_DOUBLE_PRECISION = 200
"""Single precision is twice as quick, and moves a probability by a millionth."""
_RIDGE = 0.02
_AT_ONCE = 256
"""Rows of a kernel. So many stay in the processor's cache."""
_MOST_LANDMARKS = 1200
"""The samples by which a new one is judged familiar. What a model keeps of them grows with their square."""
_LONE_SHARPNESS, _LONE_FAMILIARITY = 7.0, 0.2
"""For classes of one sample, which leave nothing to hold out."""
_large_fits = threading.Semaphore(2)
"""Each holds up to 200 MB, however many cores there are."""


class Opinion(NamedTuple):
    probabilities: Floats
    familiarity: Floats
    """How well each sample fits the class that it is given. A typical training sample, held out, has 1."""
    likeness: Floats
    """From 0 to 1, between each sample and each one that the model holds."""


def _gaussian(products: Floats, row_lengths: Floats, column_lengths: Floats) -> Floats:
    """exp(−‖a − b‖²) from a·b and the squared lengths, in place."""
    products *= 2
    products -= row_lengths[:, None]
    products -= column_lengths
    return np.exp(products, out=products)


class KernelBlend(Classifier):
    """Kernel ridge regression on a weighted sum of Gaussian kernels, one for each block of features.

    In a sum, two samples are alike if any one block says so: a turned copy still matches on the blocks that ignore
    turning. The weights minimise the leave-one-out loss, which has a closed form, and are drawn towards equal, so
    that a few samples a class, or one, are enough.

    Parameters
    ----------
    blocks
        How many consecutive features each block has. By default all form one.
    priors
        The weights that the blocks are drawn towards, if not equal ones.

    Attributes
    ----------
    weights_ : (blocks,), summing to 1
    kept_ : the indices of the training samples that the model holds

    Raises
    ------
    ValueError
        From `fit` and `predict`, if the table holds anything but finite numbers, or has another width.

    Examples
    --------
    >>> table, labels = [[0], [1], [2], [8], [9], [10]], list("aaabbb")
    >>> KernelBlend().fit(table, labels).predict([[1.5], [8.5]]).tolist()
    ['a', 'b']
    """

    def __init__(self, blocks: Sequence[int] | None = None, priors: Sequence[float] | None = None) -> None:
        self.blocks = blocks
        self.priors = priors

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        samples, codes = self._training_data(X, y)
        self.edges_ = np.cumsum([0, *(self.blocks or [samples.shape[1]])])
        if self.edges_[-1] != samples.shape[1]:
            raise ValueError(f"The blocks cover {self.edges_[-1]} features, and X has {samples.shape[1]}.")
        self.kept_ = evenly_by_class(codes, MOST_SAMPLES)
        samples, codes = samples[self.kept_], codes[self.kept_]
        # The floor keeps a block that hardly varies, as among two or three samples, from magnifying noise.
        spreads = 2 * samples.var(axis=0) + (samples.mean(axis=0) / len(samples)) ** 2
        usual_distances = np.sqrt(np.add.reduceat(spreads, self.edges_[:-1]) + 1e-3)
        self.origin_, self.scales_ = samples.mean(axis=0), np.repeat(usual_distances, np.diff(self.edges_))
        # Half precision loses nothing that matters, and is all that a model file then needs.
        self.known_ = self._placed(samples).astype(np.float16).astype(np.float32)
        self.lengths_ = self._lengths(self.known_.astype(float))

        targets, has_company = _targets(codes, len(self.classes_)), np.bincount(codes)[codes] > 1
        self.weights_ = softmax(np.log(np.ones(len(usual_distances)) if self.priors is None else self.priors))
        if has_company.mean() > 0.5:
            some = evenly_by_class(codes, max(_MOST_FOR_WEIGHTS, min(5 * len(self.classes_), 1000)))
            kernels = np.stack([*self._kernels(self.known_[some], some)], dtype=np.float32)
            self.weights_ = _learn_weights(kernels, targets[some], np.log(self.weights_))
        some = self.landmarks_ = evenly_by_class(codes, _MOST_LANDMARKS)
        with _large_fits if len(codes) > MOST_SAMPLES / 2 else nullcontext():
            inverse, (self.dual_, held_out) = _solved(self._among_the_known(), some, targets)
        self.sharpness_ = (
            fit_sharpness(held_out[has_company], codes[has_company]) if has_company.mean() > 0.5 else _LONE_SHARPNESS
        )
        self.inverse_ = inverse.astype(np.float32)
        familiarity = _familiarity(held_out[some], 1 + _RIDGE - 1 / np.diag(inverse))
        self.usual_familiarity_ = _usual(
            np.where(has_company[some], familiarity, _LONE_FAMILIARITY), codes[some], len(self.classes_)
        )
        return self

    def predict_proba(self, X: ArrayLike) -> Floats:
        samples = self._query_data(X)
        scores = [
            self._blend(samples[start : start + _AT_ONCE]) @ self.dual_ for start in range(0, len(samples), _AT_ONCE)
        ]
        return softmax(self.sharpness_ * np.concatenate(scores), axis=1)

    def judge(self, X: ArrayLike) -> Opinion:
        likeness = self._blend(self._query_data(X))
        scores, near = likeness @ self.dual_, likeness[:, self.landmarks_].astype(np.float32)
        familiarity = _familiarity(scores, ((near @ self.inverse_) * near).sum(axis=1))
        familiarity /= self.usual_familiarity_[scores.argmax(axis=1)]
        return Opinion(softmax(self.sharpness_ * scores, axis=1), familiarity, likeness)

    def scores_by_block(self, X: ArrayLike) -> Floats:
        """(blocks, samples, classes): what each block adds to each class's score."""
        kernels = self._kernels(self._placed(self._query_data(X)))
        return self.weights_[:, None, None] * np.array([kernel @ self.dual_ for kernel in kernels])

    def _placed(self, samples: Floats) -> Floats:
        placed = samples - self.origin_
        placed /= self.scales_
        return placed.clip(-6e4, 6e4, out=placed)

    def _among_the_known(self) -> Floats:
        """The blend is symmetric, so only half of it is worked out."""
        likeness = np.empty((len(self.known_),) * 2)
        for start in range(0, len(likeness), _AT_ONCE):
            rows, columns = np.s_[start : start + _AT_ONCE], np.s_[: start + _AT_ONCE]
            likeness[rows, columns] = self._weighted(self._kernels(self.known_[rows], columns))
            likeness[:start, rows] = likeness[rows, :start].T
        return likeness

    def _lengths(self, placed: Floats) -> Floats:
        return np.array([np.einsum("ij,ij->i", placed[:, a:b], placed[:, a:b]) for a, b in pairwise(self.edges_)])

    def _kernels(self, placed: Floats, some: Ints | slice = slice(None)) -> Iterator[Floats]:
        """For each block, between the placed samples and some of the known ones."""
        precision = np.float32 if len(self.known_) > _MOST_IN_DOUBLE_PRECISION else np.float64
        placed = np.asarray(placed, precision)
        known: Floats = np.asarray(self.known_[some], precision)
        for (a, b), ours, theirs in zip(
            pairwise(self.edges_), self._lengths(placed), self.lengths_[:, some].astype(precision), strict=True
        ):
            yield _gaussian(placed[:, a:b] @ known[:, a:b].T, ours, theirs)

    def _blend(self, samples: Floats) -> Floats:
        return self._weighted(self._kernels(self._placed(samples)))

    def _weighted(self, kernels: Iterator[Floats]) -> Floats:
        total = next(kernels)
        total *= float(self.weights_[0])
        for kernel, weight in zip(kernels, self.weights_[1:].tolist(), strict=True):
            kernel *= weight
            total += kernel
        return total


def _solved(likeness: Floats, landmarks: Ints, targets: Floats) -> tuple[Floats, tuple[Floats, Floats]]:
    return ridge_inverse(likeness[np.ix_(landmarks, landmarks)], _RIDGE), ridge_solve(likeness, _RIDGE, targets)


def _usual(familiarity: Floats, codes: Ints, classes: int) -> Floats:
    overall = max(float(np.median(familiarity)), 1e-3)
    by_class = [np.median(familiarity[codes == code]) if code in codes else overall for code in range(classes)]
    return np.clip(by_class, overall / 2, overall)


def _familiarity(scores: Floats, explained: Floats) -> Floats:
    """The best class's score, times the share of the sample that the training samples explain."""
    return (scores.max(axis=1) + 1 / scores.shape[1]) * explained


def _targets(codes: Ints, classes: int) -> Floats:
    return np.eye(classes)[codes] - 1 / classes


def _learn_weights(kernels: Floats, targets: Floats, priors: Floats) -> Floats:
    if len(kernels) == 1:
        return np.ones(1)
    start = np.zeros(len(kernels) + 1)
    best = minimize(
        _loss,
        start,
        (kernels, targets, priors),
        "L-BFGS-B",
        jac=True,
        bounds=[(-6, 6)] * len(start),
        options={"maxiter": 8},
    )
    return softmax(priors + best.x[:-1])


def _loss(parameters: Floats, kernels: Floats, targets: Floats, priors: Floats) -> tuple[float, Floats]:
    """The leave-one-out loss and its gradient. The parameters are logits to add to `priors`, then a log sharpness.

    Cross-entropy attends to the samples that are nearly wrong. Where none is, as in a small set, the squared error
    still tells the better blocks from the worse.
    """
    logits, sharpness = parameters[:-1], 8 * np.exp(parameters[-1])
    weights, (count, classes) = softmax(priors + logits), targets.shape
    inverse = ridge_inverse(np.tensordot(weights.astype(kernels.dtype), kernels, 1), _RIDGE)
    dual, diagonal = inverse @ targets, np.diag(inverse)[:, None]
    residuals = dual / diagonal
    scores = targets - residuals

    wanted = 0.99 * targets + 1 / classes
    log_probabilities = log_softmax(sharpness * scores, axis=1)
    squared, evidence = np.sum(residuals**2) + 1e-12, min(count, 40)
    loss = -np.sum(wanted * log_probabilities) + 0.5 * evidence * np.log(squared) + 0.5 * np.sum(logits**2)

    by_entropy = sharpness * (np.exp(log_probabilities) - wanted)
    by_scores = (by_entropy - evidence * residuals / squared) / diagonal
    by_kernel = inverse @ by_scores @ dual.T - (inverse * (by_scores * residuals).sum(axis=1)) @ inverse
    by_weights = kernels.reshape(len(kernels), -1) @ by_kernel.astype(kernels.dtype).ravel()
    by_logits = weights * (by_weights - by_weights @ weights) + logits
    return float(loss), np.append(by_logits, np.sum(by_entropy * scores))
