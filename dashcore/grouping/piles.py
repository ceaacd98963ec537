"""Reading a pile as the kind of thing that it mostly is."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from hashlib import sha256
from typing import get_args

import cv2
import numpy as np
import pandas as pd

from dashcore.base.errors import InputError
from dashcore.base.progress import Progress, part, silent
from dashcore.finding.finder import Finder
from dashcore.finding.objects import OBJECTS
from dashcore.finding.writing import WRITING
from dashcore.formats.source import File, FileSource
from dashcore.grouping.clusters import Grouping, PileKind, grouping_of
from dashcore.reading.batch import read_batch, sift
from dashcore.reading.folders import list_files
from dashcore.reading.sheets import sheets_as_objects
from dashcore.reading.sources import Source, listed, read_samples
from dashcore.samples.ink import Ink
from dashcore.samples.shape import Sample, as_shape
from dashcore.writers.kinds import could_be_letters, finder_for, is_handwriting, usable

PILE_KINDS: tuple[PileKind, ...] = get_args(PileKind)
_LOOKED_AT = 9


def group(sources: Source | Iterable[Source], kind: PileKind | None = None, progress: Progress = silent) -> Grouping:
    """Sort pages of handwriting or signatures by their writers, or shapes by their likeness.

    Parameters
    ----------
    sources : source or iterable of sources
        Also folders and ZIPs. Their names have no say.
    kind : {"handwriting", "signature", "shape"}, optional
        By default, what most of them are.
    progress : callable, optional
        As for `train`.

    Returns
    -------
    Grouping
        Its `groups()` are lists of samples. `skipped` has the reason for everything that is in none.

    Raises
    ------
    InputError
        If fewer than two samples can be used, or there are too many.

    Examples
    --------
    >>> from dashcore.generated.signatures import signature
    >>> grouping = group([signature(writer, attempt) for writer in range(2) for attempt in range(3 + writer)])
    >>> grouping.kind, [len(each) for each in grouping.groups()]
    ('signature', [4, 3])
    """
    if kind is not None and kind not in PILE_KINDS:
        raise InputError(f"There is no kind “{kind}”. Choose from {', '.join(PILE_KINDS)}.")
    others: list[Source] = []
    files: list[FileSource] = []
    for source in listed(sources):
        others.append(source) if isinstance(source, np.ndarray | Sample) else files.append(source)
    told = kind or kind_of_pile(files, others)
    finder = pile_finder(told, is_chosen=kind is not None)
    batch = read_batch(files, part(progress, 0, 0.5), finder)
    batch = sheets_as_objects(batch) if told == "shape" else batch
    found, refusals = sift(lambda each: read_samples(each, finder), others)
    samples = [*batch.samples, *(sample for each in found for sample in each)]
    return grouped(samples, told, kind is not None, batch.skipped + refusals, part(progress, 0.5, 1))


def kind_of_pile(files: Sequence[FileSource], others: Sequence[Source] = ()) -> PileKind:
    """By a few of them, which their content picks."""
    votes: Counter[PileKind] = Counter()
    sources = [*(each for each in list_files(files) if isinstance(each, File)), *others]
    for source in sorted(sources, key=_content)[:_LOOKED_AT]:
        votes[_kind_of(source)] += 1
    return max(PILE_KINDS, key=votes.__getitem__)


def pile_finder(kind: PileKind, is_chosen: bool) -> Finder:
    return OBJECTS if kind == "shape" else finder_for(kind if is_chosen else None)


def grouped(
    samples: Sequence[Sample], kind: PileKind, is_chosen: bool, skipped: Sequence[InputError], progress: Progress
) -> Grouping:
    """Unless the user has chosen the kind, writing of the other kind is left out."""

    def fitting(sample: Sample) -> Sequence[Sample]:
        if kind == "shape":
            as_shape(sample)
            return [sample]
        if not is_chosen and is_handwriting(sample) != (kind == "handwriting"):
            raise InputError(
                "It is another kind of writing than the rest. Group it apart, or choose a kind.", sample.name
            )
        return usable([sample], kind)

    found, refusals = sift(fitting, samples)
    return grouping_of([sample for each in found for sample in each], kind, [*skipped, *refusals], progress)


def _kind_of(source: Source) -> PileKind:
    with suppress(InputError):
        if is_handwriting((samples := read_samples(source, WRITING))[0]):
            return "handwriting"
        if not could_be_letters(signatures := usable(samples[:_LOOKED_AT], "signature")) and _is_a_line(signatures[0]):
            return "signature"
    return "shape"


def _is_a_line(sample: Sample) -> bool:
    """The silhouette of a beetle has thin legs, but also a body."""
    if isinstance(sample, Ink):
        return True
    box = sample.box(margin=1)
    return bool(cv2.distanceTransform(box.view(np.uint8), cv2.DIST_L2, 3).max() < 0.03 * max(box.shape))


def _content(source: Source) -> str:
    if isinstance(source, Sample):
        return source.digest
    with suppress(InputError):
        return sha256(source.read() if isinstance(source, File) else np.asarray(source).tobytes()).hexdigest()
    return "unreadable"


def group_table(groups: Sequence[Sequence[Sample]], names: Sequence[str]) -> pd.DataFrame:
    rows = [(sample.name, name) for name, samples in zip(names, groups, strict=True) for sample in samples]
    return pd.DataFrame(rows, columns=["File", "Group"])
