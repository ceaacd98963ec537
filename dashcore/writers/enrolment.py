"""Which samples can be enrolled, under whom, and whether they belong with what is stored."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import count
from statistics import median
from typing import NamedTuple

from dashcore.base.errors import InputError
from dashcore.reading.batch import Batch, sift
from dashcore.reading.naming import NO_WRITER, Named, name_samples
from dashcore.samples.shape import Sample
from dashcore.storage.entries import Entry, clean_name
from dashcore.writers.matchers import Writing
from dashcore.writers.panel import Panel, usable
from dashcore.writers.verdict import DOUBT

_MOST_TRIED = 5


def entries_of(writer: str, samples: Sequence[Sample], symbol: str | None = "") -> list[Entry]:
    """An entry for each signature in the samples, or for each letter. Raises `InputError` if one is unusable."""
    kind: Writing = "letter" if symbol else "signature"
    owner, tag = clean_name(writer, "writer"), clean_name(symbol, "letter") if symbol else ""
    return [Entry(owner, tag, each, kind) for sample in samples for each in usable([sample], kind)]


def named_entries(rows: Iterable[Named]) -> tuple[list[Entry], list[InputError]]:
    """The entries of a table's genuine rows, and the reason for each row that is left out."""

    def entries(named: Named) -> list[Entry]:
        if named.forged:
            raise InputError("It is marked as a forgery, and forgeries are never enrolled.", named.sample.name)
        if named.doubt or not named.writer:
            advice = f"{named.doubt} Add a table with the columns “file” and “writer”."
            raise InputError(advice if named.doubt else NO_WRITER, named.sample.name)
        return entries_of(named.writer, [named.sample], named.label)

    found, refusals = sift(entries, rows)
    return [entry for each in found for entry in each], refusals


def entries_by_name(batch: Batch) -> tuple[list[Entry], list[InputError]]:
    """Each sample under the writer that its file or name tells, and the reason for each that is left out."""
    rows, unlisted = name_samples(batch, "writer")
    entries, refusals = named_entries(rows)
    return entries, unlisted + refusals


class Intake(NamedTuple):
    """One writer's new samples, beside what is stored."""

    writer: str
    entries: list[Entry]
    stored_as: str = ""
    """The stored writer who has that name, or who has these very samples under another."""
    differs: bool = False
    """Whether they are unlike that writer's, and so may be a namesake's."""
    free_name: str = ""
    """For a namesake."""

    def under(self, writer: str) -> list[Entry]:
        return [entry._replace(owner=writer) for entry in self.entries]


def intakes(entries: Sequence[Entry], stored: Sequence[Entry], panel: Panel) -> list[Intake]:
    by_writer: dict[str, list[Entry]] = {}
    for entry in entries:
        by_writer.setdefault(entry.owner, []).append(entry)
    owner_of = {entry.sample.digest: entry.owner for entry in stored}
    spelt = {entry.owner.casefold(): entry.owner for entry in stored} | {entry.owner: entry.owner for entry in stored}

    def intake(writer: str, new: list[Entry]) -> Intake:
        known = Counter(owner_of[entry.sample.digest] for entry in new if entry.sample.digest in owner_of)
        renamed = [owner for owner, shared in known.most_common(1) if 2 * shared > len(new)]
        if (stored_as := next(iter(renamed), spelt.get(writer) or spelt.get(writer.casefold()))) is None:
            return Intake(writer, new)
        names = (writer if number == 1 else f"{writer} ({number})" for number in count(1))
        free = next(
            name for name in names if name.casefold() not in spelt and (name == writer or name not in by_writer)
        )
        return Intake(writer, new, stored_as, not renamed and _differ(new, stored_as, panel), free)

    return [intake(writer, new) for writer, new in sorted(by_writer.items())]


def _differ(new: Sequence[Entry], writer: str, panel: Panel) -> bool:
    """Only signatures can tell."""
    tried = sorted((entry.sample for entry in new if entry.kind == "signature"), key=lambda sample: sample.digest)
    matches, _ = sift(lambda sample: panel.rank([[sample]], 1, kind="signature", only=writer), tried[:_MOST_TRIED])
    return bool(matches) and median(match.score for [match] in matches) > DOUBT
