"""Reading many files at once, where one bad file does not stop the others."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import NamedTuple

from dashcore.base.errors import InputError, NothingFound, naming
from dashcore.base.names import one_spelling
from dashcore.base.progress import Progress, silent
from dashcore.base.work import Item, Result, map_parallel
from dashcore.finding.finder import Finder
from dashcore.finding.objects import OBJECTS
from dashcore.formats.decoding import NoKnownFormat
from dashcore.formats.feature_table import FeatureTable, Role, read_feature_tables
from dashcore.formats.label_table import Labels, LabelTable, read_label_table
from dashcore.formats.pen.table import UnclearColumns, table_inks, table_to_assign
from dashcore.formats.source import File, FileSource
from dashcore.formats.tables import Table
from dashcore.formats.texts import to_documents
from dashcore.reading.folders import list_files
from dashcore.reading.sources import PageRead, named_after, read_file
from dashcore.samples.ink import Ink
from dashcore.samples.labelled import Measured
from dashcore.samples.shape import Aside, Sample


class IsATable(InputError):
    """A table that was read, and gave labels or features."""


@dataclass(frozen=True, eq=False)
class Part:
    """A page, a pen sample, or a file that gave neither. Every one of an upload is accounted for."""

    name: str
    samples: Sequence[Sample] = ()
    error: InputError | None = None
    """Why it gave no sample."""
    file: File | None = None
    page: int | None = None
    """Its number, if it is a page."""
    aside: Sequence[Aside] = ()
    """What was seen on it, and taken for no sample."""
    labels: Mapping[str, str] = field(default_factory=dict)
    """The classes that the user gave to some of its samples, by their names."""

    @property
    def is_a_whole_page(self) -> bool:
        """Whether it is a page that could be read, even if nothing was found on it."""
        return self.page is not None and (self.error is None or isinstance(self.error, NothingFound))

    def holding(self, samples: Sequence[Sample]) -> "Part":
        """With what the user chose in place of what was found."""
        error = self.error or NothingFound("You left out all that was found on it.", self.name)
        return replace(self, samples=samples, error=None if samples else error)

    @property
    def path(self) -> str:
        """What its class or writer may be told from."""
        return self.file.name if self.file and self.page else self.name


@dataclass(frozen=True)
class Batch:
    parts: Sequence[Part] = ()
    table: LabelTable | None = None
    """From a table of labels that was among the files."""
    feature_tables: Sequence[FeatureTable] = ()

    @classmethod
    def of(cls, samples: Iterable[Sample]) -> "Batch":
        return cls([Part(sample.name, [sample]) for sample in samples])

    @cached_property
    def samples(self) -> list[Sample]:
        return [sample for part in self.parts for sample in part.samples]

    def measured(self, roles: Mapping[str, Role] | None = None) -> list[Measured]:
        """The rows of all its tables of ready features, with some columns' roles changed."""
        if unknown := sorted(set(roles or ()) - {title for table in self.feature_tables for title in table.titles}):
            raise InputError(f"No table has a column headed “{unknown[0]}”. Check the spelling.")
        rows = [row for table in self.feature_tables for row in table.rows(roles)]
        labels = one_spelling([row.label for row in rows])
        return [
            row if row.label == label else replace(row, label=label) for row, label in zip(rows, labels, strict=True)
        ]

    @property
    def skipped(self) -> list[InputError]:
        """Tables of labels or features are not among them."""
        return [error for error in self.reasons if not isinstance(error, IsATable)]

    @property
    def unclear(self) -> list[File]:
        """Skipped tables whose columns the user could assign."""
        return [part.file for part in self.parts if part.file and isinstance(part.error, UnclearColumns)]

    @property
    def reasons(self) -> list[InputError]:
        """For each file and page that gave no sample."""
        return [part.error for part in self.parts if part.error]


class _Content(NamedTuple):
    pages: Sequence[PageRead] = ()
    inks: Sequence[Ink] = ()
    labels: Sequence[tuple[str, Labels]] = ()
    feature_tables: Sequence[FeatureTable] = ()
    error: InputError | None = None


def read_batch(sources: Iterable[FileSource], progress: Progress = silent, finder: Finder = OBJECTS) -> Batch:
    """Every sample in some files, folders and ZIPs, and the reason for each file and page that gave none."""
    listed = list_files(sources)
    if len(listed) == 1:
        contents = [_read(finder, listed[0], progress)]
    else:
        contents = map_parallel(partial(_read, finder), listed, progress, "Reading the files")
    parts = []
    for each, content in zip(listed, contents, strict=True):
        file = each if isinstance(each, File) else None
        parts += [Part(page.name, page.shapes, page.error, file, page.number, page.aside) for page in content.pages]
        parts += [Part(ink.name, [ink], file=file) for ink in content.inks]
        parts += [Part(each.name, error=content.error, file=file)] if content.error else []
    rows = [row for content in contents for row in content.labels]
    return Batch(parts, LabelTable(rows) if rows else None, [each for c in contents for each in c.feature_tables])


def unclear_table(file: File) -> Table:
    with naming(file.name):
        for text in to_documents(file.read()):
            if table := table_to_assign(text):
                return table
        raise InputError("It holds no table of numbers.")


def reread(batch: Batch, columns: Mapping[str, int], flip: bool) -> Batch:
    """With the unclear tables read by the given columns, if any, and perhaps with all pen data turned upside down."""

    def assigned(part: Part) -> list[Part]:
        if not (columns and part.file and isinstance(part.error, UnclearColumns)):
            return [part]
        try:
            table = unclear_table(part.file)
            with naming(part.name):
                if max(columns.values()) >= len(table.header):
                    raise InputError("It has fewer columns than the first table. Upload it on its own.")
                return [
                    Part(ink.name, [ink], file=part.file) for ink in named_after(part.file, table_inks(table, columns))
                ]
        except InputError as error:
            return [Part(part.name, error=error.detached())]

    def flipped(part: Part) -> Part:
        inks = [sample.flipped() for sample in part.samples if isinstance(sample, Ink)] if flip else []
        return replace(part, samples=inks) if inks else part

    return replace(batch, parts=[flipped(each) for part in batch.parts for each in assigned(part)])


def sift(convert: Callable[[Item], Result], items: Iterable[Item]) -> tuple[list[Result], list[InputError]]:
    """What `convert` makes of each item, and its reason for each one that it refuses."""
    results, refusals = [], []
    for item in items:
        try:
            results.append(convert(item))
        except InputError as error:
            refusals.append(error.detached())
    return results, refusals


def _read(finder: Finder, file: File | InputError, progress: Progress = silent) -> _Content:
    if isinstance(file, InputError):
        return _Content(error=file)
    try:
        return _Content(*read_file(file, finder, progress))
    except (NoKnownFormat, UnclearColumns) as error:
        reason: InputError = error.detached()
    except InputError as error:
        return _Content(error=error.detached())
    try:
        table, measured = read_label_table(file), read_feature_tables(file)
    except InputError as error:
        return _Content(error=error.detached())
    labels = table.rows if table else ()
    if labels or measured:
        reason = IsATable(f"It is a table of {'features' if measured else 'labels'}, and shows no sample.", file.name)
    return _Content(labels=labels, feature_tables=measured, error=reason)
