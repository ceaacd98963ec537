"""The tables of a store. A new file is made as version 1 was, and takes the same migrations as an old one."""

import sqlite3
from collections.abc import Callable
from hashlib import sha256
from typing import NamedTuple


class Row(NamedTuple):
    """All of a stored sample but its data."""

    owner: str
    tag: str
    digest: str
    name: str
    kind: str
    added: str
    subclass: str
    writer: str
    data_digest: str

    @property
    def checksum(self) -> str:
        return digest_of("\0".join(map(str, self)).encode(errors="replace"))


COLUMNS = ", ".join(Row._fields)


def digest_of(data: bytes) -> str:
    return sha256(data).hexdigest()[:32]


def _version_1(database: sqlite3.Connection, is_gallery: bool) -> None:
    database.execute(
        """CREATE TABLE samples (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            owner TEXT NOT NULL,
            tag TEXT NOT NULL,
            digest TEXT NOT NULL,
            name TEXT NOT NULL,
            data BLOB NOT NULL,
            UNIQUE (owner, tag, digest)
        )"""
    )
    database.execute("CREATE TABLE revision (token BLOB NOT NULL)")
    database.execute("INSERT INTO revision VALUES (randomblob(16))")


def _version_2(database: sqlite3.Connection, is_gallery: bool) -> None:
    """The samples' data stays as it is. When they were added is not known."""
    for column in ("kind", "added", "subclass", "writer", "data_digest", "checksum"):
        database.execute(f"ALTER TABLE samples ADD COLUMN {column} TEXT NOT NULL DEFAULT ''")
    database.execute("ALTER TABLE samples ADD COLUMN measures BLOB NOT NULL DEFAULT x''")
    for id, owner, tag, digest, name in database.execute("SELECT id, owner, tag, digest, name FROM samples").fetchall():
        kind = ("letter" if tag else "signature") if is_gallery else "object"
        row = Row(owner, tag, digest, name, kind, "", "", "", digest_of(data_of(database, id)))
        update = "UPDATE samples SET kind = ?, data_digest = ?, checksum = ? WHERE id = ?"
        database.execute(update, (kind, row.data_digest, row.checksum, id))


_MIGRATIONS: tuple[Callable[[sqlite3.Connection, bool], None], ...] = (_version_1, _version_2)
VERSION = len(_MIGRATIONS)


def version_of(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def migrate(database: sqlite3.Connection, is_gallery: bool) -> None:
    for version, migration in list(enumerate(_MIGRATIONS, 1))[version_of(database) :]:
        migration(database, is_gallery)
        database.execute(f"PRAGMA user_version = {version}")


def data_of(database: sqlite3.Connection, id: int) -> bytes:
    found = database.execute("SELECT CAST(data AS BLOB) FROM samples WHERE id = ?", (id,)).fetchone()
    return (found and found[0]) or b""
