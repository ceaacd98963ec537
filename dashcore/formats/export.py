"""Results as files."""

import io
import re
from collections.abc import Callable

import cv2
import numpy as np
import pandas as pd
from PIL import Image

from dashcore.base.arrays import Array
from dashcore.formats.numbers import looks_numeric
from dashcore.samples.ink import Ink, draw_ink

_FORMULA_START = re.compile(r"\s*[=+\-@]|[\t\r]")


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


def ink_svg(ink: Ink) -> str:
    size = ink.diagonal or 1.0
    (left, top), (width, height) = ink.points.min(axis=0) - size / 50, np.ptp(ink.points, axis=0) + size / 25
    points = ink.points
    # A closing "z" gives a stroke of one point its round cap.
    paths = [
        "M" + " ".join(f"{x:.7g},{y:.7g}" for x, y in points[stroke]) + "z" * (stroke.stop - stroke.start == 1)
        for stroke in ink.strokes
    ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left:.7g} {top:.7g} {width:.7g} {height:.7g}" fill="none" '
        f'stroke="black" stroke-width="{size / 250:.3g}" stroke-linecap="round" stroke-linejoin="round">\n'
        + "".join(f'<path d="{path}"/>\n' for path in paths)
        + "</svg>\n"
    )


def ink_png(ink: Ink) -> bytes:
    drawn = draw_ink(ink, side=2400, pen_width=10)
    return png(cv2.resize(~drawn * np.uint8(255), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))


def png(pixels: Array, mm_per_pixel: float | None = None) -> bytes:
    buffer = io.BytesIO()
    image = Image.fromarray(pixels.squeeze(2) if pixels.shape[2:] == (1,) else pixels)
    image.save(buffer, "PNG", compress_level=2, dpi=(25.4 / mm_per_pixel,) * 2 if mm_per_pixel else None)
    return buffer.getvalue()


INK_EXPORTS: dict[str, Callable[[Ink], bytes]] = {
    "csv": lambda ink: to_csv(ink_table(ink)).encode(),
    "svg": lambda ink: ink_svg(ink).encode(),
    "png": ink_png,
}


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA_START.match(cell) and not looks_numeric(cell) else cell
