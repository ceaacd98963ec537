"""How the error grows when test samples are turned, roughened or partly hidden."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.random import Generator

from dashcore.base.arrays import Floats, Ints
from dashcore.base.progress import Progress, silent
from dashcore.base.work import map_parallel
from dashcore.generated.distortions import cut_ink, occluded, roughened, shaken_ink, transformed, turned_ink
from dashcore.recognition.comparison import Comparison, Trial
from dashcore.samples.ink import Ink
from dashcore.samples.shape import Shape

_COLUMNS = ["Damage", "Level", "Method", "Error %"]
MOST_SAMPLES = 100
HOW_DAMAGED = (
    f"Up to {MOST_SAMPLES} samples are damaged, then given to the model that had not seen them. "
    "The models were trained on undamaged samples."
)


class Damage(NamedTuple):
    levels: tuple[float, ...]
    apply: Callable[[Shape, float, Generator], Shape]
    apply_to_ink: Callable[[Ink, float, Generator], Ink]


DAMAGES = {
    "Rotation, degrees": Damage((0, 15, 45, 90, 180), lambda shape, level, _: transformed(shape, level), turned_ink),
    "Edge noise, % of size": Damage(
        (0, 0.5, 1, 2, 4), lambda shape, level, rng: roughened(shape, level / 100, rng), shaken_ink
    ),
    "Occlusion, % hidden": Damage(
        (0, 5, 10, 20, 30), lambda shape, level, rng: occluded(shape, level / 100, rng), cut_ink
    ),
}


def robustness(comparison: Comparison, progress: Progress = silent) -> pd.DataFrame:
    """Each damaged sample goes to the model of its own fold, which was trained on other, undamaged samples."""
    folds = comparison.folds
    if not folds.samples:
        return pd.DataFrame(columns=_COLUMNS)
    chosen, originals = np.random.default_rng(0).permutation(len(folds.examples))[:MOST_SAMPLES], folds.samples
    steps = [(name, level) for name, damage in DAMAGES.items() for level in damage.levels]
    descriptors = {trial.recipe.descriptor for trial in comparison.trials}

    def errors_at(step: tuple[str, float]) -> list[float]:
        (name, level), rng = step, np.random.default_rng(steps.index(step))
        if level == 0:
            return [trial.wrong[chosen].mean() for trial in comparison.trials]
        _, on_shape, on_ink = DAMAGES[name]
        samples = (originals[place] for place in chosen)
        damaged = [
            on_ink(each, level, rng) if isinstance(each, Ink) else on_shape(each, level, rng) for each in samples
        ]
        tables = {descriptor: descriptor.measure(damaged) for descriptor in descriptors}
        return [_error(trial, chosen, tables[trial.recipe.descriptor]) for trial in comparison.trials]

    found = map_parallel(errors_at, steps, progress, "Damaging test samples", shared=True)
    rows = [
        (*step, trial.recipe.title, 100 * error)
        for step, errors in zip(steps, found, strict=True)
        for trial, error in zip(comparison.trials, errors, strict=True)
    ]
    return pd.DataFrame(rows, columns=_COLUMNS)


def _error(trial: Trial, chosen: Ints, table: Floats) -> float:
    fold, labels = trial.folds.fold[chosen], trial.folds.labels[chosen]
    wrong = (
        np.sum(trial.models[number].predict(table[fold == number]) != labels[fold == number])
        for number in np.unique(fold)
    )
    return sum(wrong) / len(chosen)
