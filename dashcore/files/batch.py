"""Reading many files at once, where one bad file does not stop the others."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from dashcore.errors import InputError
from dashcore.files.folders import list_files
from dashcore.files.reading import read_samples
from dashcore.files.source import File, FileSource
from dashcore.shape import Sample
from dashcore.work import Progress, map_parallel, silent


@dataclass(frozen=True)
class Batch:
    samples: list[Sample] = field(default_factory=list)
    skipped: list[InputError] = field(default_factory=list)


def read_batch(sources: Iterable[FileSource], progress: Progress = silent) -> Batch:
    """Every sample in some files, folders and ZIPs, and the reason for each file that gave none."""
    batch = Batch()
    for result in map_parallel(_attempt, list_files(sources), progress, "Reading the files"):
        if isinstance(result, InputError):
            batch.skipped.append(result)
        else:
            batch.samples.extend(result)
    return batch


def _attempt(file: File | InputError) -> list[Sample] | InputError:
    if isinstance(file, InputError):
        return file
    try:
        return read_samples(file)
    except InputError as error:
        # The original's traceback would keep the file's bytes in memory.
        return InputError(error.reason, error.name)
