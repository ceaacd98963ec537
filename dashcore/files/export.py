"""Results as files."""

import os
import re
import tempfile
from pathlib import Path

import pandas as pd

from dashcore.errors import InputError
from dashcore.ink import Ink

_FORMULA_START = re.compile(r"\s*[=+\-@]|[\t\r]")


def write_private(path: Path, content: bytes) -> None:
    """Readable by its owner alone, and whole or not at all: a crash leaves the earlier file as it was."""
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".writing-") as folder:
            draft = Path(folder) / "draft"
            draft.touch(0o600)
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise InputError(f"It cannot be written ({error.strerror}). Choose another place.", path.name) from error


def to_csv(table: pd.DataFrame) -> str:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe, which keeps it text."""
    safe = table.rename(columns=_as_text)
    for place, kind in enumerate(safe.dtypes):
        if not pd.api.types.is_numeric_dtype(kind):
            safe.isetitem(place, safe.iloc[:, place].map(_as_text))
    return safe.to_csv(index=False, lineterminator="\n", float_format="%.10g")


def ink_table(ink: Ink) -> pd.DataFrame:
    """With headings that the pen table reader knows."""
    units = {"t": "t (s)", "azimuth": "azimuth (deg)", "altitude": "altitude (deg)"}
    return pd.DataFrame({"stroke": ink.stroke + 1} | ink.channels).rename(columns=units)


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA_START.match(cell) else cell
