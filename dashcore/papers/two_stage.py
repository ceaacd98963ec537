"""Paper 2: NDH and a two-stage PNN (Hoshyarmanesh, Fathi Kazerooni and Bahrami 2015)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.preprocessing import StandardScaler

from dashcore.base.arrays import Array, Floats
from dashcore.base.progress import Progress, part, silent
from dashcore.classifiers import TwoStagePNN
from dashcore.classifiers.two_stage import cluster_subclasses
from dashcore.features import DESCRIPTORS
from dashcore.recognition.comparison import Comparison, Trial, compare
from dashcore.recognition.folds import Folds
from dashcore.recognition.recipes import Recipe
from dashcore.samples.labelled import Example, classes_of

CLASSES = 50
FOLDS = 4
"""With 20 samples a class, each fold is the paper's 15 to train and 5 to test."""
PUBLISHED_CLASSES = (98.4, 91.6)
PUBLISHED_SUBCLASSES = {"ndh": 87.0, "dgm": 73.0}
READINGS = {"ndh": "Plain reading", "ndh-pooled": "Every reference point and mirror"}


class Result(NamedTuple):
    classes: pd.DataFrame
    subclasses: pd.DataFrame
    clustered: bool
    """Whether the subclasses came from clustering, as not every sample had one."""
    comparison: Comparison


def rerun(examples: Sequence[Example], progress: Progress = silent) -> Result:
    """On the first 50 classes in alphabetical order."""
    first = set(sorted(classes_of(examples), key=str.casefold)[:CLASSES])
    recipes = [Recipe(features, "pnn") for features in READINGS]
    comparison = compare([e for e in examples if e.label in first], recipes, FOLDS, progress=part(progress, 0, 0.5))
    trials = {trial.recipe.features: trial for trial in comparison.trials}
    classes = [("Published", *PUBLISHED_CLASSES)] + [
        (reading, 100 - 100 * trials[key].training_misses.mean(), 100 - 100 * trials[key].test_error)
        for key, reading in READINGS.items()
    ]

    folds = comparison.folds
    given = [example.subclass for example in folds.examples if isinstance(example, Example)]
    clustered = None in given
    truth = _clusters(folds) if clustered else np.array(given)
    tables = {key: trials[key].table for key in READINGS} | {"dgm": np.log(DESCRIPTORS["dgm"].table(folds.shapes))}
    subclasses = []
    for number, (key, table) in enumerate(tables.items()):
        progress(0.5 + 0.5 * number / len(tables), f"Subclasses: {DESCRIPTORS[key].title}")
        scores = _second_stage(trials["ndh-pooled"], table, truth)
        subclasses.append((DESCRIPTORS[key].title, PUBLISHED_SUBCLASSES.get(key, np.nan), *scores))
    return Result(
        pd.DataFrame(classes, columns=["Source", "Training accuracy %", "Test accuracy %"]),
        pd.DataFrame(subclasses, columns=["Features", "Published %", "Given the class %", "Both stages right %"]),
        clustered,
        comparison,
    )


def _clusters(folds: Folds) -> Array:
    """These only stand in for missing labels. Clustering on ring-wedge energies favours neither NDH nor DGM."""
    neutral = StandardScaler().fit_transform(DESCRIPTORS["ring-wedge"].table(folds.shapes))
    return cluster_subclasses(neutral, folds.labels, 3)


def _second_stage(first: Trial, details: Floats, truth: Array) -> tuple[float, float]:
    """The share of right subclasses where the true class is given, and where the first stage must find it."""
    table, labels = np.hstack([first.table, details]), first.folds.labels
    columns = range(table.shape[1])
    model = TwoStagePNN(columns[: first.table.shape[1]], columns[first.table.shape[1] :])
    given, both = np.zeros(len(labels), bool), np.zeros(len(labels), bool)
    for test in first.folds.tests():
        model.fit(table[~test], labels[~test], truth[~test])
        rows = test & np.isin(labels, model.classes_)
        given[rows] = model.predict_subclass(table[rows], labels[rows]) == truth[rows]
        both[rows] = given[rows] & (model.predict(table[rows]) == labels[rows])
    return 100 * given.mean(), 100 * both.mean()
