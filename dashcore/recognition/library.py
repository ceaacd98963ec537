"""A user's teaching sets, and the models trained from them, on disk."""

import threading
from collections.abc import Iterable
from pathlib import Path

from dashcore.base.errors import InputError
from dashcore.base.progress import Progress, silent
from dashcore.recognition.model import Model
from dashcore.recognition.recipes import AUTO
from dashcore.samples.labelled import Example
from dashcore.samples.shape import Sample, as_shape
from dashcore.storage.entries import Damaged, Entry, clean_name
from dashcore.storage.store import Store


class Library:
    """A model is kept as the samples that it was trained on, under the name of its set."""

    def __init__(self, folder: Path) -> None:
        self.sets = Store(folder / "sets.db", "collection of sets")
        self._trained = Store(folder / "models.db", "collection of sets")
        self._models: dict[str, tuple[frozenset[tuple[str, str]], Model]] = {}
        self._training = threading.Lock()

    def set_names(self) -> list[str]:
        return sorted({entry.owner for entry in self.sets.entries()})

    def model_names(self) -> list[str]:
        return sorted({entry.owner for entry in self._trained.entries()})

    def entries(self, name: str) -> list[Entry]:
        return [entry for entry in self.sets.entries() if entry.owner == name]

    def trained_entries(self, name: str) -> list[Entry]:
        return [entry for entry in self._trained.entries() if entry.owner == name]

    def add(self, name: str, labelled: Iterable[Example]) -> int:
        name = clean_name(name, "set")
        entries = [
            Entry(name, clean_name(e.label, "class"), e.sample, "object", e.subclass or "", e.writer or "", e.added)
            for e in labelled
        ]
        for entry in entries:
            as_shape(entry.sample)
        return self.sets.add(entries)

    def correct(self, name: str, sample: Sample, label: str) -> None:
        """Teach a set's model one more sample. If the set has it under another class, it moves."""
        label = clean_name(label, "class")
        for store in (self.sets, self._trained):
            store.move([e for e in store.entries() if e.owner == name and e.sample.digest == sample.digest], tag=label)
            store.add([Entry(name, label, sample)])

    def train(self, name: str) -> None:
        entries = self.entries(name)
        if len({entry.tag for entry in entries}) < 2:
            raise InputError("At least two classes are needed. Add samples of another class.")
        self._trained.add(entries, replacing=name)

    def model(self, name: str, progress: Progress = silent) -> Model:
        entries = self.trained_entries(name)
        with self._training:
            if name not in self._models or self._models[name][0] != content(entries):
                self._models[name] = content(entries), Model(examples(entries), AUTO, progress)
            return self._models[name][1]

    def rename(self, name: str, new_name: str) -> str:
        new_name = clean_name(new_name, "set")
        if new_name != name and new_name in self.set_names():
            raise InputError(f"There is already a set called “{new_name}”. Choose another name.")
        for store in (self.sets, self._trained):
            store.move(store.owned_by(name), owner=new_name)
        self._models.pop(name, None)
        return new_name

    def delete(self, name: str) -> None:
        for store in (self.sets, self._trained):
            store.delete(store.owned_by(name))
        self._models.pop(name, None)

    def damaged(self) -> list[Damaged]:
        return [*self.sets.damaged(), *self._trained.damaged()]

    def delete_damaged(self) -> None:
        for store in (self.sets, self._trained):
            store.delete(store.damaged())


def content(entries: Iterable[Entry]) -> frozenset[tuple[str, str]]:
    return frozenset((entry.sample.digest, entry.tag) for entry in entries)


def examples(entries: Iterable[Entry]) -> list[Example]:
    return [Example(each.sample, each.tag, each.subclass or None, each.writer or None, each.added) for each in entries]
