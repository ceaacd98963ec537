"""Enrolled writers, in one file."""

import os
import tempfile
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from dashcore.base import limits
from dashcore.base.errors import InputError, naming
from dashcore.formats.source import FileSource, as_file
from dashcore.reading.sources import Source, read_each, read_samples
from dashcore.samples.shape import Sample
from dashcore.storage.store import Entry, Store, clean_name
from dashcore.writers.matcher import Kind, Matcher, Method
from dashcore.writers.quality import check_sample
from dashcore.writers.references import profile_of
from dashcore.writers.scoring import Match


class Gallery:
    """The file is created where it is missing, readable by its owner alone."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.store = Store(Path(path), "gallery")

    def writers(self) -> dict[str, int]:
        """How many samples each has."""
        return dict(sorted(Counter(entry.owner for entry in self.store.entries()).items()))

    def samples(self, writer: str) -> list[Sample]:
        return [entry.sample for entry in self._entries_of(writer)]

    def enrol(self, writer: str, sources: Source | Iterable[Source], symbol: str = "") -> int:
        """Add genuine signatures, or letters if a `symbol` is named.

        All are added or none. Returns how many were new.
        """
        samples = _read(sources)
        added = self.enrol_all([checked_entry(writer, sample, symbol) for sample in samples])
        if not symbol and len(samples) <= 20:
            # Learning how this writer varies now spares the first question the wait.
            profile_of(sorted(samples, key=lambda sample: sample.digest))
        return added

    def enrol_all(self, entries: Sequence[Entry]) -> int:
        """The same for entries of several writers, as `checked_entry` makes them."""
        if not entries:
            raise InputError("No sample was given. Give at least one.")
        return self.store.add(entries)

    def identify(
        self, sources: Source | Iterable[Source], count: int = 3, method: Method = "elastic", kind: Kind | None = None
    ) -> list[Match]:
        """The nearest writers, the best first. Several samples must be of one hand, and pool their evidence."""
        return self._matcher().rank(_read(sources), max(count, 1), method, kind)

    def verify(
        self, writer: str, sources: Source | Iterable[Source], method: Method = "elastic", kind: Kind | None = None
    ) -> Match:
        return self._matcher().rank(_read(sources), 1, method, kind, only=clean_name(writer, "writer"))[0]

    def rename(self, writer: str, new_name: str) -> None:
        if (name := clean_name(new_name, "writer")) in self.writers():
            raise InputError(f"There is already a writer called “{name}”. Choose another name.")
        self.store.move(self._entries_of(writer), owner=name)

    def delete(self, writer: str) -> None:
        """Erase a writer's samples from the file and from memory."""
        self.store.delete(self._entries_of(writer))

    def export(self) -> bytes:
        """A gallery file with the same content."""
        return self.store.snapshot()

    def import_from(self, source: FileSource) -> int:
        """Add the samples of another gallery file. Returns how many were new."""
        file = as_file(source)
        with naming(file.name), tempfile.TemporaryDirectory() as folder:
            copy = Path(folder) / "gallery"
            copy.write_bytes(file.read(limits.ARCHIVE_BYTES))
            try:
                entries = Store(copy, "gallery").entries()
            except InputError as error:
                raise InputError(error.reason) from error
        return self.store.add(entries)

    def _matcher(self) -> Matcher:
        return self.store.derived(Matcher)

    def _entries_of(self, writer: str) -> list[Entry]:
        name = clean_name(writer, "writer")
        if entries := [entry for entry in self.store.entries() if entry.owner == name]:
            return entries
        raise InputError(f"No writer called “{name}” is enrolled. Check the spelling.")


def checked_entry(writer: str, sample: Sample, symbol: str | None = "") -> Entry:
    check_sample(sample, bool(symbol))
    return Entry(clean_name(writer, "writer"), clean_name(symbol, "letter") if symbol else "", sample)


def match_table(name: str, matches: Sequence[Match]) -> pd.DataFrame:
    rows = [(name, rank, match.writer, round(match.score, 3), match.verdict) for rank, match in enumerate(matches, 1)]
    return pd.DataFrame(rows, columns=["File", "Rank", "Writer", "Score", "Verdict"])


def odd_ones_out(samples: Sequence[Sample]) -> list[int]:
    """The places of signatures that differ from the rest far more than the rest do from each other."""
    if len(samples) < 3:
        return []
    profile = profile_of(samples)
    nearest = np.sort(profile.between[..., 0], axis=1)[:, 1]
    return np.flatnonzero(nearest > 1.35 * max(np.median(nearest), profile.terms[0].usual)).tolist()


def _read(sources: Source | Iterable[Source]) -> list[Sample]:
    return [sample for found in read_each(read_samples, sources) for sample in found]
