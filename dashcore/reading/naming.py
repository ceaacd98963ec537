"""One table for every page and command: each sample's class, subclass, writer and kind, and whether it is genuine."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import Literal, NamedTuple

from dashcore.base.errors import InputError
from dashcore.base.names import likeness_key, one_spelling
from dashcore.formats.label_table import Labels
from dashcore.reading.batch import Batch, Part, sift
from dashcore.reading.class_names import has_class_folders, is_a_cameras, label_paths, uncounted
from dashcore.reading.writer_names import Signed, is_forgery_mark, is_mark, writers_of
from dashcore.samples.ink import Ink
from dashcore.samples.labelled import Example
from dashcore.samples.shape import Kind, Sample, as_shape

NO_WRITER = "Nothing tells its writer. Put it in a folder named after them."


class Named(NamedTuple):
    """A row of the table. What nothing tells is empty."""

    sample: Sample
    label: str = ""
    """Its class, or the letter that it shows."""
    subclass: str = ""
    writer: str = ""
    kind: Kind = "object"
    forged: bool = False
    doubt: str = ""
    """A question for the user, where its name can be read in two ways."""


def name_samples(batch: Batch, folders_tell: Literal["class", "writer"]) -> tuple[list[Named], list[InputError]]:
    """A row for each sample, and the reason for each that a table among the files lacks.

    Such a table comes first, then what a pen file says of its samples, then folders and file names.
    """
    parts = [part for part in batch.parts for _ in part.samples]
    guess, overrule = (_classes, _with_class) if folders_tell == "class" else (_writers, _with_writer)

    def settled(guessed: tuple[Part, Named]) -> Named:
        part, named = guessed
        if isinstance(ink := named.sample, Ink) and (ink.label or ink.writer):
            named = overrule(named, Labels(ink.label, "", ink.writer), is_a_table=False)
        if given := part.labels.get(named.sample.name):
            return named._replace(label=given, subclass="")
        if batch.table is None:
            return named
        try:
            return overrule(named, batch.table.labels_of(part.path, part.page), is_a_table=True)
        except InputError as error:
            raise error.detached(named.sample.name) from error

    rows, unlisted = sift(settled, zip(parts, guess(batch.samples, [part.path for part in parts]), strict=True))
    return in_one_spelling(rows), unlisted


def in_one_spelling(rows: Sequence[Named]) -> list[Named]:
    labels, subclasses, writers = (one_spelling([getattr(row, name) for row in rows]) for name in Named._fields[1:4])
    return [
        row._replace(label=label, subclass=subclass, writer=writer)
        for row, label, subclass, writer in zip(rows, labels, subclasses, writers, strict=True)
    ]


def _classes(samples: Sequence[Sample], paths: Sequence[str]) -> list[Named]:
    """Folders inside the classes' are subclasses. Where the classes share their names, they may be writers too."""
    told = label_paths(paths)
    classes_with = Counter(inner for _, inner in {each[:2] for each in told if each[1:]})
    are_shared = 2 * sum(count > 1 for count in classes_with.values()) > len(classes_with)
    return [
        Named(sample, label, "/".join(inner), inner[0] if inner and are_shared else _drawer(path, label))
        for sample, path, (label, *inner) in zip(samples, paths, (each or ("",) for each in told), strict=True)
    ]


def _drawer(path: str, label: str) -> str:
    """What stands before the first hyphen or underscore of a file's name, unless the name starts with the class."""
    start, *rest = re.split(r"[-_]", stem := PurePosixPath(path).stem, maxsplit=1)
    is_the_class = likeness_key(label) in (likeness_key(start), likeness_key(uncounted(stem)))
    return start if rest and not is_the_class and not is_a_cameras(stem) else ""


def _with_class(named: Named, said: Labels, is_a_table: bool) -> Named:
    return named._replace(writer=said.writer) if is_a_table and not said.label else Named(named.sample, *said[:3])


def _writers(samples: Sequence[Sample], paths: Sequence[str]) -> list[Named]:
    return [_signed(sample, signed) for sample, signed in zip(samples, writers_of(paths), strict=True)]


def _signed(sample: Sample, signed: Signed) -> Named:
    kind: Kind = "letter" if signed.letter else "signature"
    return Named(sample, signed.letter, "", signed.writer, kind, signed.forged, signed.doubt)


def _with_writer(named: Named, said: Labels, is_a_table: bool) -> Named:
    """Beside a writer, a label is a letter, or genuine or forged. Alone in a table, it is the writer."""
    if not said.writer:
        return _signed(named.sample, Signed(said.label, forged=named.forged)) if is_a_table else named
    is_letter = len(said.label) == 1 if is_a_table else not is_mark(said.label)
    forged = is_forgery_mark(said.label) if is_mark(said.label) else named.forged
    return _signed(named.sample, Signed(said.writer, said.label if is_letter else "", forged))


def label_batch(batch: Batch, need_classes: bool = True) -> tuple[list[Example], list[InputError]]:
    """The samples that have a class, and the reason for each file and sample that was left out."""

    def example(named: Named) -> Example:
        if need_classes and not named.label:
            raise InputError("Nothing tells its class. Put it in a folder named after the class.", named.sample.name)
        as_shape(named.sample)
        return Example(named.sample, named.label, named.subclass or None, named.writer or None)

    rows, unlisted = name_samples(batch, "class")
    examples, unlabelled = sift(example, rows)
    return examples, batch.skipped + unlisted + unlabelled


def told_classes(batch: Batch) -> tuple[list[Example], list[InputError]]:
    """Each sample with its class, and the reason for each that has none. Nothing, unless the names form classes."""
    examples, skipped = label_batch(batch)
    classes, in_folders = len({example.label for example in examples}), has_class_folders([p.path for p in batch.parts])
    form_classes = in_folders or (classes > 1 and (classes < len(examples) or batch.table is not None))
    return (examples, skipped[len(batch.skipped) :]) if form_classes else ([], [])
