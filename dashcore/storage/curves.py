"""PFC files on disk."""

import os
from pathlib import Path

from dashcore.base.errors import naming
from dashcore.formats.curve_file import decode_curve, encode_curve
from dashcore.formats.source import FileSource, as_file
from dashcore.pfc.curve import Curve
from dashcore.storage.writing import Output, write_private

CURVE_FILE = Output("PFC file", rb'\s*\{\s*"format":\s*"shape-and-stroke pfc"')


def save_curve(curve: Curve, path: str | os.PathLike[str]) -> None:
    write_private(Path(path), encode_curve(curve), CURVE_FILE)


def load_curve(source: FileSource) -> Curve:
    file = as_file(source)
    with naming(file.name):
        return decode_curve(file.read(), file.name)
