"""Where a store's SQLite database lies."""

import os
import sqlite3
import threading
import weakref
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from dashcore.base.errors import InputError


class DatabaseFile:
    """Readable by its owner alone. Each use has a connection of its own, so threads and processes can share it."""

    def __init__(self, path: Path) -> None:
        self.name = path.name
        # `as_uri` would make a network drive's server the URI's host, which SQLite refuses.
        self._address = f"file:{quote(os.fsencode(path.resolve().as_posix()), safe='')}?mode=rw"
        try:
            path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            # Closing a descriptor drops this process's SQLite locks on the file, so an existing one is never opened.
            with suppress(FileExistsError):
                os.close(os.open(path, os.O_CREAT | os.O_EXCL, 0o600))
        except OSError as error:
            raise InputError(f"It cannot be opened ({error.strerror}). Choose another place.", path.name) from error
        self.is_new = path.is_file() and path.stat().st_size == 0

    def connection(self) -> AbstractContextManager[sqlite3.Connection]:
        return closing(sqlite3.connect(self._address, timeout=60, isolation_level=None, uri=True))


class DatabaseInMemory:
    """For guests and imports. However the program ends, nothing of it is left on the disk."""

    name = ""

    def __init__(self, content: bytes) -> None:
        self.is_new, self._turn = not content, threading.Lock()
        self._connection = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
        weakref.finalize(self, self._connection.close)
        if content:
            self._connection.deserialize(content)

    @contextmanager
    def connection(self) -> Iterator[sqlite3.Connection]:
        with self._turn:
            yield self._connection
