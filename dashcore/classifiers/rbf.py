"""The radial-basis-function network of El-Alfy (2012), with its trainers."""

from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import softmax
from sklearn.cluster import KMeans
from sklearn.utils import check_random_state

from dashcore.base.arrays import Floats, squared_distances
from dashcore.classifiers.base import Classifier, fit_sharpness, gaussian_units, spread
from dashcore.classifiers.forward_selection import select_units
from dashcore.classifiers.gradient_tuning import tuned

_RIDGES = np.logspace(-8, 1, 10)


class RBFNetwork(Classifier):
    """Gaussian units and linear outputs, one output a class.

    Parameters
    ----------
    trainer
        "forward" adds one tuned unit at a time while the leave-one-out error falls, then sets the weights by ridge
        regression. "kmeans" puts the units on cluster centres and sets the weights by least squares. "hybrid"
        does so too, and then tunes centres, widths and weights together by their gradient.
    max_units
        The most hidden units. By default it follows from the numbers of samples and classes.

    Attributes
    ----------
    centres_ : (units, features)
    widths_ : (units,)
    weights_ : (units + 1, classes), the bias first

    Raises
    ------
    ValueError
        From `fit` and `predict`, if the table holds anything but finite numbers, or has another width.

    Examples
    --------
    >>> RBFNetwork(random_state=0).fit([[0], [1], [2], [8], [9], [10]], list("aaabbb")).predict([[1.5], [7]]).tolist()
    ['a', 'b']
    """

    def __init__(
        self,
        trainer: Literal["forward", "kmeans", "hybrid"] = "forward",
        max_units: int | None = None,
        random_state: int | None = None,
    ) -> None:
        self.trainer = trainer
        self.max_units = max_units
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        samples, codes = self._training_data(X, y)
        targets = np.eye(len(self.classes_))[codes]
        rng = check_random_state(self.random_state)
        most = self.max_units or round(4 * np.sqrt(len(samples)) + 2 * len(self.classes_))
        if self.trainer == "forward":
            self.centres_, self.widths_ = select_units(samples, targets, most, rng)
            ridges = _RIDGES
        elif self.trainer in ("kmeans", "hybrid"):
            self.centres_, self.widths_ = _cluster_units(samples, min(most, max(len(samples) // 2, 2)), rng)
            ridges = _RIDGES[:1] if self.trainer == "kmeans" else _RIDGES
        else:
            raise ValueError(f"trainer must be 'forward', 'kmeans' or 'hybrid', not {self.trainer!r}.")
        self.weights_, held_out = _ridge_weights(self._hidden(samples), targets, ridges)
        self.sharpness_ = fit_sharpness(np.clip(held_out, -1, 2), codes)
        if self.trainer == "hybrid":
            units = self.centres_, self.widths_
            self.centres_, self.widths_, self.weights_ = tuned(samples, targets, *units, self.weights_)
        return self

    def predict_proba(self, X: ArrayLike) -> Floats:
        outputs = self._hidden(self._query_data(X)) @ self.weights_
        return softmax(self.sharpness_ * outputs, axis=1)

    def _hidden(self, samples: Floats) -> Floats:
        return np.column_stack([np.ones(len(samples)), gaussian_units(samples, self.centres_, self.widths_)])


def _cluster_units(samples: Floats, count: int, rng: np.random.RandomState) -> tuple[Floats, Floats]:
    """Each unit reaches twice as far as its nearest neighbours are, so that the units overlap."""
    count = min(count, len(np.unique(samples, axis=0)))
    centres = KMeans(count, n_init=1, random_state=rng).fit(samples).cluster_centers_
    if count == 1:
        return centres, np.array([spread(samples)])
    neighbours = np.sort(squared_distances(centres, centres), axis=1)[:, 1:4]
    return centres, np.maximum(2 * np.sqrt(neighbours.mean(axis=1)), 1e-6 * spread(samples))


def _ridge_weights(hidden: Floats, targets: Floats, ridges: Floats) -> tuple[Floats, Floats]:
    """The weights under the ridge with the least leave-one-out error, and its leave-one-out outputs."""
    left, singular, right = np.linalg.svd(hidden, full_matrices=False)
    projected = left.T @ targets

    def residuals(ridge: float) -> Floats:
        kept = singular**2 / (singular**2 + ridge)
        return (targets - (left * kept) @ projected) / np.maximum(1 - left**2 @ kept, 1e-9)[:, None]

    best = min(ridges, key=lambda ridge: float(np.sum(residuals(ridge) ** 2)))
    return (right.T * (singular / (singular**2 + best))) @ projected, targets - residuals(best)
