"""The most that is read. docs/files.md lists the same figures."""

from dashcore.base.errors import InputError

FILE_BYTES = 200_000_000
ARCHIVE_BYTES = 1_000_000_000
PIXELS = 120_000_000
POINTS = 2_000_000
JSON_LISTS = 2 * POINTS
JSON_VALUES = 10 * POINTS
FILES = 100_000
UNPACKED_BYTES = 4_000_000_000
NESTED_ARCHIVES = 3
XML_ELEMENTS = 1_000_000
XML_DEPTH = 100
SVG_BYTES = 5_000_000
SVG_PARTS = 50_000

WORKING_SIDE = 1024
"""Larger pictures are scaled down to at most this many pixels on their longer side."""


def check(amount: int, limit: int, unit: str, remedy: str) -> None:
    if amount > limit:
        raise InputError(f"It has {amount:,} {unit}, and the limit is {limit:,}. {remedy}")
