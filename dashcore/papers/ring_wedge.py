"""Paper 1: ring-wedge energies with an RBF network, an MLP and a tree (El-Alfy 2012)."""

from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from dashcore.base.progress import Progress, silent
from dashcore.recognition.comparison import Comparison, compare
from dashcore.recognition.recipes import METHODS, Recipe
from dashcore.samples.labelled import Example

PUBLISHED = {"rbf": (1.75, 3.75), "mlp": (4.5, 5.25), "tree": (6.625, 17.0)}
"""Training and test error in per cent, from the paper's Table 3."""
CLASSIFIERS = (*PUBLISHED, "rbf-hybrid")
"""The paper describes the last as the usual way to train its network, and gives no figure for it."""
READINGS = {"ring-wedge": "Plain reading", "ring-wedge-straightened": "Straightened first"}


class Result(NamedTuple):
    errors: pd.DataFrame
    comparison: Comparison


def rerun(examples: Sequence[Example], progress: Progress = silent) -> Result:
    recipes = [Recipe(features, classifier) for features in READINGS for classifier in CLASSIFIERS]
    comparison = compare(examples, recipes, progress=progress)
    trials = {trial.recipe: trial for trial in comparison.trials}
    rows = []
    for classifier in CLASSIFIERS:
        title = METHODS[classifier].title
        rows += [(title, "Published", *PUBLISHED[classifier])] if classifier in PUBLISHED else []
        for features, reading in READINGS.items():
            trial = trials[Recipe(features, classifier)]
            rows.append((title, reading, 100 * trial.training_misses.mean(), 100 * trial.test_error))
    return Result(pd.DataFrame(rows, columns=["Classifier", "Source", "Training error %", "Test error %"]), comparison)
