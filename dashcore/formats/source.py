"""One name for paths, uploads and entries of archives."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Protocol, TypeAlias

from dashcore.base import limits
from dashcore.base.errors import InputError, naming
from dashcore.formats.texts import encoding_of


class Upload(Protocol):
    """A file held in memory, such as `io.BytesIO` or what a Streamlit uploader returns."""

    def getvalue(self) -> bytes: ...


@dataclass(frozen=True)
class File:
    """A file that is not read until it is needed. `name` may hold folders, joined by slashes."""

    name: str
    size: int
    load: Callable[[], bytes]

    def read(self, most_bytes: int = limits.FILE_BYTES) -> bytes:
        with naming(self.name):
            limits.check(self.size, most_bytes, "bytes", "Save a smaller copy.")
            try:
                data = self.load()
            except OSError as error:
                raise InputError(f"The file cannot be opened ({error.strerror}). Check its name and place.") from error
            if not data.strip():
                raise InputError("The file is empty. Save it again, or choose another.")
            return data

    def __reduce__(self) -> tuple[object, ...]:
        """Sent to another process, which may not see this disk, it takes its content along."""
        try:
            return File.of_bytes, (self.name, self.read())
        except InputError as error:
            return File, (self.name, 0, partial(_refuse, error.reason))

    @classmethod
    def of_bytes(cls, name: str, data: bytes) -> "File":
        return cls(name, len(data), lambda: data)

    @classmethod
    def of_path(cls, path: Path, name: str | None = None) -> "File":
        """A path that cannot be opened is reported when it is read, so that the rest of its batch goes on."""
        size = path.stat().st_size if os.access(path, os.F_OK) else 0
        return cls(readable(name or path.name), size, path.read_bytes)


def readable(path: str) -> str:
    """A name that the disk holds in an older encoding is read as a ZIP's is."""
    try:
        return path.encode().decode()
    except UnicodeEncodeError:
        return "/".join(part.decode(encoding_of(part), "replace") for part in os.fsencode(path).split(b"/"))


def _refuse(reason: str) -> bytes:
    raise InputError(reason)


FileSource: TypeAlias = str | os.PathLike[str] | bytes | Upload | File


def as_file(source: FileSource) -> File:
    if isinstance(source, File):
        return source
    if isinstance(source, str | os.PathLike):
        return File.of_path(Path(source))
    if isinstance(source, bytes):
        return File.of_bytes("data", source)
    if not hasattr(source, "getvalue"):
        raise InputError(f"A {type(source).__name__} is not a sample. Give a path, an upload, an array, Shape or Ink.")
    return File.of_bytes(getattr(source, "name", "data"), source.getvalue())
