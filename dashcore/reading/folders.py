"""The files inside folders and ZIP archives. Nothing is unpacked to disk."""

import io
import os
import unicodedata
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath

from dashcore.base import limits
from dashcore.base.errors import InputError, naming
from dashcore.formats.source import File, FileSource, as_file, readable
from dashcore.formats.texts import encoding_of

_UTF8_FLAG = 0x800
_SYSTEM_FILES = {"__macosx", "thumbs.db", "desktop.ini"}
_DAMAGED = "The ZIP is damaged or cut short. Make or copy it again."
_SPLIT = "Split it into smaller sets."


def list_files(sources: Iterable[FileSource]) -> list[File | InputError]:
    """Every file among and inside the sources, or why an archive could not be opened."""
    found: list[File | InputError] = []
    for source in sources:
        for file in _files_of(source):
            if isinstance(file, InputError):
                found.append(file)
            elif not _is_clutter(file.name):
                _gather(file, found, depth=0)
    return found


def _files_of(source: FileSource) -> Iterator[File | InputError]:
    if isinstance(source, str | os.PathLike) and os.access(source, os.F_OK) and Path(source).is_dir():
        yield from _files_in(Path(source), Path(source).resolve().name, set())
    else:
        yield as_file(source)


def _files_in(folder: Path, name: str, seen: set[Path]) -> Iterator[File | InputError]:
    """Links are followed, each to its folder once. Pipes and devices are no files."""
    try:
        if (real := folder.resolve()) in seen:
            return
        seen.add(real)
        paths = [(path, path.is_dir(), path.is_file() or not path.exists()) for path in sorted(folder.iterdir())]
    except OSError as error:
        yield InputError(f"The folder cannot be opened ({error.strerror}). Check who may read it.", readable(name))
        return
    for path, is_a_folder, is_a_file in paths:
        if is_a_folder and not _is_clutter(path.name):
            yield from _files_in(path, f"{name}/{path.name}", seen)
        elif is_a_file:
            yield File.of_path(path, f"{name}/{path.name}")


def _is_clutter(name: str) -> bool:
    *folders, file = PurePosixPath(name).parts or [""]
    return any(
        part.casefold() in _SYSTEM_FILES or (part.startswith(".") and part != "..") for part in [*folders[1:], file]
    )


def _gather(file: File, found: list[File | InputError], depth: int) -> None:
    if not file.name.casefold().endswith(".zip"):
        found.append(file)
        return
    try:
        with naming(file.name):
            limits.check(depth + 1, limits.NESTED_ARCHIVES, "levels of ZIP", "Unpack it first.")
            entries = archive_entries(file)
            limits.check(len(found) + len(entries), limits.FILES, "files", _SPLIT)
            unpacked = sum(entry.size for entry in [*found, *entries] if isinstance(entry, File))
            limits.check(unpacked, limits.UNPACKED_BYTES, "bytes when unpacked", _SPLIT)
    except InputError as error:
        found.append(error)
        return
    for entry in entries:
        _gather(entry, found, depth + 1)


def archive_entries(file: File) -> list[File]:
    try:
        archive = _opened(file.read(limits.ARCHIVE_BYTES))
    except (zipfile.BadZipFile, NotImplementedError, UnicodeError) as error:
        raise InputError(_DAMAGED) from error
    entries = [
        File(f"{file.name}/{_entry_name(entry)}", entry.file_size, partial(_unpack, archive, entry))
        for entry in archive.infolist()
        if entry.filename and not entry.is_dir()
    ]
    kept = [entry for entry in entries if not _is_clutter(entry.name)]
    if not kept:
        raise InputError("The ZIP holds no files. Add the samples to it.")
    return kept


def _opened(data: bytes) -> zipfile.ZipFile:
    """Names without the UTF-8 flag are in whichever encoding their maker's computer used."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    names = (entry.orig_filename for entry in archive.infolist() if not entry.flag_bits & _UTF8_FLAG)
    if words := sorted({part for name in names for part in name.split("/") if not part.isascii()}):
        return zipfile.ZipFile(io.BytesIO(data), metadata_encoding=encoding_of(" ".join(words).encode("cp437")))
    return archive


def _entry_name(entry: zipfile.ZipInfo) -> str:
    return unicodedata.normalize("NFC", entry.filename.replace("\\", "/"))


def _unpack(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    if entry.flag_bits & 0x1:
        raise InputError("It is protected by a password. Unpack the ZIP and use the folder.")
    try:
        with archive.open(entry) as content:
            return content.read(entry.file_size + 1)
    except NotImplementedError as error:
        raise InputError("It is packed in a way that cannot be read. Unpack the ZIP and use the folder.") from error
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError) as error:
        raise InputError(_DAMAGED) from error
