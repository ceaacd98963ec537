"""The text in a file, or in each sheet of a workbook."""

import io
import zipfile

import chardet
from python_calamine import CalamineError, CalamineWorkbook

from dashcore.base import limits
from dashcore.base.errors import InputError
from dashcore.formats.numbers import Cell
from dashcore.formats.tables import Document, Grid, as_text

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "mac-roman"),
    *(f"cp{page}" for page in (*range(1250, 1259), 874, 932, 949, 437, 737, 850, 852, 857, 862, 866)),
    *("gb18030", "big5"),
)
"""What spreadsheets and ZIPs are saved in. A few names are too little to choose among all that chardet knows."""


def to_documents(data: bytes) -> list[Document]:
    sheets = _sheets(data) if data.startswith(_WORKBOOKS) else None
    lines = data.count(b"\n") if sheets is None else sum(map(len, sheets))
    limits.check(lines, limits.POINTS, "lines", "Split it into several files.")
    return [data.decode(encoding_of(data), "replace")] if sheets is None else [*map(_unless_pasted, sheets)]


def encoding_of(data: bytes) -> str:
    """All of the data is looked at: the first accent may come in the last row."""
    return chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"] or "utf-8"


def _sheets(data: bytes) -> list[Grid]:
    try:
        if data.startswith(b"PK"):
            unpacked = sum(entry.file_size for entry in zipfile.ZipFile(io.BytesIO(data)).infolist())
            limits.check(unpacked, limits.FILE_BYTES, "bytes when unpacked", "Save the points as CSV.")
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [workbook.get_sheet_by_name(name, load_merged_cells=False) for name in workbook.sheet_names]
        limits.check(
            sum(sheet.total_height * sheet.total_width for sheet in sheets), 10 * limits.POINTS, "cells", "Save less."
        )
    except (CalamineError, zipfile.BadZipFile, NotImplementedError, UnicodeError, OSError) as error:
        raise InputError(
            "It is not a spreadsheet, or it is damaged or locked. Save it again as .xlsx or CSV."
        ) from error
    return [[[*map(_cell, row)] for row in sheet.to_python(skip_empty_area=False)] for sheet in sheets]


def _cell(value: object) -> Cell:
    return float(value) if isinstance(value, int | float) and not isinstance(value, bool) else str(value)


def _unless_pasted(sheet: Grid) -> Document:
    """Text that was pasted into a sheet stands in its first column."""
    return sheet if any(row[1:] for row in sheet) else "\n".join(as_text(cell) for row in sheet for cell in row)
