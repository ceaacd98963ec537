"""Putting a file on disk."""

import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from dashcore.base.errors import InputError

_OPENING_BYTES = 256


class Output(NamedTuple):
    """A kind of file that the product writes."""

    noun: str
    opening: bytes
    """A regular expression for how every such file starts."""


def check_place(path: Path, kind: Output | None) -> None:
    """Refuse a path that holds anything but an earlier output of the same `kind`. With no `kind`, it must be free."""
    with _refusing(path):
        if not path.exists():
            return
        if kind is not None and path.is_file():
            with path.open("rb") as file:
                opening = file.read(_OPENING_BYTES)
            if not opening or re.match(kind.opening, opening, re.DOTALL):
                return
    other = f" and is not a {kind.noun}" if kind else ""
    raise InputError(f"It exists already{other}, so it was left as it is. Choose another name.", path.name)


def write_private(path: Path, content: bytes, kind: Output | None = None) -> None:
    """Readable by its owner alone, and whole or not at all. Only an earlier file of the same `kind` is replaced."""
    check_place(path, kind)
    with _refusing(path), tempfile.TemporaryDirectory(dir=path.parent, prefix=".writing-") as folder:
        draft = Path(folder) / "draft"
        draft.touch(0o600)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


def safe_file_name(name: str) -> str:
    """With no folders, and nothing that a file system or a header could object to."""
    return re.sub(r"[^\w.\- ]", "_", name)[-80:].lstrip(". ") or "sample"


@contextmanager
def _refusing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"It cannot be written ({error.strerror}). Choose another place.", path.name) from error
