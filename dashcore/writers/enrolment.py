"""Which samples can be enrolled, under whom, and whether they belong with what is stored."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from statistics import median
from typing import NamedTuple

from dashcore.base.errors import InputError, naming
from dashcore.base.names import likeness_key
from dashcore.reading.batch import Batch, sift
from dashcore.reading.naming import NO_WRITER, Named, name_samples
from dashcore.samples.ink import Ink
from dashcore.samples.shape import Sample
from dashcore.storage.entries import Entry, clean_name
from dashcore.writers.kinds import are_different_words, is_handwriting, known_kind, usable
from dashcore.writers.panel import Panel
from dashcore.writers.verdict import DOUBT, Writing

_MOST_TRIED = 5
_LEAST_WORDS = 8
"""Fewer pen samples that are all unlike are taken for signatures, of which the odd ones are pointed out."""


def kinds_of(samples: Sequence[Sample]) -> list[Writing]:
    """For one writer's new samples, which are not letters."""
    is_long = [is_handwriting(sample) for sample in samples]
    short = [sample for sample, long in zip(samples, is_long, strict=True) if not long]
    words = short if are_different_words(short, _LEAST_WORDS) else []
    return [
        "handwriting" if long or (sample in words and isinstance(sample, Ink)) else "signature"
        for sample, long in zip(samples, is_long, strict=True)
    ]


def entries_of(
    writer: str, samples: Sequence[Sample], symbol: str | None = "", kind: Writing | None = None
) -> list[Entry]:
    """An entry for each signature, letter or piece of handwriting. Raises `InputError` if a sample is unusable."""
    entries, refusals = usable_entries(writer, samples, symbol, kind)
    if refusals:
        raise refusals[0]
    return entries


def usable_entries(
    writer: str, samples: Sequence[Sample], symbol: str | None = "", kind: Writing | None = None
) -> tuple[list[Entry], list[InputError]]:
    """The same, with the reason for each unusable sample."""
    if kind and (kind == "letter") != bool(symbol):
        raise InputError("Say which letter it is for a single letter, and for nothing else.")
    owner, tag = clean_name(writer, "writer"), clean_name(symbol, "letter") if symbol else ""
    kinds = [kind or "letter"] * len(samples) if kind or symbol else kinds_of(samples)

    def entries(sample: Sample, its_kind: Writing) -> list[Entry]:
        return [Entry(owner, tag, each, its_kind) for each in usable([sample], its_kind)]

    found, refusals = sift(lambda pair: entries(*pair), zip(samples, kinds, strict=True))
    return [entry for each in found for entry in each], refusals


def named_writers(batch: Batch, kind: Writing | None = None) -> tuple[list[Named], list[InputError]]:
    """Each sample with its writer and its kind, and the reason for each that a table among the files lacks."""
    rows, unlisted = name_samples(batch, "writer")
    by_writer: dict[tuple[str, bool], list[Sample]] = defaultdict(list)
    for row in rows:
        by_writer[row.writer, row.forged] += [row.sample] * (not row.label)
    told = {
        sample: each
        for samples in by_writer.values()
        for sample, each in zip(samples, [kind] * len(samples) if kind else kinds_of(samples), strict=True)
    }
    return [row._replace(kind=told.get(row.sample, row.kind)) for row in rows], unlisted


def row_entries(row: Named) -> list[Entry]:
    if row.doubt or not row.writer:
        advice = f"{row.doubt} Add a table with the columns “file” and “writer”."
        raise InputError(advice if row.doubt else NO_WRITER, row.sample.name)
    with naming(row.sample.name):
        return entries_of(row.writer, [row.sample], row.label, known_kind(row.kind))


def named_entries(rows: Iterable[Named]) -> tuple[list[Entry], list[InputError]]:
    """The entries of a table's genuine rows, and the reason for each row that is left out."""

    def entries(row: Named) -> list[Entry]:
        if row.forged:
            raise InputError("It is marked as a forgery, and forgeries are never enrolled.", row.sample.name)
        return row_entries(row)

    found, refusals = sift(entries, rows)
    return [entry for each in found for entry in each], refusals


def entries_by_name(batch: Batch, kind: Writing | None = None) -> tuple[list[Entry], list[InputError]]:
    """Each sample under the writer that its file or name tells, and the reason for each that is left out."""
    rows, unlisted = named_writers(batch, kind)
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
    spelt = {likeness_key(owner): owner for owner in sorted({*owner_of.values()})} | {
        entry.owner: entry.owner for entry in stored
    }

    def intake(writer: str, new: list[Entry]) -> Intake:
        known = Counter(owner_of[entry.sample.digest] for entry in new if entry.sample.digest in owner_of)
        renamed = [owner for owner, shared in known.most_common(1) if 2 * shared > len(new)]
        if (stored_as := next(iter(renamed), spelt.get(writer) or spelt.get(likeness_key(writer)))) is None:
            return Intake(writer, new)
        names = (writer if number == 1 else f"{writer} ({number})" for number in count(1))
        free = next(
            name for name in names if likeness_key(name) not in spelt and (name == writer or name not in by_writer)
        )
        return Intake(writer, new, stored_as, not renamed and _differ(new, stored_as, panel), free)

    return [intake(writer, new) for writer, new in sorted(by_writer.items())]


def _differ(new: Sequence[Entry], writer: str, panel: Panel) -> bool:
    """Each signature is asked about, and the handwriting as a whole. Letters say too little."""
    signatures, words = (
        sorted((entry.sample for entry in new if entry.kind == kind), key=lambda sample: sample.digest)
        for kind in ("signature", "handwriting")
    )
    questions: list[tuple[Writing, list[Sample]]] = [("signature", [each]) for each in signatures[:_MOST_TRIED]]
    questions += [("handwriting", words)] if words else []
    matches, _ = sift(lambda asked: panel.rank([asked[1]], 1, kind=asked[0], only=writer), questions)
    return bool(matches) and median(match.score for [match] in matches) > DOUBT
