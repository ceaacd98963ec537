"""Saying how pen files are to be read, over a preview."""

from dataclasses import dataclass

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dashcore.charts.samples import ink_line
from dashcore.charts.style import canvas
from dashcore.formats.tables import as_text
from dashcore.reading.batch import Batch, unclear_table
from dashcore.samples.ink import Ink
from dashcore.ui import show

_ROLES = {
    "x": "x",
    "y": "y",
    "t": "Time",
    "pressure": "Pressure",
    "stroke": "Stroke number",
    "touching": "Pen down (0 or 1)",
    "sample": "Sample",
    "writer": "Writer",
    "label": "Label",
}


@dataclass(frozen=True)
class Reading:
    columns: tuple[tuple[str, int], ...] = ()
    flip: bool = False


def ask_reading(batch: Batch, before: Reading, key: str) -> tuple[Reading, DeltaGenerator | None]:
    """The visitor's choices, and a place for the preview, if the batch has pen files."""
    if not (batch.unclear or any(isinstance(sample, Ink) for sample in batch.samples)):
        return Reading(), None
    with st.expander("Say which column is which" if batch.unclear else "Upside down?", expanded=bool(batch.unclear)):
        columns = _ask_columns(batch, dict(before.columns), key) if batch.unclear else {}
        flip = st.toggle("Flip y: in these files it points the other way", before.flip, key=f"{key} flip")
        return Reading(tuple(columns.items()) if {"x", "y"} <= set(columns) else (), flip), st.container()


def preview(batch: Batch, place: DeltaGenerator, key: str) -> None:
    if inks := [sample for sample in batch.samples if isinstance(sample, Ink)]:
        with place:
            show.chart(canvas([ink_line(inks[-1])], 170), f"{key} preview", "The ink as it is read")


def _ask_columns(batch: Batch, before: dict[str, int], key: str) -> dict[str, int]:
    table = unclear_table(batch.unclear[0])
    titles = [f"{place + 1}: {title}" for place, title in enumerate(table.header)]
    st.dataframe(pd.DataFrame([[*map(as_text, row)] for row in table.rows[:5]], columns=titles), hide_index=True)
    grid, options = st.grid(3, min_column_width=110), ["None", *titles]
    chosen = {
        role: options.index(grid.selectbox(label, options, before.get(role, -1) + 1, key=f"{key} {role}")) - 1
        for role, label in _ROLES.items()
    }
    return {role: place for role, place in chosen.items() if place >= 0}
