"""Reading many files at once, where one bad file does not stop the others."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from dashcore.errors import InputError
from dashcore.files.folders import list_files
from dashcore.files.label_table import LabelTable, read_label_table
from dashcore.files.reading import NoKnownFormat, read_samples
from dashcore.files.source import File, FileSource
from dashcore.shape import Sample
from dashcore.work import Item, Progress, Result, map_parallel, silent


@dataclass(frozen=True)
class Batch:
    samples: list[Sample] = field(default_factory=list)
    skipped: list[InputError] = field(default_factory=list)
    files: dict[Sample, File] = field(default_factory=dict)
    table: LabelTable | None = None
    """From a table of labels that was among the files."""


def read_batch(sources: Iterable[FileSource], progress: Progress = silent) -> Batch:
    """Every sample in some files, folders and ZIPs, and the reason for each file that gave none."""
    listed = list_files(sources)
    found: dict[Sample, File] = {}
    skipped, tables = [], []
    for file, result in zip(listed, map_parallel(_read, listed, progress, "Reading the files"), strict=True):
        if isinstance(result, InputError):
            skipped.append(result)
        elif isinstance(result, LabelTable):
            tables.append(result)
        elif isinstance(file, File):
            found |= dict.fromkeys(result, file)
    table = LabelTable([row for each in tables for row in each.rows]) if tables else None
    return Batch(list(found), skipped, found, table)


def sift(convert: Callable[[Item], Result], items: Iterable[Item]) -> tuple[list[Result], list[InputError]]:
    """What `convert` makes of each item, and its reason for each one that it refuses."""
    results, refusals = [], []
    for item in items:
        try:
            results.append(convert(item))
        except InputError as error:
            refusals.append(_detached(error))
    return results, refusals


def _read(file: File | InputError) -> list[Sample] | LabelTable | InputError:
    if isinstance(file, InputError):
        return file
    try:
        return read_samples(file)
    except NoKnownFormat as error:
        tables, refusals = sift(read_label_table, [file])
        return refusals[0] if refusals else tables[0] or _detached(error)
    except InputError as error:
        return _detached(error)


def _detached(error: InputError) -> InputError:
    """The original's traceback would keep the file's bytes in memory."""
    return InputError(error.reason, error.name)
