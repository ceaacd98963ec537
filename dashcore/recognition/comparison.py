"""Several recipes, cross-validated on identical folds."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from math import comb
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.metrics import confusion_matrix
from sklearn.pipeline import Pipeline

from dashcore.base.arrays import Array, Floats, Mask
from dashcore.base.errors import InputError
from dashcore.base.progress import Progress, part, silent
from dashcore.base.work import map_parallel
from dashcore.recognition.folds import Folds, make_folds
from dashcore.recognition.recipes import Recipe
from dashcore.recognition.statistics import FEWEST_GROUPS, chance_of_lead, class_measures, error_interval
from dashcore.samples.labelled import Labelled, Measured, classes_of

HOW_MEASURED = (
    "Test error is on samples that the model had not seen, training error on those it had. “From” and “to” bound "
    "95 % intervals. A p below 0.05 means that the best method's lead is more than noise. Every method had the same "
    "folds, and learnt its scaling and settings inside each one."
)


@dataclass(frozen=True, eq=False)
class Trial:
    """One recipe's results."""

    recipe: Recipe
    folds: Folds
    table: Floats
    models: list[Pipeline]
    answers: Array
    """For each example, the answer of the model that did not see it."""
    training_misses: Floats
    """For each example, the share of the models trained on it that still get it wrong."""
    seconds: float

    @property
    def wrong(self) -> Array:
        return self.answers != self.folds.labels

    @property
    def test_error(self) -> float:
        return float(self.wrong.mean())

    @property
    def confusion(self) -> pd.DataFrame:
        classes = classes_of(self.folds.examples)
        return pd.DataFrame(confusion_matrix(self.folds.labels, self.answers, labels=classes), classes, classes)

    @property
    def by_class(self) -> pd.DataFrame:
        return class_measures(self.confusion)

    def examples_in(self, label: str, answer: str) -> list[Labelled]:
        """The samples behind one cell of the confusion matrix."""
        return [self.folds.examples[i] for i in np.flatnonzero((self.folds.labels == label) & (self.answers == answer))]


@dataclass(frozen=True, eq=False)
class Comparison:
    folds: Folds
    trials: list[Trial]
    """The lowest test error first."""

    def chance_of_lead(self, rival: Trial) -> float:
        """How often luck alone would give the winner such a lead, allowing for its being picked as the best of all."""
        return min(1.0, comb(len(self.trials), 2) * chance_of_lead(self.trials[0].wrong, rival.wrong, self.folds.group))

    @property
    def verdict(self) -> str:
        best, *rivals = self.trials
        result = f"{100 * best.test_error:.1f} % errors ({best.wrong.sum()} of {len(best.wrong):,} samples)"
        if not rivals:
            return f"{best.recipe.title} made {result}."
        close = [rival.recipe.title for rival in rivals if self.chance_of_lead(rival) >= 0.05]
        if best.test_error == rivals[0].test_error:
            return f"A tie: {best.recipe.title} and {rivals[0].recipe.title} both made {result}."
        if (groups := len(np.unique(self.folds.group))) < FEWEST_GROUPS and self.folds.by_writer:
            return f"{best.recipe.title} did best, with {result}. {groups} writers are too few to tell that from luck."
        if not close:
            return f"{best.recipe.title} did best, with {result}. Its lead is more than noise."
        others = close[0] if len(close) == 1 else f"{close[0]} and {len(close) - 1} more"
        return f"{best.recipe.title} did best, with {result}. Its lead over {others} could be noise."

    @property
    def summary(self) -> pd.DataFrame:
        """Errors in per cent with their 95 % intervals. Seconds cover measuring, training and testing."""
        rows = []
        for trial in self.trials:
            row: dict[str, object] = {"Method": trial.recipe.title}
            for stage, wrong in (("Test", trial.wrong), ("Training", trial.training_misses)):
                low, high = error_interval(wrong, self.folds.group)
                row |= {f"{stage} error %": 100 * wrong.mean(), f"{stage} from": 100 * low, f"{stage} to": 100 * high}
            chance = np.nan if trial is self.trials[0] else self.chance_of_lead(trial)
            rows.append(row | {"p against the best": chance, "Seconds": trial.seconds})
        return pd.DataFrame(rows)

    @property
    def answers(self) -> pd.DataFrame:
        known = {
            "File": self.folds.names,
            "Class": self.folds.labels,
            "Fold": self.folds.fold + 1,
        }
        return pd.DataFrame(known | {trial.recipe.title: trial.answers for trial in self.trials}).sort_values("File")


