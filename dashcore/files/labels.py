"""Classes, subclasses and writers, as the names of folders and files tell them."""

import re
from collections.abc import Sequence
from os.path import commonprefix
from pathlib import PurePosixPath

from dashcore.errors import InputError
from dashcore.files.batch import Batch
from dashcore.labelled import Example
from dashcore.shape import Sample, as_shape

_SVC_NAME = re.compile(r"(U\d+)S\d+", re.IGNORECASE)
_COUNTER = re.compile(r"[\s_.-]*(\(\d+\)|\d+)$")
_COPY = re.compile(r"[\s_-]+copy( ?\(?\d+\)?)?$|(?<=\d) \(\d+\)$", re.IGNORECASE)
_SPLITS = {"train", "training", "test", "testing", "val", "valid", "validation"}


def label_paths(names: Sequence[str]) -> list[tuple[str, ...]]:
    """For each name its class, then any subclasses; empty where nothing tells the class.

    The folders below those that all files share give the classes. Where all files are in one folder, their
    names do, less the counter: `apple-12.gif` is an apple and `U3S1.TXT` is by U3.
    """
    paths = [PurePosixPath(name) for name in names]
    folders = [
        [part.removesuffix(".zip") for part in path.parts[:-1] if part.casefold() not in _SPLITS] for path in paths
    ]
    # A stray file beside a folder that wraps the whole set must not turn that folder into a class.
    shared = max(len(commonprefix(folders)), _wrapping_depth(folders))
    below = [tuple(parts[shared:]) for parts in folders]
    found = below if len({parts[0] for parts in below if parts}) > 1 else [_stem_label(path) for path in paths]
    spellings: dict[str, str] = {}
    if found is not below:  # Apple-1 and apple-2 are one class, but A-1 and a-1 are two letters.
        for label in sorted(parts[0] for parts in found if parts and len(parts[0]) > 1):
            spellings[label.casefold()] = label
    return [(spellings.get(parts[0].casefold(), parts[0]), *parts[1:]) if parts else () for parts in found]


def label_batch(batch: Batch[Sample]) -> tuple[list[Example], list[InputError]]:
    """The samples that have a class, and the reason for each file that was left out."""
    shapes = batch.converted(as_shape)
    examples, skipped = [], list(shapes.skipped)
    for shape, path in zip(shapes.samples, label_paths([shape.name for shape in shapes.samples]), strict=True):
        if path:
            examples.append(Example(shape, path[0], "/".join(path[1:]) or None, _writer(shape.name, path[0])))
        else:
            skipped.append(InputError("Nothing tells its class. Put it in a folder named after the class.", shape.name))
    return examples, skipped


def _wrapping_depth(folders: list[list[str]]) -> int:
    shared = len(commonprefix(folders))
    deeper = [parts for parts in folders if len(parts) > shared]
    return _wrapping_depth(deeper) if 0 < len(deeper) < len(folders) and len(commonprefix(deeper)) > shared else shared


def _stem_label(path: PurePosixPath) -> tuple[str, ...]:
    stem = _COPY.sub("", path.stem)
    label = svc[1].upper() if (svc := _SVC_NAME.fullmatch(stem)) else _COUNTER.sub("", stem)
    return (label,) if label else ()


def _writer(name: str, label: str) -> str | None:
    """What stands before the first hyphen or underscore of a file's name, unless that is the class."""
    start, *rest = re.split(r"[-_]", PurePosixPath(name).stem, maxsplit=1)
    return start if rest and start and not label.casefold().startswith(start.casefold()) else None
