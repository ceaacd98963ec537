"""Putting a file on disk."""

import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO, NamedTuple
from uuid import uuid4

from dashcore.base.errors import InputError

_OPENING_BYTES = 256
_LONGEST_NAME = 160
"""In bytes, which leaves room for a number and an ending."""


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
    draft = path.with_name(f".{uuid4().hex}.draft")
    with _refusing(path):
        try:
            with _opened_unseen(draft) as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def safe_file_name(name: str) -> str:
    """With no folders, and nothing that a file system or a header could object to. Accents and vowel signs stay."""
    kept = "".join(each if unicodedata.category(each)[0] in "LMN" or each in "._- " else "_" for each in name)
    return kept.encode()[-_LONGEST_NAME:].decode(errors="ignore").lstrip(". ") or "sample"


@contextmanager
def _opened_unseen(path: Path) -> Iterator[BinaryIO]:
    """Where the system allows, the file has no name until it is whole, so that a killed program leaves nothing."""
    try:
        descriptor = os.open(path.parent, os.O_TMPFILE | os.O_WRONLY, 0o600)
    except (AttributeError, OSError):
        with open(path, "xb", opener=partial(os.open, mode=0o600)) as file:  # Path.open sets no mode.
            yield file
        return
    with os.fdopen(descriptor, "wb") as file:
        yield file
        # Python follows that link only when it is given a directory, which an absolute path leaves unused.
        os.link(f"/proc/self/fd/{descriptor}", path, src_dir_fd=descriptor)


@contextmanager
def _refusing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"It cannot be written ({error.strerror}). Choose another place.", path.name) from error
