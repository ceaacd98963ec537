"""Reading many files at once, where one bad file does not stop the others."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from dashcore.errors import InputError
from dashcore.files.folders import list_files
from dashcore.files.reading import read_samples
from dashcore.files.source import FileSource
from dashcore.shape import Sample
from dashcore.work import Item, Progress, map_parallel, silent

Kind = TypeVar("Kind", bound=Sample, covariant=True)
Converted = TypeVar("Converted", bound=Sample)


@dataclass(frozen=True)
class Batch(Generic[Kind]):
    samples: Sequence[Kind]
    skipped: Sequence[InputError] = ()

    def converted(self, convert: Callable[[Sample], Converted]) -> "Batch[Converted]":
        """A sample that `convert` refuses joins the skipped files."""
        return _sorted_out([*self.skipped, *(_attempt(lambda one: [convert(one)], sample) for sample in self.samples)])


def read_batch(sources: Iterable[FileSource], progress: Progress = silent) -> Batch[Sample]:
    """Every sample in some files, folders and ZIPs, and the reason for each file that gave none."""
    return _sorted_out(
        map_parallel(partial(_attempt, read_samples), list_files(sources), progress, "Reading the files")
    )


def _attempt(read: Callable[[Item], list[Converted]], item: Item | InputError) -> list[Converted] | InputError:
    if isinstance(item, InputError):
        return item
    try:
        return read(item)
    except InputError as error:
        # The original's traceback would keep the file's bytes in memory.
        return InputError(error.reason, error.name)


def _sorted_out(results: Sequence[list[Converted] | InputError]) -> Batch[Converted]:
    samples = [sample for result in results if isinstance(result, list) for sample in result]
    return Batch(samples, [result for result in results if isinstance(result, InputError)])
