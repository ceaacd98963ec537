"""Putting things on a page, with users' text kept as text."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import Any

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from dashcore.charts.samples import thumbnail_uri
from dashcore.errors import InputError
from dashcore.files.export import to_csv
from dashcore.shape import Sample

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Escaping does not stop Streamlit from finding links, icons, emoji and arrows in the text; a word joiner does.
_STILL_ACTIVE = re.compile(r"[:@<>](?=\S)|-(?=[->])|www(?=\.)", re.IGNORECASE)
_CHART_CONFIG = {"displaylogo": False, "modeBarButtons": [["toImage", "zoom2d", "resetScale2d"]]}


def plain(words: object) -> str:
    """For wherever Streamlit reads Markdown, which could otherwise make the browser fetch a URL."""
    joined = _STILL_ACTIVE.sub("\\g<0>\u2060", " ".join(str(words).split()))
    return _PUNCTUATION.sub(r"\\\g<0>", joined)


def short_name(sample: Sample) -> str:
    return PurePosixPath(sample.name).name


def counted(count: int, thing: str, things: str = "") -> str:
    return f"{count:,} {thing if count == 1 else things or thing + 's'}"


def heading(title: str, purpose: str) -> None:
    st.title(title, anchor=False)
    st.markdown(purpose)


def verdict(markdown: str) -> None:
    st.subheader(markdown, anchor=False)


def chart(figure: go.Figure, key: str, alt: str) -> None:
    st.plotly_chart(figure, key=key, config=_CHART_CONFIG, alt=alt)


def clickable_chart(figure: go.Figure, key: str, alt: str) -> int | None:
    """The number that the clicked point carries as its `customdata`."""
    event = st.plotly_chart(figure, key=key, config=_CHART_CONFIG, alt=alt, on_select="rerun", selection_mode="points")
    return next((int(point["customdata"]) for point in event["selection"]["points"] if "customdata" in point), None)


def table(frame: pd.DataFrame, name: str, number_format: str = "%.2f", pictures: Sequence[Sample] = ()) -> None:
    """With a button that downloads it as `name`.csv, and perhaps a picture in each row."""
    columns: dict[str, Any] = {
        title: st.column_config.NumberColumn(format=number_format) for title in frame.select_dtypes("float")
    }
    shown = frame
    if pictures:
        shown = pd.concat([pd.DataFrame({"Picture": map(thumbnail_uri, pictures)}, index=frame.index), frame], axis=1)
        columns["Picture"] = st.column_config.ImageColumn(width=70)
    st.dataframe(shown, hide_index=True, column_config=columns, placeholder="", row_height=56 if pictures else None)
    download_table("Download this table", lambda: frame, name)


def download_table(label: str, make: Callable[[], pd.DataFrame], name: str) -> None:
    # Excel needs the byte order mark to read UTF-8.
    download(label, lambda: to_csv(make()).encode("utf-8-sig"), f"{name}.csv")


def download(label: str, make: Callable[[], bytes | str], file_name: str) -> None:
    """`make` runs on another thread when the button is pressed, so it must not touch the visitor's state."""
    safe_name = re.sub(r"[^\w.\- ]", "_", file_name).lstrip(". ")
    st.download_button(
        label, make, safe_name, key=f"download {file_name}", on_click="ignore", icon=":material/download:"
    )


def thumbnails(
    samples: Sequence[Sample], captions: Sequence[str] | None = None, most: int = 24, width: int = 84
) -> None:
    shown = samples[:most]
    words = captions[:most] if captions else [short_name(sample) for sample in shown]
    st.image([thumbnail_uri(sample) for sample in shown], [plain(each) for each in words], width=width)
    if len(samples) > most:
        st.caption(f"And {len(samples) - most:,} more.")


def problem(error: InputError) -> None:
    st.error(plain(error), icon=":material/error:")


@contextmanager
def problems() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        problem(error)


def skipped(errors: Sequence[InputError], key: str) -> None:
    if len(errors) <= 3:
        for error in errors:
            st.warning(f"Skipped {plain(error)}", icon=":material/warning:")
        return
    with st.expander(f"{len(errors):,} files were skipped", icon=":material/warning:"):
        table(
            pd.DataFrame([(error.name, error.reason) for error in errors], columns=["File", "Reason"]), f"skipped-{key}"
        )
