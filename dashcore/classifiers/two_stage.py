"""Class, then subclass (Hoshyarmanesh, Fathi Kazerooni and Bahrami 2015)."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.cluster import AgglomerativeClustering

from dashcore.base.arrays import Array, Floats
from dashcore.classifiers.base import Classifier
from dashcore.classifiers.pnn import PNN


class TwoStagePNN(Classifier):
    """One PNN picks the class; that class's own PNN then picks the subclass.

    Parameters
    ----------
    class_columns, subclass_columns
        The features that each stage sees, so that NDH can pick the class and DGM the subclass. By default all.
    n_subclasses
        How many clusters stand in for the subclasses where `fit` is given none.
    sigma
        For both stages. By default each PNN chooses its own.

    Attributes
    ----------
    clustered_ : whether the subclasses came from clustering
    subclasses_ : the subclass of each training sample

    Raises
    ------
    ValueError
        From `fit` and `predict`, if the table holds anything but finite numbers, or has another width.

    Examples
    --------
    >>> table, labels = [[0], [1], [2], [8], [9], [10]], list("aaabbb")
    >>> TwoStagePNN().fit(table, labels).predict([[1.5], [8.5]]).tolist()
    ['a', 'b']
    """

    def __init__(
        self,
        class_columns: Sequence[int] | None = None,
        subclass_columns: Sequence[int] | None = None,
        n_subclasses: int = 3,
        sigma: float | None = None,
    ) -> None:
        self.class_columns = class_columns
        self.subclass_columns = subclass_columns
        self.n_subclasses = n_subclasses
        self.sigma = sigma

    def fit(self, X: ArrayLike, y: ArrayLike, subclasses: ArrayLike | None = None) -> Self:
        samples, codes = self._training_data(X, y)
        details = _columns(samples, self.subclass_columns)
        self.clustered_ = subclasses is None
        self.subclasses_ = (
            cluster_subclasses(details, codes, self.n_subclasses) if self.clustered_ else np.asarray(subclasses)
        )
        if self.subclasses_.shape != codes.shape:
            raise ValueError("subclasses needs one entry for each sample.")
        self.first_stage_ = PNN(self.sigma).fit(_columns(samples, self.class_columns), codes)
        self.second_stages_ = [
            PNN(self.sigma).fit(details[codes == code], self.subclasses_[codes == code])
            for code in range(len(self.classes_))
        ]
        return self

    def predict_proba(self, X: ArrayLike) -> Floats:
        samples = self._query_data(X)
        return self.first_stage_.predict_proba(_columns(samples, self.class_columns))

    def predict_subclass(self, X: ArrayLike, classes: ArrayLike | None = None) -> Array:
        """Within the predicted classes, or within the given ones to judge the second stage alone."""
        details = _columns(self._query_data(X), self.subclass_columns)
        within = self.predict(X) if classes is None else np.asarray(classes)
        if not np.isin(within, self.classes_).all():
            raise ValueError("classes holds a class that was not trained.")
        answers = np.empty(len(details), self.subclasses_.dtype)
        for label, stage in zip(self.classes_, self.second_stages_, strict=True):
            if (rows := within == label).any():
                answers[rows] = stage.predict(details[rows])
        return answers


def cluster_subclasses(samples: Floats, labels: Array, count: int) -> Array:
    """Ward's clusters within each class, as "group 1", "group 2" and so on."""
    groups = np.zeros(len(samples), int)
    for label in np.unique(labels):
        rows = labels == label
        if rows.sum() > 1:
            groups[rows] = AgglomerativeClustering(min(count, rows.sum())).fit_predict(samples[rows])
    return np.array([f"group {group + 1}" for group in groups])


def _columns(samples: Floats, columns: Sequence[int] | None) -> Floats:
    return samples if columns is None else samples[:, list(columns)]
