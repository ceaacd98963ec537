"""Classes, subclasses and writers, as the names of folders and files tell them."""

import re
from collections.abc import Callable, Sequence
from pathlib import PurePosixPath

from dashcore.base.errors import InputError
from dashcore.formats.label_table import Labels
from dashcore.reading.batch import Batch, sift
from dashcore.samples.ink import Ink
from dashcore.samples.labelled import Example
from dashcore.samples.shape import Sample, as_shape

SVC_NAME = re.compile(r"(U\d+)S(\d+)", re.IGNORECASE)
_ZIP = re.compile(r"\.zip$", re.IGNORECASE)
_COUNTER = re.compile(r"[\s_.-]*(\(\d+\)|\d+)$")
_COPY = re.compile(r"[\s_-]+copy( ?\(?\d+\)?)?$|(?<=\d) \(\d+\)$", re.IGNORECASE)
_SPLITS = {"train", "training", "test", "testing", "val", "valid", "validation"}


def label_paths(names: Sequence[str], prefer_folder: bool = False) -> list[tuple[str, ...]]:
    """For each name its class, then any subclasses; empty where nothing tells the class.

    The folders below those that all files share give the classes. Where all files are in one folder, their
    names do, less the counter: `apple-12.gif` is an apple and `U3S1.TXT` is by U3. With `prefer_folder`, that
    one folder's name is used unless the file names form several groups.
    """
    paths = [PurePosixPath(name) for name in names]
    folders = [[_ZIP.sub("", part) for part in path.parts[:-1] if part.casefold() not in _SPLITS] for path in paths]
    shared = _wrapping_depth(folders)
    below = [tuple(parts[shared:]) for parts in folders]
    if len({parts[0] for parts in below if parts}) > 1:
        return below
    stems = [_stem_label(path) for path in paths]
    if prefer_folder and all(folders) and not 1 < len(set(stems)) < len(stems):
        return [(parts[-1],) for parts in folders]
    # Apple-1 and apple-2 are one class, but A-1 and a-1 are two letters.
    spellings = {stem.casefold(): stem for stem in sorted(stems) if len(stem) > 1}
    return [(spellings.get(stem.casefold(), stem),) if stem else () for stem in stems]


def labeller(batch: Batch) -> Callable[[Sample], Labels]:
    """A table among the files comes first, then what a pen file says of its samples, then folders and file names."""
    paths = dict(zip(batch.samples, label_paths([sample.name for sample in batch.samples]), strict=True))

    def labels_of(sample: Sample) -> Labels:
        label, *subclass = paths[sample] or [""]
        named = Labels(label, "/".join(subclass), _writer(sample.name, label))
        if isinstance(sample, Ink) and (sample.label or sample.writer):
            named = Labels(sample.label, "", sample.writer)
        if batch.table is None:
            return named
        listed = batch.table.labels_of(sample.name)
        return listed if listed.label else named._replace(writer=listed.writer)

    return labels_of


def label_batch(batch: Batch, need_classes: bool = True) -> tuple[list[Example], list[InputError]]:
    """The samples that have a class, and the reason for each file that was left out."""
    labels_of = labeller(batch)

    def example(sample: Sample) -> Example:
        label, subclass, writer = labels_of(sample)
        label = _required(label, sample) if need_classes else label
        return Example(as_shape(sample), label, subclass or None, writer or None)

    examples, unlabelled = sift(example, batch.samples)
    return examples, batch.skipped + unlabelled


def told_classes(batch: Batch) -> tuple[list[tuple[Sample, str]], list[InputError]]:
    """Each sample with its class, and the reason for each that has none. Nothing, unless the names form classes."""
    labels_of = labeller(batch)

    def with_class(sample: Sample) -> tuple[Sample, str]:
        return sample, _required(labels_of(sample).label, sample)

    named, unlabelled = sift(with_class, batch.samples)
    classes = len({label for _, label in named})
    return (named, unlabelled) if classes > 1 and (classes < len(named) or batch.table is not None) else ([], [])


def _required(label: str, sample: Sample) -> str:
    if not label:
        raise InputError("Nothing tells its class. Put it in a folder named after the class.", sample.name)
    return label


def _wrapping_depth(folders: list[list[str]]) -> int:
    """How many folders wrap the whole set. A stray file beside one of them does not make it a class."""
    depth = 0
    while len({parts[depth] for parts in folders if len(parts) > depth}) == 1:
        depth += 1
    return depth


def _stem_label(path: PurePosixPath) -> str:
    stem = _COPY.sub("", path.stem)
    return svc[1].upper() if (svc := SVC_NAME.fullmatch(stem)) else _COUNTER.sub("", stem)


def _writer(name: str, label: str) -> str:
    """What stands before the first hyphen or underscore of a file's name, unless that is the class."""
    start, *rest = re.split(r"[-_]", PurePosixPath(name).stem, maxsplit=1)
    return start if rest and start and not label.casefold().startswith(start.casefold()) else ""
