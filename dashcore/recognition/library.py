"""A user's teaching sets, and the models trained from them, on disk."""

import threading
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from dashcore.base.errors import InputError, naming
from dashcore.base.names import one_spelling
from dashcore.base.progress import Progress, silent
from dashcore.features.sizes import NO_SCALE
from dashcore.recognition.model import Model
from dashcore.recognition.recipes import AUTO, WITH_SIZE, Recipe
from dashcore.samples.labelled import Example
from dashcore.samples.shape import Sample, Shape, as_shape
from dashcore.storage.entries import Damaged, Entry, clean_name
from dashcore.storage.store import Store

_BY_SIZE = b"by size"
"""Kept beside each sample of a model that goes by size too."""


class Library:
    """A model is kept as the samples that it was trained on, under the name of its set."""

    def __init__(self, folder: Path | None) -> None:
        """Without a folder, all is kept in memory."""
        self.sets, self._trained = (
            Store(folder / name if folder else b"", "collection of sets") for name in ("sets.db", "models.db")
        )
        self._models: dict[str, tuple[object, Model]] = {}
        self._training = threading.Lock()

    def set_names(self) -> list[str]:
        """With those of which only a model is left."""
        return sorted({entry.owner for entry in self.sets.entries()} | {*self.model_names()})

    def model_names(self) -> list[str]:
        return sorted({entry.owner for entry in self._trained.entries()})

    def entries(self, name: str | None = None) -> list[Entry]:
        """Of one set, or of all."""
        return [entry for entry in self.sets.entries() if name in (None, entry.owner)]

    def trained_entries(self, name: str) -> list[Entry]:
        return [entry for entry in self._trained.entries() if entry.owner == name]

    def recipe(self, name: str) -> Recipe:
        """The one that the set was last trained with."""
        return WITH_SIZE if any(entry.measures == _BY_SIZE for entry in self.trained_entries(name)) else AUTO

    def is_behind(self, name: str) -> bool:
        """Whether the set has changed since its model was trained."""
        return content(self.entries(name)) != content(self.trained_entries(name))

    def add(self, name: str, labelled: Iterable[Example]) -> int:
        """Returns how many were new. A sample that comes again with another scale takes that scale."""
        name, usable = clean_name(name, "set"), [*map(teachable, labelled)]
        entries = [
            Entry(name, label, e.sample, "object", e.subclass or "", e.writer or "", e.added)
            for e, label in zip(usable, self._as_known(name, [each.label for each in usable]), strict=True)
        ]
        scales = {(digest, tag): scale for digest, tag, scale in content(entries) if scale}
        outdated = [e for e in self.entries(name) if scales.get(_identity(e)[:2]) not in (None, _identity(e)[2])]
        return self.sets.add(entries, instead_of=outdated)

    def correct(self, name: str, sample: Sample, label: str) -> None:
        """Teach a set's model one more sample. If the set has it under another class, it moves."""
        [label], recipe = self._as_known(name, [clean_name(label, "class")]), self.recipe(name)
        if not recipe.suits(sample):
            raise InputError(NO_SCALE, sample.name)
        self.move([entry for entry in self.entries(name) if _are_the_same(entry.sample, sample)], tag=label)
        if not any(_are_the_same(entry.sample, sample) for entry in self.entries(name)):
            self.sets.add([Entry(name, label, sample)])
        self.train(name, recipe)

    def move(self, entries: Sequence[Entry], owner: str | None = None, tag: str | None = None) -> None:
        """In their sets and models alike."""
        moved = {(entry.owner, *_identity(entry)[:2]) for entry in entries}
        self._trained.move([e for e in self._trained.entries() if (e.owner, *_identity(e)[:2]) in moved], owner, tag)
        self.sets.move(entries, owner, tag)
        self._follow({entry.owner for entry in entries})

    def delete(self, entries: Sequence[Entry]) -> None:
        """From their sets and models alike."""
        self.sets.delete(entries)
        self._follow({entry.owner for entry in entries})

    def train(self, name: str, recipe: Recipe = AUTO) -> None:
        entries = self.entries(name)
        if len({entry.tag for entry in entries}) < 2:
            raise InputError("At least two classes are needed. Add samples of another class.")
        if unsuited := [entry.sample for entry in entries if not recipe.suits(entry.sample)]:
            raise InputError(NO_SCALE, unsuited[0].name)
        marked = [entry._replace(measures=_BY_SIZE if recipe == WITH_SIZE else b"") for entry in entries]
        self._trained.add(marked, instead_of=self._trained.owned_by(name))

    def model(self, name: str, progress: Progress = silent) -> Model:
        entries, recipe = self.trained_entries(name), self.recipe(name)
        with self._training:
            if name not in self._models or self._models[name][0] != (content(entries), recipe):
                self._models[name] = (content(entries), recipe), Model(examples(entries), recipe, progress)
            return self._models[name][1]

    def rename(self, name: str, new_name: str) -> str:
        new_name = clean_name(new_name, "set")
        if new_name != name and new_name in self.set_names():
            raise InputError(f"There is already a set called “{new_name}”. Choose another name.")
        for store in (self.sets, self._trained):
            store.move(store.owned_by(name), owner=new_name)
        self._models.pop(name, None)
        return new_name

    def delete_set(self, name: str) -> None:
        for store in (self.sets, self._trained):
            store.delete(store.owned_by(name))
        self._models.pop(name, None)

    def damaged(self) -> list[Damaged]:
        return [*self.sets.damaged(), *self._trained.damaged()]

    def delete_damaged(self) -> None:
        for store in (self.sets, self._trained):
            store.delete(store.damaged())

    def _as_known(self, name: str, labels: Sequence[str]) -> list[str]:
        return one_spelling(labels, (entry.tag for entry in self.entries(name)))

    def _follow(self, names: Iterable[str]) -> None:
        """A model holds nothing that its set has lost, and goes when fewer than two classes are left."""
        for name in names:
            held, trained = {_identity(entry)[:2] for entry in self.entries(name)}, self.trained_entries(name)
            lost = [entry for entry in trained if _identity(entry)[:2] not in held]
            is_a_model = len({entry.tag for entry in trained if _identity(entry)[:2] in held}) > 1
            if doomed := lost if is_a_model else trained:
                self._trained.delete(doomed)
            self._models.pop(name, None)


def teachable(example: Example) -> Example:
    """With its class's name cleaned. Raises `InputError` for one that has no shape, or no usable class."""
    with naming(example.name):
        as_shape(example.sample)
        return replace(example, label=clean_name(example.label, "class"))


def _are_the_same(first: Sample, second: Sample) -> bool:
    """A pen sample may have been stored as its picture."""
    return (
        (first.digest == second.digest)
        if type(first) is type(second)
        else as_shape(first).digest == as_shape(second).digest
    )


def _identity(entry: Entry) -> tuple[str, str, float | None]:
    return entry.sample.digest, entry.tag, entry.sample.mm_per_pixel if isinstance(entry.sample, Shape) else None


def content(entries: Iterable[Entry]) -> frozenset[tuple[str, str, float | None]]:
    return frozenset(map(_identity, entries))


def examples(entries: Iterable[Entry]) -> list[Example]:
    return [Example(each.sample, each.tag, each.subclass or None, each.writer or None, each.added) for each in entries]
