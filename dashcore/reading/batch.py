"""Reading many files at once, where one bad file does not stop the others."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from dashcore.base.errors import InputError, naming
from dashcore.base.progress import Progress, silent
from dashcore.base.work import Item, Result, map_parallel
from dashcore.formats.feature_table import read_feature_table
from dashcore.formats.label_table import Labels, LabelTable, read_label_table
from dashcore.formats.pen.table import UnclearColumns, table_inks, table_to_assign
from dashcore.formats.source import File, FileSource
from dashcore.formats.tables import Table
from dashcore.formats.texts import to_texts
from dashcore.reading.folders import list_files
from dashcore.reading.sources import NoKnownFormat, named_after, read_samples
from dashcore.samples.ink import Ink
from dashcore.samples.labelled import Measured
from dashcore.samples.shape import Sample


@dataclass(frozen=True)
class Batch:
    samples: list[Sample] = field(default_factory=list)
    skipped: list[InputError] = field(default_factory=list)
    files: dict[Sample, File] = field(default_factory=dict)
    table: LabelTable | None = None
    """From a table of labels that was among the files."""
    measured: list[Measured] = field(default_factory=list)
    """From a table of ready features."""
    unclear: list[File] = field(default_factory=list)
    """Skipped tables whose columns the user could assign."""


class _Content(NamedTuple):
    samples: Sequence[Sample] = ()
    labels: Sequence[tuple[str, Labels]] = ()
    measured: Sequence[Measured] = ()
    error: InputError | None = None


def read_batch(sources: Iterable[FileSource], progress: Progress = silent) -> Batch:
    """Every sample in some files, folders and ZIPs, and the reason for each file that gave none."""
    listed = list_files(sources)
    contents = map_parallel(_read, listed, progress, "Reading the files")
    read = [(file, content) for file, content in zip(listed, contents, strict=True) if isinstance(file, File)]
    files = {sample: file for file, content in read for sample in content.samples}
    rows = [row for content in contents for row in content.labels]
    return Batch(
        list(files),
        [content.error for content in contents if content.error],
        files,
        LabelTable(rows) if rows else None,
        [row for content in contents for row in content.measured],
        [file for file, content in read if isinstance(content.error, UnclearColumns)],
    )


def unclear_table(file: File) -> Table:
    with naming(file.name):
        for text in to_texts(file.read()):
            if table := table_to_assign(text):
                return table
        raise InputError("It holds no table of numbers.")


def reread(batch: Batch, columns: Mapping[str, int], flip: bool) -> Batch:
    """With the unclear tables read by the given columns, if any, and perhaps with all pen data turned upside down."""

    def assigned(file: File) -> list[Sample]:
        table = unclear_table(file)
        with naming(file.name):
            if max(columns.values()) >= len(table.header):
                raise InputError("It has fewer columns than the first table. Upload it on its own.")
            return named_after(file, table_inks(table, columns))

    samples, skipped = batch.samples, batch.skipped
    if columns:
        found, refusals = sift(assigned, batch.unclear)
        samples = samples + [sample for each in found for sample in each]
        skipped = [error for error in skipped if not isinstance(error, UnclearColumns)] + refusals
    flipped = [sample.flipped() if flip and isinstance(sample, Ink) else sample for sample in samples]
    return replace(batch, samples=flipped, skipped=skipped)


def sift(convert: Callable[[Item], Result], items: Iterable[Item]) -> tuple[list[Result], list[InputError]]:
    """What `convert` makes of each item, and its reason for each one that it refuses."""
    results, refusals = [], []
    for item in items:
        try:
            results.append(convert(item))
        except InputError as error:
            refusals.append(_detached(error))
    return results, refusals


def _read(file: File | InputError) -> _Content:
    if isinstance(file, InputError):
        return _Content(error=file)
    try:
        return _Content(read_samples(file))
    except (NoKnownFormat, UnclearColumns) as error:
        reason = _detached(error)
    except InputError as error:
        return _Content(error=_detached(error))
    try:
        table, measured = read_label_table(file), read_feature_table(file) or ()
    except InputError as error:
        return _Content(error=_detached(error))
    labels = table.rows if table else ()
    return _Content((), labels, measured) if labels or measured else _Content(error=reason)


def _detached(error: InputError) -> InputError:
    """The original's traceback would keep the file's bytes in memory."""
    return type(error)(error.reason, error.name)
