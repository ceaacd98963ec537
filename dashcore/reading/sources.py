"""One source in, its samples out."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeAlias, cast

import numpy as np

from dashcore.base.arrays import Array
from dashcore.base.errors import InputError, NothingFound, naming
from dashcore.base.progress import Progress, silent
from dashcore.base.work import Result, map_parallel
from dashcore.finding.finder import Finder
from dashcore.finding.objects import OBJECTS, split_shape
from dashcore.finding.signatures import SIGNATURES
from dashcore.finding.writing import signatures_in
from dashcore.formats.decoding import decode
from dashcore.formats.deep_pictures import Picture, at_full_depth
from dashcore.formats.paged import Paged
from dashcore.formats.pictures import array_page
from dashcore.formats.source import File, FileSource, as_file
from dashcore.samples.ink import Ink
from dashcore.samples.page import Page, page_name
from dashcore.samples.shape import Aside, Sample, Shape, as_shape

Source: TypeAlias = FileSource | Array | Shape | Ink

_NOT_A_PICTURE = "This is not a picture. Use PNG, JPEG or another common picture type, or a PDF."


class PageRead(NamedTuple):
    """What one page of a file gave."""

    name: str
    number: int
    shapes: list[Shape]
    error: InputError | None = None
    """Why it gave nothing."""

    @property
    def aside(self) -> list[Aside]:
        return [each for shape in self.shapes for each in shape.set_aside]


def as_sources(sources: Source | Iterable[Source]) -> list[Source]:
    """A list that can be sent to another machine. A single source counts as a list of one."""
    return [each if isinstance(each, np.ndarray | Shape | Ink) else as_file(each) for each in listed(sources)]


def listed(sources: Source | Iterable[Source]) -> Iterable[Source]:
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


def read_file(file: File, finder: Finder, progress: Progress = silent) -> tuple[list[PageRead], list[Ink]]:
    """The outcome of each page, or else each pen sample."""
    with naming(file.name):
        content = decode(file.read(), file.name)
        if not isinstance(content, Paged):
            return [], named_after(file, content)

    def read(number: int) -> PageRead:
        name = page_name(file.name, number, content.count)
        progress((number - 1) / content.count, "Reading the files")
        try:
            return PageRead(name, number, finder.find(content.page(number, file.name)))
        except InputError as error:
            return PageRead(name, number, [], error.detached(name))

    return [read(number) for number in range(1, content.count + 1)], []


def read_samples(source: Source, finder: Finder = OBJECTS) -> list[Sample]:
    """What the finder finds on every page, or each sample of a pen file. Some pages may be blank, but none damaged."""
    if isinstance(source, Shape | Ink):
        return [source]
    if isinstance(source, np.ndarray):
        return [Shape(source)] if source.dtype == bool else [*finder.find(array_page(source))]
    file = as_file(source)
    pages, inks = read_file(file, finder)
    for page in pages:
        if page.error and not isinstance(page.error, NothingFound):
            raise page.error
    samples: list[Sample] = [*inks, *(shape for page in pages for shape in page.shapes)]
    if not samples and (error := pages[0].error):
        raise error.detached(file.name)
    return samples


def read_pieces(source: Source, finder: Finder) -> list[list[Sample]]:
    """The same, in pieces of writing: all that is found in a document is one, and so is each pen sample."""
    samples = read_samples(source, finder)
    return [[sample] for sample in samples] if isinstance(samples[0], Ink) else [samples]


def named_after(file: File, inks: list[Ink]) -> list[Ink]:
    if sum(map(len, inks)) == 1:
        raise InputError("It holds only a single point. Record the sample again.")
    for number, ink in enumerate(inks, 1):
        ink.name = file.name if len(inks) == 1 else f"{file.name}/{ink.name or number}"
    return inks


def read_sample(source: Source) -> Sample:
    first, *others = read_samples(source)
    if others:
        reader = "read_ink" if isinstance(first, Ink) else "read_shapes"
        raise InputError(f"It is one of {len(others) + 1} samples in its file. Pick one with {reader}.", first.name)
    return first


def read_shape(source: Source) -> Shape:
    """Find the object in a picture, or draw a pen sample as one.

    Parameters
    ----------
    source : path, bytes, upload, array, Shape or Ink

    Returns
    -------
    Shape
        All that is not background, at the picture's full resolution.

    Raises
    ------
    InputError
        If the source cannot be read, is blank, or has several pages or pen samples.

    Examples
    --------
    >>> read_shape(np.pad(np.zeros((20, 30), np.uint8), 10, constant_values=255)).bounds
    Bounds(left=10, top=10, width=30, height=20)
    """
    return as_shape(read_sample(source))


def read_shapes(source: Source) -> list[Shape]:
    """Find each separate object, on every page.

    Parameters
    ----------
    source : path, bytes, upload, array, Shape or Ink

    Returns
    -------
    list of Shape
        In reading order. Each one's `mask` covers its whole page.

    Raises
    ------
    InputError
        If the source cannot be read, is blank, or has too many parts to tell apart.

    Examples
    --------
    >>> len(read_shapes(np.tile(np.pad(np.ones((20, 20), bool), 10), 3)))
    3
    """
    return [each for sample in read_samples(source) for each in split_shape(as_shape(sample))]


def find_signatures(source: Source) -> list[Shape]:
    """Find each signature on every page, and take the print, rules and boxes out of it.

    Parameters
    ----------
    source : path, bytes, upload, array or Shape
        A picture, a TIFF or a PDF. A picture that is only a signature is taken whole.

    Returns
    -------
    list of Shape
        By page and in reading order, each with its `bounds`, `page` and `mm_per_pixel`. Empty if nothing is signed.

    Raises
    ------
    InputError
        If the source or one of its pages cannot be read, or if it is pen data.

    Examples
    --------
    >>> find_signatures(np.full((400, 300), 255, np.uint8))
    []
    """
    try:
        return [require_shape(each) for sample in read_samples(source, SIGNATURES) for each in signatures_in(sample)]
    except NothingFound:
        return []


def read_ink(source: Source) -> list[Ink]:
    """Read every sample of a pen file.

    Parameters
    ----------
    source : path, bytes, upload or Ink

    Returns
    -------
    list of Ink
        In the file's order, with the points at which the pen touched.

    Raises
    ------
    InputError
        If the source cannot be read, or is a picture.

    Examples
    --------
    >>> read_ink(b"x,y\\n1,2\\n3,4")
    [Ink('data', 2 points, 1 strokes)]
    """
    return [require_ink(sample) for sample in read_samples(source)]


def read_page(file: File, number: int = 1) -> Page:
    with naming(file.name):
        if not isinstance(content := decode(file.read()), Paged):
            raise InputError(_NOT_A_PICTURE)
        return content.page(number, file.name)


def read_pixels(file: File) -> Picture:
    """Of the first page, at its full size and depth."""
    return at_full_depth(read_page(file), file.read())


def require_shape(sample: Sample) -> Shape:
    if isinstance(sample, Ink):
        raise InputError(_NOT_A_PICTURE, sample.name)
    return sample


def require_ink(sample: Sample) -> Ink:
    if isinstance(sample, Shape):
        raise InputError("This is a picture, and pen movements are needed. Use a pen file or the pad.", sample.name)
    return sample
