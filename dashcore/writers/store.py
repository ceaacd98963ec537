"""The gallery file: SQLite, holding each sample as it was recorded."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from dashcore.errors import InputError, naming
from dashcore.files.packing import pack, unpack
from dashcore.shape import Sample

FORMAT_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"ShSt")
_SCHEMA = """
CREATE TABLE samples (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    writer TEXT NOT NULL,
    symbol TEXT NOT NULL,
    digest TEXT NOT NULL,
    name TEXT NOT NULL,
    data BLOB NOT NULL,
    UNIQUE (writer, symbol, digest)
)"""


class Entry(NamedTuple):
    id: int
    writer: str
    symbol: str
    sample: Sample


class Store:
    """Every call is one transaction on a connection of its own, so threads and processes can share a file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            os.close(os.open(path, os.O_CREAT | os.O_RDONLY, 0o600))
        except OSError as error:
            raise InputError(
                f"The gallery cannot be opened ({error.strerror}). Choose another place.", path.name
            ) from error
        with self._transaction(writing=path.stat().st_size == 0) as database:
            self._prepare(database)

    def add(self, entries: Sequence[tuple[str, str, Sample]]) -> int:
        """All of (writer, symbol, sample) or none. Returns how many were new."""
        rows = [(writer, symbol, sample.digest, sample.name, pack(sample)) for writer, symbol, sample in entries]
        with self._transaction(writing=True) as database:
            insert = "INSERT OR IGNORE INTO samples (writer, symbol, digest, name, data) VALUES (?, ?, ?, ?, ?)"
            return database.executemany(insert, rows).rowcount

    def delete_writer(self, writer: str) -> int:
        with self._transaction(writing=True) as database:
            return database.execute("DELETE FROM samples WHERE writer = ?", (writer,)).rowcount

    def entries(self) -> list[Entry]:
        """In the order of their content, so that nothing depends on the order of enrolment."""
        with self._transaction() as database:
            rows = database.execute(
                "SELECT id, writer, symbol, name, data FROM samples ORDER BY digest, writer"
            ).fetchall()
            return [Entry(id, writer, symbol, unpack(data, name)) for id, writer, symbol, name, data in rows]

    def counts(self) -> dict[str, int]:
        with self._transaction() as database:
            return dict(database.execute("SELECT writer, count(*) FROM samples GROUP BY writer ORDER BY writer"))

    def revision(self) -> tuple[int, ...]:
        """Changes whenever any process changes the samples."""
        with self._transaction() as database:
            return database.execute("SELECT count(*), max(id) FROM samples").fetchone()

    def _prepare(self, database: sqlite3.Connection) -> None:
        [application] = database.execute("PRAGMA application_id").fetchone()
        [version] = database.execute("PRAGMA user_version").fetchone()
        if application == 0 and not database.execute("SELECT 1 FROM sqlite_master").fetchone():
            database.execute(_SCHEMA)
            database.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
            database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        elif application != _APPLICATION_ID:
            raise InputError("This database is not a gallery. It was left as it is; choose another file.")
        elif version > FORMAT_VERSION:
            raise InputError(
                "This gallery was made by a newer Shape & Stroke. It was left as it is; update the program."
            )
        elif database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("its pages do not add up")

    @contextmanager
    def _transaction(self, writing: bool = False) -> Iterator[sqlite3.Connection]:
        with naming(self.path.name):
            try:
                with closing(sqlite3.connect(self.path, timeout=30, isolation_level=None)) as database, database:
                    database.execute("PRAGMA secure_delete = ON")
                    database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                    yield database
            except sqlite3.OperationalError as error:
                raise InputError(f"The gallery cannot be used now ({error}). Nothing was changed.") from error
            except sqlite3.DatabaseError as error:
                raise InputError(
                    f"The file is damaged or is not a gallery ({error}). It was left as it is; restore it from a copy."
                ) from error
