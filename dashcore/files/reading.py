"""One source in, its samples out."""

from collections.abc import Callable, Iterable
from typing import TypeAlias, cast

import numpy as np

from dashcore.arrays import Array
from dashcore.errors import InputError, naming
from dashcore.files.curve_file import read_curve_ink
from dashcore.files.pen_table import read_pen_table
from dashcore.files.pictures import array_picture, decode_picture
from dashcore.files.source import File, FileSource, as_file
from dashcore.files.svc import read_svc
from dashcore.files.tables import to_texts
from dashcore.imaging.segmentation import find_object
from dashcore.ink import Ink
from dashcore.shape import Sample, Shape, as_shape, split_shape

Source: TypeAlias = FileSource | Array | Shape | Ink

PEN_FORMATS: tuple[Callable[[str], list[Ink] | None], ...] = (read_curve_ink, read_svc, read_pen_table)
"""Each returns None for text that is not in its format."""


class NoKnownFormat(InputError):
    """The file may yet be something other than a sample, such as a table of labels."""


def as_sources(sources: Source | Iterable[Source]) -> list[Source]:
    """A single source counts as a list of one, though a path, an upload or an array could be iterated."""
    if isinstance(sources, np.ndarray) and (
        sources.dtype.kind in "OU" or sources.ndim > 3 or (sources.ndim == 3 and sources.shape[2] > 4)
    ):
        return list(sources)
    if (
        isinstance(sources, str | bytes | np.ndarray)
        or hasattr(sources, "getvalue")
        or not isinstance(sources, Iterable)
    ):
        return [cast(Source, sources)]
    return list(sources)


def read_samples(source: Source) -> list[Sample]:
    """The shape of a picture, or each sample of a pen file."""
    if isinstance(source, Shape | Ink):
        return [source]
    if isinstance(source, np.ndarray):
        return [Shape(source if source.dtype == bool else find_object(array_picture(source)))]
    file = as_file(source)
    data = file.read()
    with naming(file.name):
        if (picture := decode_picture(data)) is not None:
            return [Shape(find_object(picture), file.name)]
        inks = _decode_pen_file(data)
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
        if (picture := decode_picture(file.read())) is None:
            raise InputError("This is not a picture. Use PNG, JPEG or another common picture type.")
        return picture


def read_ink(source: Source) -> list[Ink]:
    """Every sample of a pen file."""
    return [require_ink(sample) for sample in read_samples(source)]


def require_ink(sample: Sample) -> Ink:
    if isinstance(sample, Shape):
        raise InputError("This is a picture, and pen movements are needed. Use a pen file or the pad.", sample.name)
    return sample


def _decode_pen_file(data: bytes) -> list[Ink]:
    found = []
    for text in to_texts(data):
        found += next((inks for read in PEN_FORMATS if (inks := read(text)) is not None), [])
    if found:
        return found
    raise NoKnownFormat(
        "This is neither a picture nor pen data. Use PNG, JPEG or another common picture type, "
        "SVC2004 text, or a CSV table with columns headed x and y."
    )
