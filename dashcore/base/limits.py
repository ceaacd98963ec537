"""The most that is read. docs/files.md lists the same figures."""

from dashcore.base.errors import InputError

FILE_BYTES = 200_000_000
ARCHIVE_BYTES = 1_000_000_000
PIXELS = 120_000_000
ENLARGED_PIXELS, MENDED_PIXELS = 50_000_000, 3_000_000
PAGES = 500
POINTS = 2_000_000
JSON_LISTS = 2 * POINTS
JSON_VALUES = 10 * POINTS
FILES = 100_000
GROUPED = 2_000
OBJECTS = 20_000
UNPACKED_BYTES = 4_000_000_000
NESTED_ARCHIVES = 3
XML_ELEMENTS = 1_000_000
XML_DEPTH = 100
SVG_BYTES = 5_000_000
SVG_PARTS = 50_000

PDF_PIXELS, PDF_SIDE = 36_000_000, 30_000
"""A larger page of a PDF, which is more than A2, is drawn at less than 300 dpi."""
WORKING_SIDE = 1024
"""Photographs are searched, and outlines traced, in a copy that is at most this many pixels long."""
GREY_LEVELS = 250_000
"""A cut-out with more pixels keeps its mask whole, and its grey levels on a coarser grid."""


def check(amount: int, limit: int, unit: str, remedy: str) -> None:
    if amount > limit:
        raise InputError(f"It has {amount:,} {unit}, and the limit is {limit:,}. {remedy}")
