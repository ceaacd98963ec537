"""Enrolled writers, in one file."""

import os
import warnings
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from dashcore.base import limits
from dashcore.base.errors import InputError, naming
from dashcore.base.names import likeness_key, one_spelling
from dashcore.base.work import map_parallel
from dashcore.formats.source import FileSource, as_file
from dashcore.reading.sources import Source, read_each, read_pieces, read_samples
from dashcore.samples.shape import Sample
from dashcore.storage.entries import Damaged, Entry, clean_name
from dashcore.storage.store import Store
from dashcore.writers.enrolment import Intake, entries_of, intakes
from dashcore.writers.kinds import finder_for, known_kind
from dashcore.writers.matchers import Approach, matcher_for
from dashcore.writers.matchers.hand_form import packed_form
from dashcore.writers.panel import Panel
from dashcore.writers.verdict import Match, Writing

_MOST_PREPARED = 20


class Gallery:
    """Writers and their genuine samples, kept in one file.

    Parameters
    ----------
    path : path or None
        The file is made where it is missing, readable by its owner alone. With None, all is kept in memory.

    Raises
    ------
    InputError
        If the file is no gallery, or is of a newer format. It is then left as it is.

    Examples
    --------
    >>> from dashcore.generated.signatures import signature
    >>> gallery = Gallery(getfixture("tmp_path") / "writers.db")
    >>> gallery.enrol("Ana", [signature(0, attempt) for attempt in range(5)])
    5
    >>> gallery.verify("Ana", signature(0, 9)).verdict, gallery.identify(signature(1, 0))[0].verdict
    ('match', 'no match')
    """

    def __init__(self, path: str | os.PathLike[str] | None) -> None:
        self.store = Store(b"" if path is None else Path(path), "gallery")

    @property
    def panel(self) -> Panel:
        return self.store.derived(Panel)

    def writers(self) -> dict[str, int]:
        """Return how many whole samples each writer has, by name."""
        return dict(sorted(Counter(entry.owner for entry in self.store.entries()).items()))

    def samples(self, writer: str) -> list[Sample]:
        """Return a writer's whole samples. Raises `InputError` if nobody has that name."""
        return [entry.sample for entry in self._owned_by(writer) if isinstance(entry, Entry)]

    def enrol(
        self, writer: str, sources: Source | Iterable[Source], symbol: str = "", kind: Writing | None = None
    ) -> int:
        """Add genuine samples of a writer: all of them, or none.

        Parameters
        ----------
        writer : str
            A new name, or that of the stored writer to add to.
        sources : source or iterable of sources
            Pen files, or pictures and PDFs. Every page gives its signatures or its handwriting, without the print.
        symbol : str, optional
            The letter that they show, if they are single letters.
        kind : {"signature", "handwriting"}, optional
            By default it is told from the samples. One page of handwriting, or twenty pen words, is enough.

        Returns
        -------
        int
            How many samples were new.

        Raises
        ------
        InputError
            If a source cannot be read, holds no writing, or is only a dot or a scribble.
        """
        found = read_each(partial(read_samples, finder=finder_for("letter" if symbol else known_kind(kind))), sources)
        entries = entries_of(writer, [sample for each in found for sample in each], symbol, kind)
        added = self.enrol_all(entries)
        references = sorted((each.sample for each in entries if each.kind == "signature"), key=lambda s: s.digest)
        if 0 < len(references) <= _MOST_PREPARED:
            # Learning how this writer varies now spares the first question the wait.
            matcher_for(references, "signature").review(references)
        return added

    def enrol_all(self, entries: Sequence[Entry]) -> int:
        """The same for entries of several writers, as `enrolment.entries_of` makes them."""
        if not entries:
            raise InputError("No sample was given. Give at least one.")
        owners = one_spelling([entry.owner for entry in entries], self.writers())
        spelt = [entry._replace(owner=owner) for entry, owner in zip(entries, owners, strict=True)]
        return self.store.add(map_parallel(_measured, spelt, shared=True))

    def intakes(self, entries: Sequence[Entry]) -> list[Intake]:
        """Return how each writer among some new entries stands to the stored ones. Nothing is changed."""
        return intakes(entries, self.store.entries(), self.panel)

    def identify(
        self,
        sources: Source | Iterable[Source],
        count: int = 3,
        method: Approach = "elastic",
        kind: Writing | None = None,
    ) -> list[Match]:
        """Find the nearest writers.

        Parameters
        ----------
        sources : source or iterable of sources
            Several must be of one hand: letters and handwriting add up, and every signature has to pass.
            Of the signatures in one picture or document, each is tried, and the nearest counts.
        count : int
            How many writers to list. It never changes the first.
        method : {"elastic", "paper"}
        kind : {"signature", "handwriting", "letter"}, optional
            By default it is told from the samples, and from what is enrolled. Each match has the `kind` that was used.

        Returns
        -------
        list of Match
            The best first. Each one's `questioned` is the signature that it is about.

        Raises
        ------
        InputError
            If a source cannot be read or holds no writing, or if nothing of its kind is enrolled.
        """
        return self._ask(sources, max(count, 1), method, kind, None)

    def verify(
        self, writer: str, sources: Source | Iterable[Source], method: Approach = "elastic", kind: Writing | None = None
    ) -> Match:
        """Say whether a writer wrote something.

        Parameters
        ----------
        writer : str
        sources, method, kind
            As for `identify`.

        Returns
        -------
        Match
            The same that `identify` gives for this writer.

        Raises
        ------
        InputError
            As `identify` does, and if the writer is not enrolled. An unsigned page is never scored.
        """
        return self._ask(sources, 1, method, kind, self._as_stored(writer))[0]

    def rename(self, writer: str, new_name: str) -> None:
        """Give a writer another name. Raises `InputError` if it is taken."""
        name, others = clean_name(new_name, "writer"), set(self.writers()) - {self._as_stored(writer)}
        if name in self.writers() or likeness_key(name) in map(likeness_key, others):
            raise InputError(f"There is already a writer called “{name}”. Choose another name.")
        self.store.move(self._owned_by(writer), owner=name)

    def delete(self, writer: str) -> None:
        """Erase a writer's samples from the file and from memory. Raises `InputError` if nobody has that name."""
        self.store.delete(self._owned_by(writer))

    def damaged(self) -> list[Damaged]:
        """Return the stored samples that fail their checks, each with its `owner` and `name`. They are never used."""
        return self.store.damaged()

    def delete_damaged(self) -> None:
        """Erase those that `damaged` lists."""
        self.store.delete(self.damaged())

    def export(self) -> bytes:
        """Return a gallery file with the same content."""
        return self.store.snapshot()

    def import_from(self, source: FileSource) -> int:
        """Add the samples of another gallery file.

        A writer who was renamed since is known by their samples. One whose signatures are unlike those of the stored
        writer of that name gets a name of their own, such as "Ana (2)".

        Returns
        -------
        int
            How many samples were new.

        Raises
        ------
        InputError
            If the file is no gallery. A damaged sample is left out, with a warning.
        """
        entries, damaged = exported_entries(source)
        for each in damaged:
            warnings.warn(str(each), stacklevel=2)
        found = self.intakes(entries)
        names = [each.free_name if each.differs else each.stored_as or each.writer for each in found]
        renamed = [entry for each, name in zip(found, names, strict=True) for entry in each.under(name)]
        return self.enrol_all(renamed) if renamed else 0

    def _ask(
        self, sources: Source | Iterable[Source], count: int, method: Approach, kind: Writing | None, only: str | None
    ) -> list[Match]:
        panel = self.panel
        found = read_each(partial(read_pieces, finder=finder_for(known_kind(kind), panel.kinds(only))), sources)
        matches = panel.rank([piece for each in found for piece in each], count, method, kind, only)
        damaged = self.store.damaged_at_last_look
        return [
            replace(match, notes=[*match.notes, *(str(each) for each in damaged if each.owner == match.writer)])
            for match in matches
        ]

    def _as_stored(self, writer: str) -> str:
        return one_spelling([clean_name(writer, "writer")], self.writers())[0]

    def _owned_by(self, writer: str) -> list[Entry | Damaged]:
        if owned := self.store.owned_by(name := self._as_stored(writer)):
            return owned
        raise InputError(f"No writer called “{name}” is enrolled. Check the spelling.")


def _measured(entry: Entry) -> Entry:
    """A page takes a tenth of a second to measure, which a large gallery cannot spend at every start."""
    return entry._replace(measures=packed_form(entry.sample) if entry.kind == "handwriting" else b"")


def exported_entries(source: FileSource) -> tuple[list[Entry], list[Damaged]]:
    file = as_file(source)
    with naming(file.name):
        store = Store(file.read(limits.ARCHIVE_BYTES), "gallery")
        return store.entries(), store.damaged()
