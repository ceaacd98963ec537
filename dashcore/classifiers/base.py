"""What the estimators share."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from dashcore.base.arrays import Array, Floats, Ints, squared_distances


class Classifier(ClassifierMixin, BaseEstimator):
    """Validates the data, and answers with the class that `predict_proba` ranks first."""

    classes_: Array

    def predict_proba(self, X: ArrayLike) -> Floats:
        raise NotImplementedError

    def predict(self, X: ArrayLike) -> Array:
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]

    def _training_data(self, X: ArrayLike, y: ArrayLike) -> tuple[Floats, Ints]:
        """The samples (n, features), and each one's place in `classes_`."""
        samples, labels = validate_data(self, X, y, dtype=np.float64, order="C")
        check_classification_targets(labels)
        self.classes_, codes = np.unique(labels, return_inverse=True)
        return samples, codes

    def _query_data(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        return validate_data(self, X, dtype=np.float64, order="C", reset=False)


def gaussian_units(samples: Floats, centres: Floats, widths: Floats) -> Floats:
    """The response (samples, units) of each unit: exp(−‖x − μ‖² / 2σ²)."""
    return np.exp(squared_distances(samples, centres) / (-2 * widths**2))


def spread(samples: Floats) -> float:
    """The root mean square distance from the mean, as the scale on which widths are searched."""
    return float(np.sqrt(samples.var(axis=0).sum())) or 1.0


def fit_sharpness(scores: Floats, codes: Ints) -> float:
    """The factor that makes the softmax of held-out scores a calibrated probability.

    As in Platt scaling, the targets stop short of 1, so that a few samples cannot justify certainty.
    """
    count, classes = scores.shape
    doubt = 1 / (count + 2)
    targets = np.eye(classes)[codes] * (1 - doubt) + doubt / classes
    scale = float(scores.std()) or 1.0

    def loss(log_factor: float) -> float:
        return -float((targets * log_softmax(scores * np.exp(log_factor) / scale, axis=1)).sum())

    return float(np.exp(minimize_scalar(loss, bounds=(-4, 6), method="bounded", options={"xatol": 0.01}).x) / scale)
