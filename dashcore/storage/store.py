"""Samples in SQLite, as they were recorded. Galleries and teaching sets are both kept this way."""

import os
import sqlite3
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, TypeVar, cast
from urllib.parse import quote

from dashcore.base.errors import InputError, naming
from dashcore.base.work import map_parallel
from dashcore.formats.versioned import NEWER
from dashcore.samples.shape import Sample
from dashcore.storage.packing import pack, unpack

Derived = TypeVar("Derived")

VERSION = 1
LONGEST_NAME = 200
_KINDS = {"gallery": b"SSga", "collection of sets": b"SSse"}
_SCHEMA = (
    """CREATE TABLE samples (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        owner TEXT NOT NULL,
        tag TEXT NOT NULL,
        digest TEXT NOT NULL,
        name TEXT NOT NULL,
        data BLOB NOT NULL,
        UNIQUE (owner, tag, digest)
    )""",
    "CREATE TABLE revision (token BLOB NOT NULL)",
    "INSERT INTO revision VALUES (randomblob(16))",
)


class Entry(NamedTuple):
    owner: str
    """A writer, or the name of a set."""
    tag: str
    """A writer's symbol, or a class."""
    sample: Sample
    id: int = 0


def clean_name(name: str, what: str) -> str:
    """Names that look the same are the same, however their spaces and accents were typed."""
    cleaned = unicodedata.normalize("NFC", " ".join(str(name).split())).encode(errors="replace").decode()
    if not 0 < len(cleaned) <= LONGEST_NAME:
        raise InputError(f"A {what} needs a name, of at most {LONGEST_NAME} characters.")
    return cleaned


class Store:
    """Every call is one transaction on a connection of its own, so threads and processes can share a file."""

    def __init__(self, path: Path, kind: str) -> None:
        self.path, self._kind = path, kind
        # `as_uri` would make a network drive's server the URI's host, which SQLite refuses.
        self._address = f"file:{quote(os.fsencode(path.resolve().as_posix()), safe='')}?mode=rw"
        self._cached: tuple[bytes, list[Entry]] = b"", []
        # By digest and name. What was worked out about a sample is kept with its object, so the object is reused.
        self._samples: dict[tuple[str, str], Sample] = {}
        self._derived: tuple[list[Entry], object] | None = None
        try:
            path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            # Closing a descriptor drops this process's SQLite locks on the file, so an existing one is never opened.
            with suppress(FileExistsError):
                os.close(os.open(path, os.O_CREAT | os.O_EXCL, 0o600))
        except OSError as error:
            raise InputError(f"It cannot be opened ({error.strerror}). Choose another place.", path.name) from error
        is_new = path.is_file() and path.stat().st_size == 0
        with self._transaction("BEGIN IMMEDIATE" if is_new else "BEGIN") as database:
            self._prepare(database)

    def entries(self) -> list[Entry]:
        """In the order of their content. The very same list is returned for as long as nothing has changed."""
        with self._transaction("BEGIN") as database:
            [token] = database.execute("SELECT token FROM revision").fetchone()
            if token != self._cached[0]:
                self._derived = None
                listed = database.execute(
                    "SELECT id, owner, tag, digest, name FROM samples ORDER BY digest, owner, tag"
                )
                entries = [
                    Entry(owner, tag, self._samples.get((digest, name)) or _load(database, id, name), id)
                    for id, owner, tag, digest, name in listed.fetchall()
                ]
                self._cached = token, entries
                self._samples = {(entry.sample.digest, entry.sample.name): entry.sample for entry in entries}
        return self._cached[1]

    @property
    def revision(self) -> bytes:
        """Changes whenever any process changes the samples."""
        self.entries()
        return self._cached[0]

    def derived(self, build: Callable[[list[Entry]], Derived]) -> Derived:
        """What `build` makes of the entries. It is kept until they change, and is then dropped with them."""
        entries = self.entries()
        if self._derived is None or self._derived[0] is not entries:
            self._derived = entries, build(entries)
        return cast(Derived, self._derived[1])

    def snapshot(self) -> bytes:
        with self._transaction("BEGIN") as database:
            return database.serialize()

    def add(self, entries: Sequence[Entry], replacing: str | None = None) -> int:
        """All of them or none, after deleting all that the owner `replacing` has. Returns how many were new."""
        packed = map_parallel(pack, [entry.sample for entry in entries], shared=True)
        rows = [
            (owner, tag, sample.digest, sample.name.encode(errors="replace").decode(), data)
            for (owner, tag, sample, _), data in zip(entries, packed, strict=True)
        ]
        with self._changing() as database:
            database.execute("DELETE FROM samples WHERE owner = ?", (replacing,))
            insert = "INSERT OR IGNORE INTO samples (owner, tag, digest, name, data) VALUES (?, ?, ?, ?, ?)"
            added = max(database.executemany(insert, rows).rowcount, 0)
        self._samples |= {(entry.sample.digest, entry.sample.name): entry.sample for entry in entries}
        return added

    def move(self, entries: Sequence[Entry], owner: str | None = None, tag: str | None = None) -> None:
        """Give them another owner or tag. A sample that is already there is kept once."""
        with self._changing() as database:
            update = "UPDATE OR REPLACE samples SET owner = coalesce(?, owner), tag = coalesce(?, tag) WHERE id = ?"
            database.executemany(update, [(owner, tag, entry.id) for entry in entries])

    def delete(self, entries: Sequence[Entry]) -> None:
        with self._changing() as database:
            database.executemany("DELETE FROM samples WHERE id = ?", [(entry.id,) for entry in entries])
        # Deleted rows are zeroed, but a page that was once split can hold a stale copy until the file is rebuilt.
        self.entries()
        with self._transaction("VACUUM", "The samples are deleted, but the file may still hold traces of them."):
            pass

    def _prepare(self, database: sqlite3.Connection) -> None:
        [application] = database.execute("PRAGMA application_id").fetchone()
        [version] = database.execute("PRAGMA user_version").fetchone()
        ours = int.from_bytes(_KINDS[self._kind])
        if application == 0 and not database.execute("SELECT 1 FROM sqlite_master").fetchone():
            for statement in (*_SCHEMA, f"PRAGMA application_id = {ours}", f"PRAGMA user_version = {VERSION}"):
                database.execute(statement)
        elif application != ours:
            raise InputError(f"This database is not a {self._kind}. It was left as it is; choose another file.")
        elif version > VERSION:
            raise InputError(NEWER)
        elif database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("its pages do not add up")

    @contextmanager
    def _changing(self) -> Iterator[sqlite3.Connection]:
        with self._transaction("BEGIN IMMEDIATE") as database:
            yield database
            database.execute("UPDATE revision SET token = randomblob(16)")

    @contextmanager
    def _transaction(self, opening: str, if_failed: str = "Nothing was changed.") -> Iterator[sqlite3.Connection]:
        with naming(self.path.name):
            try:
                with (
                    closing(sqlite3.connect(self._address, timeout=60, isolation_level=None, uri=True)) as database,
                    database,
                ):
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


def _load(database: sqlite3.Connection, id: int, name: str) -> Sample:
    return unpack(database.execute("SELECT data FROM samples WHERE id = ?", (id,)).fetchone()[0], name)
