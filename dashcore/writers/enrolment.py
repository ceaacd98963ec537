"""Which samples of a batch can be enrolled, and under whom."""

from dashcore.base.errors import InputError
from dashcore.reading.batch import Batch, sift
from dashcore.samples.shape import Sample
from dashcore.storage.store import Entry
from dashcore.writers.gallery import checked_entry
from dashcore.writers.naming import genuine, namer


def entries_by_name(batch: Batch) -> tuple[list[Entry], list[InputError]]:
    """Each sample under the writer that its file or name tells, and the reason for each that is left out."""
    named = namer(batch)

    def entry(sample: Sample) -> Entry:
        _, writer, symbol, _ = genuine(named(sample))
        return checked_entry(writer, sample, symbol)

    return sift(entry, batch.samples)
