"""The RBF network of Holkar and Singh (2013), in which weights, centres and widths all learn."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit, log_expit, softmax
from sklearn.utils import check_random_state

from dashcore.base.arrays import Floats, Ints, squared_distances
from dashcore.base.compiled import compiled
from dashcore.classifiers.base import Classifier, gaussian_units, spread


class GradientRBF(Classifier):
    """Gaussian units, a bias unit and sigmoid outputs, trained by gradient descent on squared error.

    Patterns are presented one at a time, never of the same class twice running.

    Parameters
    ----------
    n_units
        Hidden units, which start on training samples of each class in turn. By default five for each class.
    weight_rate, centre_rate, width_rate
        The three learning rates. The last two apply to data of unit spread, and are scaled to the data's own.
    max_iterations
        The most patterns presented.
    tolerance
        Training stops once every pattern's error, half the sum of its squared output errors, is below this.

    Attributes
    ----------
    centres_ : (units, features)
    widths_ : (units,)
    weights_ : (units + 1, classes), the bias first
    loss_curve_ : the mean error of the patterns after each epoch
    errors_ : each pattern's error at the end
    converged_at_ : for each pattern the epoch from which its error stayed within the tolerance, or -1

    Raises
    ------
    ValueError
        From `fit` and `predict`, if the table holds anything but finite numbers, or has another width.

    Examples
    --------
    >>> table, labels = [[0], [1], [2], [8], [9], [10]], list("aaabbb")
    >>> GradientRBF(random_state=0).fit(table, labels).predict([[1.5], [8.5]]).tolist()
    ['a', 'b']
    """

    def __init__(
        self,
        n_units: int | None = None,
        weight_rate: float = 2.0,
        centre_rate: float = 0.03,
        width_rate: float = 0.01,
        max_iterations: int = 50_000,
        tolerance: float = 0.01,
        random_state: int | None = None,
    ) -> None:
        self.n_units = n_units
        self.weight_rate = weight_rate
        self.centre_rate = centre_rate
        self.width_rate = width_rate
        self.max_iterations = max_iterations
        self.tolerance = tolerance
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        samples, codes = self._training_data(X, y)
        rng = check_random_state(self.random_state)
        targets = np.eye(len(self.classes_))[codes]
        self._start(samples, codes, rng)
        scale = spread(samples)
        rates = (float(self.weight_rate), self.centre_rate * scale**2, self.width_rate * scale**2)

        self.loss_curve_: list[float] = []
        self.converged_at_ = np.full(len(samples), -1)
        self.n_iter_, last_class = 0, -1
        while self.n_iter_ < self.max_iterations and (self.converged_at_ < 0).any():
            order = presentation_order(codes, rng, last_class)[: self.max_iterations - self.n_iter_]
            _descend(samples[order], targets[order], self.weights_, self.centres_, self.widths_, rates, 0.02 * scale)
            self.n_iter_, last_class = self.n_iter_ + len(order), codes[order[-1]]
            self._record(0.5 * ((expit(self._activations(samples)) - targets) ** 2).sum(axis=1))
        return self

    def predict_proba(self, X: ArrayLike) -> Floats:
        """The sigmoid outputs, scaled to sum to 1."""
        return softmax(log_expit(self._activations(self._query_data(X))), axis=1)

    def _start(self, samples: Floats, codes: Ints, rng: np.random.RandomState) -> None:
        classes = len(self.classes_)
        order = presentation_order(codes, rng)
        chosen = order[np.sort(np.unique(order, return_index=True)[1])][: self.n_units or 5 * classes]
        self.centres_ = samples[chosen]
        neighbours = np.sort(squared_distances(self.centres_, self.centres_), axis=1)[:, :4]
        self.widths_ = np.maximum(0.7 * np.sqrt(neighbours.mean(axis=1)), 0.1 * spread(samples))
        self.weights_ = rng.uniform(-0.1, 0.1, (len(chosen) + 1, classes))
        # Outputs that start at one in the number of classes are not all driven flat to 0 by the first patterns.
        self.weights_[0] -= np.log(max(classes - 1, 1))

    def _activations(self, samples: Floats) -> Floats:
        return self.weights_[0] + gaussian_units(samples, self.centres_, self.widths_) @ self.weights_[1:]

    def _record(self, errors: Floats) -> None:
        self.errors_ = errors
        self.loss_curve_.append(float(errors.mean()))
        since = np.where(self.converged_at_ < 0, len(self.loss_curve_), self.converged_at_)
        self.converged_at_ = np.where(errors < self.tolerance, since, -1)


def presentation_order(codes: Ints, rng: np.random.RandomState, last_class: int = -1) -> Ints:
    """One epoch: the classes take turns, each in random order. Smaller classes repeat until the largest is through."""
    counts = np.bincount(codes)
    by_class = np.lexsort((rng.random_sample(len(codes)), codes))
    turns = rng.permutation(len(counts))
    if turns[0] == last_class:
        turns = turns[::-1]
    starts = np.cumsum(counts) - counts
    return by_class[(starts[turns] + np.arange(counts.max())[:, None] % counts[turns]).ravel()]


@compiled(fastmath=True)
def _descend(
    patterns: Floats,
    targets: Floats,
    weights: Floats,
    centres: Floats,
    widths: Floats,
    rates: tuple[float, float, float],
    least_width: float,
) -> None:
    """One step down the gradient for each pattern in turn, in place."""
    units, features = centres.shape
    classes = weights.shape[1]
    weight_rate, centre_rate, width_rate = rates
    squared, response, delta = np.empty(units), np.empty(units), np.empty(classes)
    for p in range(len(patterns)):
        for j in range(classes):
            delta[j] = weights[0, j]
        for k in range(units):
            total = 0.0
            for i in range(features):
                total += (patterns[p, i] - centres[k, i]) ** 2
            squared[k] = total
            response[k] = np.exp(-total / (2 * widths[k] ** 2))
            for j in range(classes):
                delta[j] += response[k] * weights[k + 1, j]
        for j in range(classes):
            output = 0.5 + 0.5 * np.tanh(0.5 * delta[j])
            delta[j] = (targets[p, j] - output) * output * (1 - output)
            weights[0, j] += weight_rate * delta[j]
        for k in range(units):
            if response[k] < 1e-12:
                continue
            blame = 0.0
            for j in range(classes):
                blame += delta[j] * weights[k + 1, j]
                weights[k + 1, j] += weight_rate * delta[j] * response[k]
            pull = blame * response[k] / widths[k] ** 2
            for i in range(features):
                centres[k, i] += centre_rate * pull * (patterns[p, i] - centres[k, i])
            widths[k] = max(widths[k] + width_rate * pull * squared[k] / widths[k], least_width)
