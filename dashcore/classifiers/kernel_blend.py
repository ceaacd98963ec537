"""The classifier behind the automatic recipe."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

from dashcore.base.arrays import Floats, Ints
from dashcore.base.ridge import left_out_scores, ridge_inverse
from dashcore.classifiers.base import Classifier, fit_sharpness
from dashcore.samples.labelled import evenly_by_class

MOST_SAMPLES = 5000
"""Time grows with the cube of the samples kept, so larger sets are thinned evenly by class."""
_MOST_FOR_WEIGHTS = 500
_RIDGE = 0.02


class Opinion(NamedTuple):
    probabilities: Floats
    familiarity: Floats
    """How well each sample fits the class that it is given. A typical training sample, held out, has 1."""
    likeness: Floats
    """From 0 to 1, between each sample and each one that the model holds."""


class _Kernel:
    """A Gaussian on one block of features. What it needs of the training samples is worked out once."""

    def __init__(self, samples: Floats, columns: slice) -> None:
        self._columns, self._origin = columns, samples[:, columns].mean(axis=0)
        # The floor keeps a block that hardly varies from magnifying noise.
        self._usual_distance = np.sqrt(2 * samples[:, columns].var(axis=0).sum() + 1e-3)
        self._known = self._placed(samples)
        self._lengths = (self._known**2).sum(axis=1)

    def among(self, rows: Ints | slice = slice(None)) -> Floats:
        known, lengths = self._known[rows], self._lengths[rows]
        return _gaussian(known @ known.T, lengths, lengths)

    def to(self, samples: Floats) -> Floats:
        placed = self._placed(samples)
        return _gaussian(placed @ self._known.T, (placed**2).sum(axis=1), self._lengths)

    def _placed(self, samples: Floats) -> Floats:
        return (samples[:, self._columns] - self._origin) / self._usual_distance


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
    that three samples a class are enough.

    Parameters
    ----------
    blocks
        How many consecutive features each block has. By default all form one.

    Attributes
    ----------
    weights_ : (blocks,), summing to 1
    kept_ : the indices of the training samples that the model holds
    """

    def __init__(self, blocks: Sequence[int] | None = None) -> None:
        self.blocks = blocks

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        samples, codes = self._training_data(X, y)
        edges = np.cumsum([0, *(self.blocks or [samples.shape[1]])])
        if edges[-1] != samples.shape[1]:
            raise ValueError(f"The blocks cover {edges[-1]} features, and X has {samples.shape[1]}.")
        self.kept_ = evenly_by_class(codes, MOST_SAMPLES)
        samples, codes = samples[self.kept_], codes[self.kept_]
        self.kernels_ = [_Kernel(samples, slice(*pair)) for pair in pairwise(edges)]

        some = evenly_by_class(codes, max(_MOST_FOR_WEIGHTS, min(5 * len(self.classes_), 1000)))
        kernels = np.stack([kernel.among(some) for kernel in self.kernels_], dtype=np.float32)
        self.weights_ = _learn_weights(kernels, _targets(codes[some], len(self.classes_)))

        targets = _targets(codes, len(self.classes_))
        self.inverse_ = ridge_inverse(self._weighted(kernel.among() for kernel in self.kernels_), _RIDGE)
        self.dual_ = self.inverse_ @ targets
        held_out = left_out_scores(targets, self.dual_, self.inverse_)
        self.sharpness_ = fit_sharpness(held_out, codes)
        familiarity = _familiarity(held_out, 1 + _RIDGE - 1 / np.diag(self.inverse_))
        by_class = [np.median(familiarity[codes == code]) for code in range(len(self.classes_))]
        overall = max(float(np.median(familiarity)), 1e-3)
        self.usual_familiarity_ = np.clip(by_class, overall / 2, overall)
        return self

    def predict_proba(self, X: ArrayLike) -> Floats:
        samples = self._query_data(X)
        return softmax(self.sharpness_ * (self._blend(samples) @ self.dual_), axis=1)

    def judge(self, X: ArrayLike) -> Opinion:
        likeness = self._blend(self._query_data(X))
        scores = likeness @ self.dual_
        familiarity = _familiarity(scores, ((likeness @ self.inverse_) * likeness).sum(axis=1))
        familiarity /= self.usual_familiarity_[scores.argmax(axis=1)]
        return Opinion(softmax(self.sharpness_ * scores, axis=1), familiarity, likeness)

    def _blend(self, samples: Floats) -> Floats:
        return self._weighted(kernel.to(samples) for kernel in self.kernels_)

    def _weighted(self, kernels: Iterable[Floats]) -> Floats:
        """In place, and one at a time, as each kernel may take hundreds of megabytes."""
        remaining = iter(kernels)
        total = next(remaining)
        total *= self.weights_[0]
        for kernel, weight in zip(remaining, self.weights_[1:], strict=True):
            kernel *= weight
            total += kernel
        return total


def _familiarity(scores: Floats, explained: Floats) -> Floats:
    """The best class's score, times the share of the sample that the training samples explain."""
    return (scores.max(axis=1) + 1 / scores.shape[1]) * explained


def _targets(codes: Ints, classes: int) -> Floats:
    return np.eye(classes)[codes] - 1 / classes


def _learn_weights(kernels: Floats, targets: Floats) -> Floats:
    if len(kernels) == 1:
        return np.ones(1)
    start = np.zeros(len(kernels) + 1)
    best = minimize(
        _loss, start, (kernels, targets), "L-BFGS-B", jac=True, bounds=[(-6, 6)] * len(start), options={"maxiter": 8}
    )
    return softmax(best.x[:-1])


def _loss(parameters: Floats, kernels: Floats, targets: Floats) -> tuple[float, Floats]:
    """The leave-one-out loss and its gradient. The parameters are the weights' logits, then a log sharpness.

    Cross-entropy attends to the samples that are nearly wrong. Where none is, as in a small set, the squared error
    still tells the better blocks from the worse.
    """
    logits, sharpness = parameters[:-1], 8 * np.exp(parameters[-1])
    weights, (count, classes) = softmax(logits), targets.shape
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
