"""Paper 2: NDH and a two-stage PNN (Hoshyarmanesh, Fathi Kazerooni and Bahrami 2015)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from dashcore.base.progress import Progress, part, silent
from dashcore.features import DESCRIPTORS
from dashcore.recognition.comparison import Comparison, compare
from dashcore.recognition.recipes import Recipe
from dashcore.recognition.subclasses import clustered_subclasses, given_subclasses, second_stage, three_against_two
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
    given = given_subclasses(folds)
    truth = clustered_subclasses(folds) if given is None else given
    tables = {key: trials[key].table for key in READINGS} | {"dgm": np.log(DESCRIPTORS["dgm"].table(folds.shapes))}
    subclasses = []
    for number, (key, table) in enumerate(tables.items()):
        progress(0.5 + 0.5 * number / len(tables), f"Subclasses: {DESCRIPTORS[key].title}")
        scores = three_against_two(table, folds.labels, truth), *second_stage(trials["ndh-pooled"], table, truth)
        subclasses.append((DESCRIPTORS[key].title, PUBLISHED_SUBCLASSES.get(key, np.nan), *scores))
    return Result(
        pd.DataFrame(classes, columns=["Source", "Training accuracy %", "Test accuracy %"]),
        pd.DataFrame(
            subclasses,
            columns=["Features", "Published %", "The paper's protocol %", "Given the class %", "Both stages right %"],
        ),
        given is None,
        comparison,
    )
