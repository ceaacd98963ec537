"""The probabilistic neural network, as Hoshyarmanesh, Fathi Kazerooni and Bahrami (2015) use it."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import softmax

from dashcore.base.arrays import Floats, squared_distances
from dashcore.classifiers.base import Classifier, spread

_SIGMAS = np.geomspace(0.01, 1.5, 20)
_MOST_HELD_OUT = 1000


class PNN(Classifier):
    """A Gaussian Parzen estimate of each class's density. The answer maximises density × prior × cost.

    Densities are kept as logarithms, so they do not vanish in high dimensions.

    Parameters
    ----------
    sigma
        The smoothing. By default, the one whose leave-one-out probabilities on the training samples are best.
    priors : (classes,)
        In the order of `classes_`. By default, the classes' shares of the training samples.
    costs : (classes,)
        What it costs to miss each class. By default all are equal. `predict_proba` includes them.

    Raises
    ------
    ValueError
        From `fit` and `predict`, if the table holds anything but finite numbers, or has another width.

    Examples
    --------
    >>> PNN(sigma=1, costs=[50, 1]).fit([[0], [2]], ["faulty", "sound"]).predict([[1.5]]).tolist()
    ['faulty']
    """

    def __init__(
        self, sigma: float | None = None, priors: ArrayLike | None = None, costs: ArrayLike | None = None
    ) -> None:
        self.sigma = sigma
        self.priors = priors
        self.costs = costs

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        samples, codes = self._training_data(X, y)
        if self.sigma is not None and not self.sigma > 0:
            raise ValueError("sigma must be above 0.")
        self.patterns_ = samples[np.argsort(codes, kind="stable")]
        self.counts_ = np.bincount(codes)
        priors = self._per_class("priors", self.priors, self.counts_ / len(codes))
        costs = self._per_class("costs", self.costs, np.ones(len(self.counts_)))
        self.log_weights_ = np.log(priors * costs / self.counts_)
        self.sigma_ = self.sigma or self._best_sigma(np.log(priors / self.counts_))
        return self

    def predict_proba(self, X: ArrayLike) -> Floats:
        squared = squared_distances(self._query_data(X), self.patterns_)
        return softmax(self._log_sums(squared, self.sigma_) + self.log_weights_, axis=1)

    def _per_class(self, name: str, given: ArrayLike | None, default: Floats) -> Floats:
        values = default if given is None else np.asarray(given, dtype=float)
        if values.shape != default.shape or not (values > 0).all():
            raise ValueError(f"{name} needs one number above 0 for each of the {len(default)} classes.")
        return values

    def _log_sums(self, squared: Floats, sigma: float) -> Floats:
        """The summation layer: the logarithm of each class's summed kernels."""
        starts = np.cumsum(self.counts_) - self.counts_
        nearest = np.minimum.reduceat(squared, starts, axis=1)
        kernels = np.exp(np.maximum((np.repeat(nearest, self.counts_, axis=1) - squared) / (2 * sigma**2), -50))
        return np.log(np.add.reduceat(kernels, starts, axis=1)) - nearest / (2 * sigma**2)

    def _best_sigma(self, log_weights: Floats) -> float:
        codes = np.repeat(np.arange(len(self.counts_)), self.counts_)
        scale = spread(self.patterns_)
        rows = np.flatnonzero(self.counts_[codes] > 1)
        if not len(rows):
            return 0.3 * scale
        rows = rows[:: -(-len(rows) // _MOST_HELD_OUT)]
        squared = squared_distances(self.patterns_[rows], self.patterns_)
        squared[np.arange(len(rows)), rows] = 1e6 * scale**2
        targets = np.eye(len(self.counts_))[codes[rows]]

        def brier_score(sigma: float) -> float:
            probabilities = softmax(self._log_sums(squared, sigma) + log_weights, axis=1)
            return round(float(((probabilities - targets) ** 2).sum(axis=1).mean()), 6)

        # Among equally good values the smoothest comes first, and wins.
        return float(min(scale * _SIGMAS[::-1], key=brier_score))
