"""PDF, scanned or born digital, as a viewer shows it: with its annotations and filled fields. No script is run."""

import math
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial

import numpy as np
import pypdfium2 as pdfium

from dashcore.base import limits
from dashcore.base.arrays import Array
from dashcore.base.errors import InputError
from dashcore.formats.paged import Paged
from dashcore.samples.origin import Origin
from dashcore.samples.page import Page

DPI = 300
_POINTS_AN_INCH = 72
_LOCKS = (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
_one_at_a_time = threading.Lock()
"""PDFium crashes if two threads use it at once, even on different files."""


def open_pdf(data: bytes) -> Paged | None:
    """None where the data is no PDF."""
    if b"%PDF-" not in data[:1024]:
        return None
    with _document(data) as document:
        return Paged(len(document), partial(_page, data))


@contextmanager
def _document(data: bytes) -> Iterator[pdfium.PdfDocument]:
    """Opened anew for each page, as an open document keeps every picture that it has drawn."""
    try:
        with _one_at_a_time, pdfium.PdfDocument(data) as document:
            document.init_forms()
            yield document
    except pdfium.PdfiumError as error:
        if error.err_code in _LOCKS:
            raise InputError("The PDF is locked with a password. Open it, and save a copy without one.") from error
        raise InputError("The PDF is damaged or cut short. Save or copy it again.") from error


def _page(data: bytes, number: int) -> Page:
    with _document(data) as document, closing(document[number - 1]) as page:
        columns, rows = (max(1, round(side * DPI / _POINTS_AN_INCH)) for side in page.get_size())
        # Some apps give a photograph a page of a point for each pixel, where 300 dpi would add nothing.
        coarser = max(1, math.sqrt(rows * columns / limits.PDF_PIXELS), max(rows, columns) / limits.PDF_SIDE)
        pixels, untyped = _rendered(page, coarser), None
        if texts := [each for each in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_TEXT]) if _is_visible(each)]:
            for text in texts:
                pdfium.raw.FPDFPageObj_SetIsActive(text, False)
            untyped = _rendered(page, coarser)
    origin = Origin((rows, columns), mm_per_pixel=coarser * 25.4 / DPI).scaled(coarser, coarser)
    return Page(pixels, origin, untyped=untyped)


def _is_visible(text: pdfium.PdfObject) -> bool:
    """A scan may carry its recognised words, unseen."""
    return bool(pdfium.raw.FPDFTextObj_GetTextRenderMode(text) != pdfium.raw.FPDF_TEXTRENDERMODE_INVISIBLE)


def _rendered(page: pdfium.PdfPage, coarser: float) -> Array:
    # A hair less, so that a scan at 300 dpi is not rounded up by a pixel and blurred.
    scale = DPI / _POINTS_AN_INCH / coarser * (1 - 1e-5)
    with closing(page.render(scale, rev_byteorder=True)) as bitmap:
        return np.array(bitmap.to_numpy())