def compare(
    examples: Sequence[Labelled],
    recipes: Sequence[Recipe],
    folds: int = 5,
    by_writer: bool = False,
    progress: Progress = silent,
) -> Comparison:
    if not recipes:
        raise InputError("Choose at least one kind of features and one classifier.")
    progress(0, "Looking for duplicates")
    split = make_folds(examples, folds, by_writer)
    unique = list(dict.fromkeys(each.suited_to(split.samples) for each in _for_ready_features(recipes, examples)))
    tables, seconds = _measure(unique, split, part(progress, 0, 0.3))
    trials = cross_validate({each: tables[each.features] for each in unique}, split, part(progress, 0.3, 1))
    timed = [replace(trial, seconds=trial.seconds + seconds[trial.recipe.features]) for trial in trials]
    return Comparison(split, sorted(timed, key=lambda trial: trial.test_error))


def cross_validate(
    tables: Mapping[Recipe, Floats], folds: Folds, progress: Progress = silent, on_training: bool = True
) -> list[Trial]:
    """Each recipe on its table, which has a row for each of the folds' examples.

    Unless the models are also tried `on_training` samples, `Trial.training_misses` is all 0.
    """
    tests, labels = list(folds.tests()), folds.labels
    tasks = [(recipe, table, labels, test, test | on_training) for recipe, table in tables.items() for test in tests]
    runs = iter(map_parallel(_run_fold, tasks, progress, "Testing each method"))
    return [_trial(recipe, folds, table, list(islice(runs, len(tests)))) for recipe, table in tables.items()]


def _for_ready_features(recipes: Sequence[Recipe], examples: Sequence[Labelled]) -> Sequence[Recipe]:
    """A table's own features take the place of whichever were asked for."""
    columns = {example.feature_names for example in examples if isinstance(example, Measured)}
    if len(columns) > 1:
        raise InputError("The feature tables have different columns. Compare one table at a time.")
    return [Recipe("table", recipe.classifier, *columns) for recipe in recipes] if columns else recipes


def _measure(recipes: Sequence[Recipe], folds: Folds, progress: Progress) -> tuple[dict[str, Floats], dict[str, float]]:
    """The table of each kind of features, and the seconds that it took."""
    descriptors = {recipe.features: recipe.descriptor for recipe in recipes}
    ready = [example.values for example in folds.examples if isinstance(example, Measured)]
    tables, seconds = {}, {}
    for number, (key, descriptor) in enumerate(descriptors.items()):
        start, report = time.perf_counter(), part(progress, number / len(descriptors), (number + 1) / len(descriptors))
        tables[key] = np.array(ready) if ready else descriptor.table(folds.samples, report)
        seconds[key] = time.perf_counter() - start
    return tables, seconds


class _Run(NamedTuple):
    model: Pipeline
    answers: Array
    """For every sample, and its own label where it was not asked about."""
    seconds: float


def _run_fold(task: tuple[Recipe, Floats, Array, Mask, Mask]) -> _Run:
    recipe, table, labels, test, asked = task
    start = time.perf_counter()
    model, answers = recipe.fit(table[~test], labels[~test]), labels.copy()
    answers[asked] = model.predict(table[asked])
    return _Run(model, answers, time.perf_counter() - start)


def _trial(recipe: Recipe, folds: Folds, table: Floats, runs: list[_Run]) -> Trial:
    labels = folds.labels
    answers, misses = labels.copy(), np.zeros(len(labels))
    for test, run in zip(folds.tests(), runs, strict=True):
        answers[test] = run.answers[test]
        misses += ~test & (run.answers != labels)
    seconds = sum(run.seconds for run in runs)
    return Trial(recipe, folds, table, [run.model for run in runs], answers, misses / (folds.count - 1), seconds)
