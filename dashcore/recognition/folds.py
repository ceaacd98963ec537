"""Splitting a set for cross-validation, so that nothing tested has been seen in training."""

import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold

from dashcore.base.arrays import Array, Ints, Mask
from dashcore.base.errors import InputError
from dashcore.recognition.duplicates import duplicate_groups, linked_groups
from dashcore.samples.labelled import Example, Labelled, in_content_order
from dashcore.samples.shape import Sample, Shape


@dataclass(frozen=True)
class Folds:
    examples: list[Labelled]
    fold: Ints
    """The fold in which each example is tested."""
    group: Ints
    """Examples of one group, a writer's or a picture's copies, are always in the same fold."""
    by_writer: bool
    notes: list[str]

    @property
    def count(self) -> int:
        return int(self.fold.max()) + 1

    @property
    def labels(self) -> Array:
        return np.array([example.label for example in self.examples])

    @property
    def shapes(self) -> list[Shape]:
        """Empty for a table of ready features."""
        return [example.shape for example in self.examples if isinstance(example, Example)]

    @property
    def samples(self) -> list[Sample]:
        return [example.sample for example in self.examples if isinstance(example, Example)]

    @property
    def names(self) -> list[str]:
        return [example.name for example in self.examples]

    @property
    def description(self) -> str:
        writers = ", with each writer in one fold only" if self.by_writer else ""
        return (
            f"Stratified {self.count}-fold cross-validation on {len(self.examples):,} samples of "
            f"{len(set(self.labels))} classes{writers}: each sample is tested once, by a model that never saw it."
        )

    def tests(self) -> Iterator[Mask]:
        return (self.fold == number for number in range(self.count))


def make_folds(examples: Sequence[Labelled], count: int = 5, by_writer: bool = False) -> Folds:
    if count < 2:
        raise InputError("Cross-validation needs at least 2 folds.")
    _require_classes({example.label for example in examples}, [])
    ordered = in_content_order(examples)
    labels = np.array([example.label for example in ordered])
    examples_only = [example for example in ordered if isinstance(example, Example)]
    if any(isinstance(example.sample, Shape) for example in examples_only):
        copies = duplicate_groups([example.shape for example in examples_only])
    else:  # Strokes that look the same may have been drawn in opposite directions.
        copies = np.unique([each.digest for each in ordered], return_inverse=True)[1]
    group = _joined_by_writer(ordered, copies) if by_writer else copies
    notes = _duplicate_notes(ordered, copies)
    if by_writer and (strays := sorted(example.name for example in ordered if not example.writer)):
        notes.append(f"Nothing tells the writer of these, so each counts as one of its own: {_listed(strays, 3)}.")

    unit = "writers" if by_writer else "different samples"
    sizes = Counter(label for label, _ in set(zip(labels.tolist(), group.tolist(), strict=True)))
    if lone := sorted(label for label, size in sizes.items() if size < 2):
        notes.append(f"Left out, as a class needs at least 2 {unit} to be both taught and tested: {_listed(lone)}.")
    _require_classes(set(sizes) - set(lone), notes[-1:] if lone else [])
    if small := sorted(label for label, size in sizes.items() if 2 <= size < count):
        notes.append(f"Fewer {unit} than the {count} folds, so their figures are rough. Add more to: {_listed(small)}.")

    kept = ~np.isin(labels, lone)
    fold = _assign(labels[kept], group[kept], min(count, max(sizes.values())))
    return Folds(
        [example for example, keep in zip(ordered, kept, strict=True) if keep], fold, group[kept], by_writer, notes
    )


def has_writers(examples: Sequence[Labelled]) -> bool:
    """Whether most samples share a writer with another, and there are several writers."""
    counts = Counter(example.writer for example in examples if example.writer)
    return len(counts) > 1 and 2 * sum(count for count in counts.values() if count > 1) > len(examples)


def _require_classes(classes: set[str], reasons: list[str]) -> None:
    if len(classes) < 2:
        remedy = "Put each class in a folder of its own, or name the files like apple-1.png and pear-1.png."
        raise InputError(
            " ".join(["At least two classes are needed, with two samples or more each.", *reasons, remedy])
        )


def _joined_by_writer(examples: list[Labelled], copies: Ints) -> Ints:
    """A sample whose writer is not known stands alone."""
    if not has_writers(examples):
        raise InputError(
            "Few of the samples have a writer. Start their names with it, as in ana-1.png, or add a table."
        )
    writers = [f"by {example.writer}" if example.writer else str(place) for place, example in enumerate(examples)]
    firsts = []
    for keys in (np.array(writers), copies):
        _, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
        firsts.append(first[inverse])
    return linked_groups(len(examples), np.tile(np.arange(len(examples)), 2), np.concatenate(firsts))


def _duplicate_notes(examples: list[Labelled], copies: Ints) -> list[str]:
    sets = [
        [examples[i] for i in np.flatnonzero(copies == number)] for number in np.flatnonzero(np.bincount(copies) > 1)
    ]
    disputed = [same for same in sets if len({example.label for example in same}) > 1]

    def named(some: list[list[Labelled]]) -> str:
        return _listed([" = ".join(sorted(example.name for example in same)[:3]) for same in some], 3)

    notes = []
    if sets:
        extra = sum(len(same) - 1 for same in sets)
        repeat = "1 sample repeats" if extra == 1 else f"{extra} samples repeat"
        notes.append(
            f"{repeat} another, or nearly so: {named(sets)}. Copies are kept in one fold, so none gives away an answer."
        )
    if disputed:
        notes.append(f"The same sample is in different classes: {named(disputed)}. Correct or remove one of them.")
    return notes


def _assign(labels: Array, group: Ints, count: int) -> Ints:
    # Classes are numbered as they come, so that renaming one changes no fold.
    _, first, inverse = np.unique(labels, return_index=True, return_inverse=True)
    codes = first[inverse]
    fold = np.zeros(len(labels), int)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The least populated class|The number of unique classes")
        grouped = len(np.unique(group)) < len(group)
        splits = (
            StratifiedGroupKFold(count).split(codes, codes, group)
            if grouped
            else StratifiedKFold(count).split(codes, codes)
        )
        for number, (_, test) in enumerate(splits):
            fold[test] = number
    return np.unique(fold, return_inverse=True)[1]


def _listed(names: list[str], most: int = 8) -> str:
    return "; ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")
