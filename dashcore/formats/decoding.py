"""A file's bytes to its pages or its ink, in whichever format they are."""

from collections.abc import Callable
from pathlib import PurePosixPath

from dashcore.base.errors import InputError
from dashcore.formats.markup import parse_xml
from dashcore.formats.paged import Paged
from dashcore.formats.pdf import open_pdf
from dashcore.formats.pen import read_pen
from dashcore.formats.pen.inkml import read_inkml
from dashcore.formats.pictures import open_picture
from dashcore.formats.svg import decode_svg
from dashcore.formats.texts import to_documents
from dashcore.samples.ink import Ink
from dashcore.samples.page import Page

PAGED_FORMATS: tuple[Callable[[bytes], Paged | None], ...] = (open_picture, open_pdf)


class NoKnownFormat(InputError):
    """The file may yet be something other than a sample, such as a table of labels."""


def decode(data: bytes, name: str = "") -> Paged | list[Ink]:
    for open_paged in PAGED_FORMATS:
        if (paged := open_paged(data)) is not None:
            return paged
    inks: list[Ink] = []
    for document in to_documents(data):
        if isinstance(document, str) and (root := parse_xml(data, document)) is not None:
            drawing = decode_svg(root) if root.tag == "svg" else read_inkml(root)
            return drawing if isinstance(drawing, list) else _single(Page.of_pixels(drawing))
        inks += read_pen(document, PurePosixPath(name).suffix.casefold())
    if not inks:
        raise NoKnownFormat(
            "This is neither a picture nor pen data that can be read. "
            "Use a picture such as PNG or JPEG, a PDF, or a table with columns headed x and y."
        )
    return inks


def _single(page: Page) -> Paged:
    return Paged(1, lambda _: page)
