"""Samples in SQLite, as they were recorded. Galleries and teaching sets are both kept this way."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple, TypeVar, cast

from dashcore.base.errors import InputError, naming
from dashcore.base.work import map_parallel
from dashcore.formats.versioned import NEWER
from dashcore.samples.shape import Kind, Sample
from dashcore.storage import schema
from dashcore.storage.databases import DatabaseFile, DatabaseInMemory
from dashcore.storage.entries import Damaged, Entry
from dashcore.storage.packing import pack, unpack
from dashcore.storage.schema import COLUMNS, Row

Derived = TypeVar("Derived")

_KINDS = {"gallery": b"SSga", "collection of sets": b"SSse"}


class _Content(NamedTuple):
    revision: bytes
    entries: list[Entry]
    damaged: list[Damaged]


class Store:
    """Every call is one transaction.

    A file of an older format is read as it is, and migrated along with the first change to it.
    """

    def __init__(self, place: Path | bytes, kind: str) -> None:
        """`place` is its file; or the content of one, perhaps empty, which is then kept in memory alone."""
        self._kind, self._content = kind, _Content(b"", [], [])
        self._database = DatabaseInMemory(place) if isinstance(place, bytes) else DatabaseFile(place)
        # By their data and name. What was worked out about a sample is kept with its object, so the object is reused.
        self._samples: dict[tuple[str, str], Sample] = {}
        self._derived: tuple[list[Entry], object] | None = None
        with self._transaction("BEGIN IMMEDIATE" if self._database.is_new else "BEGIN") as database:
            self._prepare(database)

    def entries(self) -> list[Entry]:
        """The whole ones, in the order of their content. The very same list comes until something changes."""
        return self._current().entries

    def damaged(self) -> list[Damaged]:
        return self._current().damaged

    @property
    def damaged_at_last_look(self) -> list[Damaged]:
        """Those that go with the entries which were last given out. It spares a transaction."""
        return self._content.damaged

    def owned_by(self, owner: str) -> list[Entry | Damaged]:
        content = self._current()
        everything: list[Entry | Damaged] = [*content.entries, *content.damaged]
        return [each for each in everything if each.owner == owner]

    @property
    def revision(self) -> bytes:
        """Changes whenever any process changes the samples."""
        return self._current().revision

    def derived(self, build: Callable[[list[Entry]], Derived]) -> Derived:
        """What `build` makes of the entries. It is kept until they change, and is then dropped with them."""
        entries = self.entries()
        if self._derived is None or self._derived[0] is not entries:
            self._derived = entries, build(entries)
        return cast(Derived, self._derived[1])

    def snapshot(self) -> bytes:
        with self._transaction("BEGIN") as database:
            return database.serialize()

    def add(self, entries: Sequence[Entry], instead_of: Sequence[Entry | Damaged] = ()) -> int:
        """All of them or none, after deleting some others. Returns how many were new."""
        packed = map_parallel(pack, [entry.sample for entry in entries])
        rows = [_row_of(entry, data) for entry, data in zip(entries, packed, strict=True)]
        with self._changing() as database:
            _delete(database, instead_of)
            blanks = ", ".join("?" * (len(Row._fields) + 3))
            insert = f"INSERT OR IGNORE INTO samples ({COLUMNS}, checksum, data, measures) VALUES ({blanks})"
            values = ((*r, r.checksum, data, e.measures) for r, data, e in zip(rows, packed, entries, strict=True))
            added = max(database.executemany(insert, values).rowcount, 0)
        self._samples |= {(row.data_digest, row.name): entry.sample for row, entry in zip(rows, entries, strict=True)}
        return added

    def move(self, entries: Sequence[Entry | Damaged], owner: str | None = None, tag: str | None = None) -> None:
        """Give them another owner or tag. A sample that is already there is kept once."""
        with self._changing() as database:
            for entry in entries:
                select = f"SELECT checksum, {COLUMNS} FROM samples WHERE id = ?"
                for checksum, *columns in database.execute(select, (entry.id,)).fetchall():
                    row = Row(*columns)
                    moved = row._replace(owner=owner or row.owner, tag=row.tag if tag is None else tag)
                    database.execute(
                        "UPDATE OR REPLACE samples SET owner = ?, tag = ?, checksum = ? WHERE id = ?",
                        (moved.owner, moved.tag, moved.checksum if checksum == row.checksum else "", entry.id),
                    )

    def delete(self, entries: Sequence[Entry | Damaged]) -> None:
        with self._changing() as database:
            _delete(database, entries)
        # Deleted rows are zeroed, but a page that was once split can hold a stale copy until the file is rebuilt.
        self.entries()
        with self._transaction("VACUUM", "The samples are deleted, but the file may still hold traces of them."):
            pass

    def _current(self) -> _Content:
        with self._transaction("BEGIN") as database:
            [revision] = database.execute("SELECT token FROM revision").fetchone()
            if revision != self._content.revision:
                self._derived = None
                with self._in_the_newest_format(database) as newest:
                    self._content = _Content(revision, *self._loaded(newest))
        return self._content

    def _loaded(self, database: sqlite3.Connection) -> tuple[list[Entry], list[Damaged]]:
        entries, damaged, samples = [], [], {}
        wanted = f"id, checksum, CAST(measures AS BLOB), {COLUMNS}"
        listed = database.execute(f"SELECT {wanted} FROM samples NOT INDEXED ORDER BY digest, owner, tag")
        for id, checksum, measures, *columns in listed.fetchall():
            row = Row(*map(str, columns))
            key = row.data_digest, row.name
            if checksum == row.checksum and (sample := self._samples.get(key) or _load(database, id, row)):
                samples[key], kind = sample, cast(Kind, row.kind)
                about = kind, row.subclass, row.writer, row.added
                entries.append(Entry(row.owner, row.tag, sample, *about, id, measures or b""))
            else:
                damaged.append(Damaged(row.owner, row.name, id))
        self._samples = samples
        return entries, damaged

    @contextmanager
    def _in_the_newest_format(self, database: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
        if schema.version_of(database) == schema.VERSION:
            yield database
            return
        with closing(sqlite3.connect(":memory:")) as copy:
            database.backup(copy)
            copy.text_factory = _text
            schema.migrate(copy, self._kind == "gallery")
            yield copy

    def _prepare(self, database: sqlite3.Connection) -> None:
        [application] = database.execute("PRAGMA application_id").fetchone()
        ours = int.from_bytes(_KINDS[self._kind])
        if application == 0 and not database.execute("SELECT 1 FROM sqlite_master").fetchone():
            database.execute(f"PRAGMA application_id = {ours}")
            schema.migrate(database, self._kind == "gallery")
        elif application != ours:
            raise InputError(f"This database is not a {self._kind}. It was left as it is; choose another file.")
        elif schema.version_of(database) > schema.VERSION:
            raise InputError(NEWER)
        elif database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("its pages do not add up")

    @contextmanager
    def _changing(self) -> Iterator[sqlite3.Connection]:
        with self._transaction("BEGIN IMMEDIATE") as database:
            schema.migrate(database, self._kind == "gallery")
            yield database
            database.execute("UPDATE revision SET token = randomblob(16)")

    @contextmanager
    def _transaction(self, opening: str, if_failed: str = "Nothing was changed.") -> Iterator[sqlite3.Connection]:
        with naming(self._database.name):
            try:
                with self._database.connection() as database, database:
                    database.text_factory = _text
                    database.execute("PRAGMA secure_delete = ON")
                    database.execute("PRAGMA temp_store = MEMORY")
                    database.execute(opening)
                    yield database
            except sqlite3.OperationalError as error:
                raise InputError(f"The {self._kind} cannot be used now ({error}). {if_failed}") from error
            except sqlite3.DatabaseError as error:
                raise InputError(
                    f"The file is damaged or is not a {self._kind} ({error}). It was left as it is; "
                    "restore it from a copy."
                ) from error


def _delete(database: sqlite3.Connection, entries: Sequence[Entry | Damaged]) -> None:
    # A damaged name no longer agrees with the index, and SQLite refuses to delete such a row.
    if any(isinstance(entry, Damaged) for entry in entries):
        database.execute("REINDEX samples")
    database.executemany("DELETE FROM samples WHERE id = ?", [(entry.id,) for entry in entries])


def _text(data: bytes) -> str:
    return data.decode(errors="replace")


def _row_of(entry: Entry, data: bytes) -> Row:
    texts = entry.sample.name, entry.subclass, entry.writer
    name, subclass, writer = (each.encode(errors="replace").decode() for each in texts)
    # An entry that comes from another store keeps its day, even where that is not known.
    added = entry.added or ("" if entry.id else date.today().isoformat())
    about = name, entry.kind, added, subclass, writer
    return Row(entry.owner, entry.tag, entry.sample.digest, *about, schema.digest_of(data))


def _load(database: sqlite3.Connection, id: int, row: Row) -> Sample | None:
    data = schema.data_of(database, id)
    with suppress(InputError):
        if schema.digest_of(data) == row.data_digest:
            return unpack(data, row.name, row.digest)
    return None
