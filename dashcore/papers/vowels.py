"""Paper 3: quadrant densities and a gradient-descent RBF network (Holkar and Singh 2013)."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline

from dashcore.base.arrays import Array, Ints, Mask
from dashcore.base.errors import InputError
from dashcore.base.progress import Progress, silent
from dashcore.recognition.duplicates import duplicate_groups
from dashcore.recognition.recipes import Recipe
from dashcore.samples.labelled import Example, in_content_order

SAMPLES = TRIALS = 5
PUBLISHED_CONVERGED = 75.0
READINGS = ("quadrants", "quadrants-centres", "grid-4")


class Result(NamedTuple):
    summary: pd.DataFrame
    cases: pd.DataFrame
    """With the paper's four features: each training sample's epochs to converge, or the error left."""
    curves: list[list[float]]
    by_writer: bool
    """Whether writers were known. If not, the test is on unseen samples."""


def rerun(examples: Sequence[Example], progress: Progress = silent) -> Result:
    """Each trial trains on five samples a class, and is tested on all that their writers did not write."""
    ordered = in_content_order(examples)
    counts = Counter(example.label for example in ordered)
    if len(counts) < 2 or min(counts.values()) <= SAMPLES:
        raise InputError(f"This experiment needs at least two classes, each with more than {SAMPLES} samples.")
    shapes, labels = [example.shape for example in ordered], np.array([example.label for example in ordered])
    copies = duplicate_groups(shapes)
    writers = np.array([example.writer or "" for example in ordered])
    by_writer = all(writers) and len(set(writers)) > 2 * SAMPLES
    splits = [_split(labels, writers if by_writer else copies, copies, trial) for trial in range(TRIALS)]
    if not all(test.any() for _, test in splits):
        raise InputError("Nothing is left to test on once five samples a class are taken. Add more different samples.")

    rows = [("Published", PUBLISHED_CONVERGED, np.nan)]
    networks: dict[str, list[Pipeline]] = {}
    for number, features in enumerate(READINGS):
        recipe = Recipe(features, "rbf-gradient")
        progress(number / len(READINGS), recipe.title)
        table = recipe.descriptor.table(shapes)
        models = networks[features] = [recipe.fit(table[train], labels[train]) for train, _ in splits]
        converged = np.mean([model[-1].converged_at_ >= 0 for model in models])
        accuracy = np.mean(
            [model.score(table[test], labels[test]) for model, (_, test) in zip(models, splits, strict=True)]
        )
        rows.append((recipe.descriptor.title, float(100 * converged), float(100 * accuracy)))

    papers = [model[-1] for model in networks[READINGS[0]]]
    cases = [
        (trial + 1, labels[i], shapes[i].name, epoch if epoch >= 0 else np.nan, error)
        for trial, (network, (train, _)) in enumerate(zip(papers, splits, strict=True))
        for i, epoch, error in zip(train, network.converged_at_, network.errors_, strict=True)
    ]
    return Result(
        pd.DataFrame(rows, columns=["Source", "Cases converged %", "Unseen accuracy %"]),
        pd.DataFrame(cases, columns=["Trial", "Class", "File", "Epochs to converge", "Error left"]),
        [network.loss_curve_ for network in papers],
        by_writer,
    )


def _split(labels: Array, hands: Array, copies: Ints, trial: int) -> tuple[Ints, Mask]:
    """Hands are put in a random order, and each class takes its samples from the first of them."""
    _, first, inverse = np.unique(hands, return_index=True, return_inverse=True)
    order = np.argsort(np.random.default_rng(trial).permutation(len(hands))[first[inverse]], kind="stable")
    train = np.concatenate([order[labels[order] == label][:SAMPLES] for label in np.unique(labels)])
    return train, ~np.isin(hands, hands[train]) & ~np.isin(copies, copies[train])
