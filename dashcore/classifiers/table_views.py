"""The automatic recipe's aspects for a table, whose columns may have any units and may say nothing."""

from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin

from dashcore.base.arrays import Array, Floats

VIEWS = 3


class TableViews(TransformerMixin, BaseEstimator):
    """The standardised columns three times: all alike, by how well each parts the classes, and by a forest's use."""

    def fit(self, X: Floats, y: Array) -> Self:
        from sklearn.ensemble import ExtraTreesClassifier  # Only tables need it, and it is slow to import.

        self.origin_, self.scales_ = X.mean(axis=0), np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1)
        standard, codes = (X - self.origin_) / self.scales_, np.unique(y, return_inverse=True)[1]
        sums = np.array([standard[codes == code].sum(axis=0) for code in range(codes.max() + 1)])
        explained = (sums**2 / np.bincount(codes)[:, None]).sum(axis=0) / len(X)
        some = np.s_[:: 1 + len(X) // 2000]
        forest = ExtraTreesClassifier(40, max_features=0.5, min_samples_leaf=3, random_state=0)
        used = forest.fit(standard[some], codes[some]).feature_importances_
        emphases = np.array([np.ones_like(used), np.sqrt(explained), used]) + 1e-9
        self.emphases_ = emphases / emphases.max(axis=1, keepdims=True)
        return self

    def transform(self, X: Floats) -> Floats:
        return (((X - self.origin_) / self.scales_)[:, None] * self.emphases_).reshape(len(X), -1)
