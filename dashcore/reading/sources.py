"""One source in, its samples out."""

from collections.abc import Callable, Iterable
from typing import TypeAlias, cast

import numpy as np

from dashcore.base.arrays import Array
from dashcore.base.errors import InputError, naming
from dashcore.base.progress import Progress, silent
from dashcore.base.work import Result, map_parallel
from dashcore.finding.segmentation import find_object
from dashcore.formats import pen
from dashcore.formats.markup import parse_xml
from dashcore.formats.pen.inkml import read_inkml
from dashcore.formats.pictures import array_picture, decode_picture
from dashcore.formats.source import File, FileSource, as_file
from dashcore.formats.svg import decode_svg
from dashcore.formats.texts import to_texts
from dashcore.samples.ink import Ink
from dashcore.samples.shape import Sample, Shape, as_shape, split_shape

Source: TypeAlias = FileSource | Array | Shape | Ink


class NoKnownFormat(InputError):
    """The file may yet be something other than a sample, such as a table of labels."""


def as_sources(sources: Source | Iterable[Source]) -> list[Source]:
    """A list that can be sent to another machine. A single source counts as a list of one."""
    return [each if isinstance(each, np.ndarray | Shape | Ink) else as_file(each) for each in _listed(sources)]


def _listed(sources: Source | Iterable[Source]) -> Iterable[Source]:
    """A path, an upload or an array could be iterated, but is one source."""
    if isinstance(sources, np.ndarray):
        is_many = sources.dtype.kind in "OU" or sources.ndim > 3 or (sources.ndim == 3 and sources.shape[2] > 4)
    else:
        is_file = isinstance(sources, str | bytes) or hasattr(sources, "getvalue")
        is_many = isinstance(sources, Iterable) and not is_file
    return cast(Iterable[Source], sources if is_many else [sources])


def read_each(
    read: Callable[[Source], Result], sources: Source | Iterable[Source], progress: Progress = silent
) -> list[Result]:
    items = as_sources(sources)
    if all(isinstance(each, Shape | Ink) for each in items):
        return [read(each) for each in items]
    return map_parallel(read, items, progress, "Reading the files")


def read_samples(source: Source) -> list[Sample]:
    """The shape of a picture, or each sample of a pen file."""
    if isinstance(source, Shape | Ink):
        return [source]
    if isinstance(source, np.ndarray):
        return [Shape(source if source.dtype == bool else find_object(array_picture(source)))]
    file = as_file(source)
    data = file.read()
    with naming(file.name):
        found = _decode(data)
        return [Shape(find_object(found), file.name)] if isinstance(found, np.ndarray) else named_after(file, found)


def named_after(file: File, inks: list[Ink]) -> list[Sample]:
    if sum(map(len, inks)) == 1:
        raise InputError("It holds only a single point. Record the sample again.")
    for number, ink in enumerate(inks, 1):
        ink.name = file.name if len(inks) == 1 else f"{file.name}/{ink.name or number}"
    return [*inks]


def read_sample(source: Source) -> Sample:
    first, *others = read_samples(source)
    if others:
        raise InputError(f"It is one of {len(others) + 1} samples in its file. Pick one with read_ink.", first.name)
    return first


def read_shape(source: Source) -> Shape:
    """The object in a picture, or a pen sample drawn as one."""
    return as_shape(read_sample(source))


def read_shapes(source: Source) -> list[Shape]:
    """Each separate object of one picture, in reading order. Their masks all cover the whole picture."""
    return split_shape(read_shape(source))


def require_picture(file: File) -> Array:
    """The pixels that the file's shape is found in."""
    with naming(file.name):
        if not isinstance(picture := _decode(file.read()), np.ndarray):
            raise InputError("This is not a picture. Use PNG, JPEG or another common picture type.")
        return picture


def read_ink(source: Source) -> list[Ink]:
    """Every sample of a pen file."""
    return [require_ink(sample) for sample in read_samples(source)]


def require_ink(sample: Sample) -> Ink:
    if isinstance(sample, Shape):
        raise InputError("This is a picture, and pen movements are needed. Use a pen file or the pad.", sample.name)
    return sample


def _decode(data: bytes) -> Array | list[Ink]:
    if (picture := decode_picture(data)) is not None:
        return picture
    inks: list[Ink] = []
    for text in to_texts(data):
        if (root := parse_xml(data, text)) is not None:
            return decode_svg(root) if root.tag == "svg" else read_inkml(root)
        inks += next((found for read in pen.FORMATS if (found := read(text)) is not None), [])
    if not inks:
        raise NoKnownFormat(
            "This is neither a picture nor pen data that can be read. "
            "Use a picture such as PNG or JPEG, or a table with columns headed x and y."
        )
    return inks
