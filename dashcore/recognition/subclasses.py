"""How well the second stage of a two-stage PNN tells the subclasses within a class."""

import numpy as np
from sklearn.preprocessing import StandardScaler

from dashcore.base.arrays import Array, Floats
from dashcore.classifiers import PNN, TwoStagePNN
from dashcore.classifiers.two_stage import cluster_subclasses
from dashcore.features import DESCRIPTORS
from dashcore.recognition.comparison import Trial
from dashcore.recognition.folds import Folds
from dashcore.samples.labelled import Example, rank_in_class

_TRAINED, _TESTED = 3, 2


def given_subclasses(folds: Folds) -> Array | None:
    """None unless every sample has one."""
    given = [example.subclass if isinstance(example, Example) else None for example in folds.examples]
    return None if None in given else np.array(given)


def clustered_subclasses(folds: Folds) -> Array:
    """These only stand in for missing labels. Clustering on ring-wedge energies favours neither NDH nor DGM."""
    neutral = StandardScaler().fit_transform(DESCRIPTORS["ring-wedge"].table(folds.shapes))
    return cluster_subclasses(neutral, folds.labels, 3)


def second_stage(first: Trial, details: Floats, truth: Array) -> tuple[float, float]:
    """The per cent of right subclasses where the true class is given, and where the trial had to find it."""
    labels, model = first.folds.labels, TwoStagePNN()
    right = np.zeros(len(labels), bool)
    for test in first.folds.tests():
        model.fit(details[~test], labels[~test], truth[~test])
        rows = test & np.isin(labels, model.classes_)
        right[rows] = model.predict_subclass(details[rows], labels[rows]) == truth[rows]
    return 100 * right.mean(), 100 * (right & ~first.wrong).mean()


def three_against_two(details: Floats, labels: Array, truth: Array) -> float:
    """The protocol of Hoshyarmanesh and others: in each class, three samples of a subclass train, and two test.

    Each of five turns takes another three. The result is the mean per cent over the classes that have two subclasses
    of five samples or more, or NaN if there is none.
    """
    shares, size = [], _TRAINED + _TESTED
    for label in np.unique(labels):
        rows = np.flatnonzero(labels == label)
        _, codes, counts = np.unique(truth[rows], return_inverse=True, return_counts=True)
        ranks = rank_in_class(codes)
        used = (counts[codes] >= size) & (ranks < size)
        for turn in range(size) if np.sum(counts >= size) > 1 else ():
            train, test = (rows[used & (((ranks + turn) % size < _TRAINED) == is_trained)] for is_trained in (1, 0))
            shares.append(PNN().fit(details[train], truth[train]).score(details[test], truth[test]))
    return 100 * float(np.mean(shares)) if shares else np.nan
