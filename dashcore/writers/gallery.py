"""Enrolling writers, and finding the nearest to a questioned signature."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from dashcore.errors import InputError
from dashcore.files.reading import Source, read_ink, read_sample, require_ink
from dashcore.ink import Ink
from dashcore.writers.alignment import distance
from dashcore.writers.pattern import pattern
from dashcore.writers.store import Store

THRESHOLD = 0.6


@dataclass(frozen=True)
class Match:
    writer: str
    score: float
    reference: Ink

    @property
    def accepted(self) -> bool:
        return self.score <= THRESHOLD


class Gallery:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._store = Store(Path(path))

    def enrol(self, writer: str, sources: Iterable[Source]) -> int:
        if not writer.strip():
            raise InputError("A writer needs a name.")
        inks = [ink for source in sources for ink in read_ink(source)]
        for ink in inks:
            pattern(ink)
        return self._store.add([(writer.strip(), "", ink) for ink in inks])

    def identify(self, source: Source) -> list[Match]:
        questioned = pattern(require_ink(read_sample(source)))
        references = [(entry.writer, require_ink(entry.sample)) for entry in self._store.entries()]
        if not references:
            raise InputError("The gallery is empty. Enrol a writer first.")
        matches = [Match(writer, distance(questioned, pattern(ink)), ink) for writer, ink in references]
        nearest: dict[str, Match] = {}
        for match in sorted(matches, key=lambda match: match.score):
            nearest.setdefault(match.writer, match)
        return list(nearest.values())
