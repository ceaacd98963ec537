"""Choosing a setting by cross-validation inside the training samples."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import softmax
from sklearn.base import BaseEstimator, clone

from dashcore.base.arrays import Floats, Ints
from dashcore.classifiers.base import Classifier, fit_sharpness
from dashcore.samples.labelled import rank_in_class

_FOLDS = 3


class Tuned(Classifier):
    """An estimator with the best of some settings, and probabilities calibrated on its held-out scores.

    Unlike `GridSearchCV` it copes with classes of one or two samples, which users do bring.

    Parameters
    ----------
    settings
        Parameters of `estimator` to try. Among equally good ones the first wins, so list the simplest first.
    """

    def __init__(self, estimator: BaseEstimator, settings: Sequence[dict[str, Any]]) -> None:
        self.estimator = estimator
        self.settings = settings

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        samples, codes = self._training_data(X, y)
        # A class's first sample is never held out, so that every fold knows every class.
        rank = rank_in_class(codes)
        fold = np.where(rank > 0, (rank + codes) % _FOLDS, -1)
        tested = fold >= 0

        best, self.sharpness_ = 0, 1.0
        if tested.any():
            scores = [self._held_out(setting, samples, codes, fold)[tested] for setting in self.settings]
            best = int(np.argmax([np.sum(each.argmax(axis=1) == codes[tested]) for each in scores]))
            self.sharpness_ = fit_sharpness(scores[best], codes[tested])
        self.best_ = self._fitted(self.settings[best], samples, codes)
        return self

    def predict_proba(self, X: ArrayLike) -> Floats:
        samples = self._query_data(X)
        return softmax(self.sharpness_ * _scores(self.best_, samples), axis=1)

    def _fitted(self, setting: dict[str, Any], samples: Floats, codes: Ints) -> BaseEstimator:
        model = clone(self.estimator).set_params(**setting)
        if "n_neighbors" in setting:
            model.set_params(n_neighbors=min(setting["n_neighbors"], len(samples)))
        return model.fit(samples, codes)

    def _held_out(self, setting: dict[str, Any], samples: Floats, codes: Ints, fold: Ints) -> Floats:
        scores = np.zeros((len(samples), len(self.classes_)))
        for number in np.unique(fold[fold >= 0]):
            test = fold == number
            scores[test] = _scores(self._fitted(setting, samples[~test], codes[~test]), samples[test])
        return scores


def _scores(model: BaseEstimator, samples: Floats) -> Floats:
    if hasattr(model, "predict_proba"):
        return model.predict_proba(samples)
    margins = model.decision_function(samples)
    return np.column_stack([-margins, margins]) if margins.ndim == 1 else margins
