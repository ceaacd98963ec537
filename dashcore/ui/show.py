"""Putting things on a page, with users' text kept as text."""

import math
import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import Any, Literal, TypeAlias

import pandas as pd
import plotly.graph_objects as go
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dashcore.base.errors import InputError
from dashcore.base.names import natural_order
from dashcore.charts.samples import thumbnail_uri
from dashcore.formats.export import to_csv
from dashcore.samples.shape import Sample
from dashcore.storage.writing import safe_file_name

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Escaping does not stop Streamlit from finding links, icons, emoji and arrows in the text; a word joiner does.
_STILL_ACTIVE = re.compile(r"[:@<>](?=\S)|-(?=[->])|www(?=\.)", re.IGNORECASE)
Mood: TypeAlias = Literal["result", "yes", "unsure", "no", "nothing"]
_ICONS: dict[Mood, str] = {
    "result": "insights",
    "yes": "check_circle",
    "unsure": "help",
    "no": "cancel",
    "nothing": "search_off",
}
_GALLERY_ROWS = 100
_CHART_CONFIG = {"displaylogo": False, "modeBarButtons": [["toImage", "zoom2d", "resetScale2d"]]}


def plain(words: object) -> str:
    """For wherever Streamlit reads Markdown, which could otherwise make the browser fetch a URL."""
    joined = _STILL_ACTIVE.sub("\\g<0>\u2060", " ".join(str(words).split()))
    return _PUNCTUATION.sub(r"\\\g<0>", joined)


def short_name(sample: Sample) -> str:
    return PurePosixPath(sample.name).name


def counted(count: int, thing: str, things: str = "") -> str:
    return f"{count:,} {thing if count == 1 else things or thing + 's'}"


def listed(names: Sequence[str], most: int = 8) -> str:
    return plain(", ".join(names[:most])) + (" …" if len(names) > most else "")


def chance(share: float) -> str:
    """No model is certain."""
    return "over 99%" if share > 0.99 else f"{share:.0%}"


def heading(title: str, purpose: str) -> None:
    st.title(title, anchor=False)
    st.markdown(purpose)
    flashed()


def workbench(shares: Sequence[int] = (2, 3)) -> tuple[DeltaGenerator, DeltaGenerator]:
    """A panel for the controls, and the place of the results beside it."""
    controls, results = st.columns(shares, gap="medium")
    return controls.container(key="controls"), results


def verdict(markdown: str, mood: Mood = "result", detail: str = "") -> None:
    """The answer, before all else. Its mood shows in its colour and its icon."""
    with st.container(key=f"verdict-{mood}-{zlib.crc32(markdown.encode())}", gap="xsmall"):
        st.subheader(f":material/{_ICONS[mood]}: {markdown}", anchor=False)
        if detail:
            st.markdown(detail)


def chart(figure: go.Figure, key: str, alt: str) -> None:
    st.plotly_chart(figure, key=key, config=_CHART_CONFIG, alt=alt)


def clickable_chart(figure: go.Figure, key: str, alt: str) -> int | None:
    """The number that the clicked point carries as its `customdata`."""
    event = st.plotly_chart(figure, key=key, config=_CHART_CONFIG, alt=alt, on_select="rerun", selection_mode="points")
    return next((int(point["customdata"]) for point in event["selection"]["points"] if "customdata" in point), None)


def table(frame: pd.DataFrame, name: str, number_format: str = "%.2f") -> None:
    """With a button that downloads it as `name`.csv."""
    columns = {title: st.column_config.NumberColumn(format=number_format) for title in frame.select_dtypes("float")}
    st.dataframe(frame, hide_index=True, column_config=columns, placeholder="")
    download_table("Download this table", lambda: frame, name)


def switch(
    label: str, choices: Iterable[str], key: str | None = None, width: Literal["content", "stretch"] = "content"
) -> str:
    """A row of choices that starts on the first. With a `key`, it outlasts a page change, and a tour can set it."""
    options = list(choices)
    chosen = st.segmented_control(
        label,
        options,
        default=options[0],
        required=True,
        key=key,
        persist_state="session" if key else None,
        label_visibility="collapsed",
        width=width,
    )
    return chosen or options[0]


def one_page(count: int, a_page: int, key: str) -> slice:
    pages = math.ceil(count / a_page)
    page = st.pagination(pages, key=f"{key} page {pages}") if pages > 1 else 1
    return slice((page - 1) * a_page, page * a_page)


def gallery(frame: pd.DataFrame, pictures: Sequence[Sample], key: str, selectable: bool = False) -> list[int]:
    """A sortable table with a picture in each row, a page at a time. Returns the rows that are ticked.

    The last rows may lack a picture.
    """
    rows = list(range(len(frame)))
    if len(frame) > _GALLERY_ROWS:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            order = st.selectbox("Sort all pages by", frame.columns, key=f"{key} order", width=200)
            keys = frame[order].map(natural_order) if order == "File" else frame[order]
            ranked = keys.reset_index(drop=True).sort_values(kind="stable").index
            rows = ranked[one_page(len(frame), _GALLERY_ROWS, key)].tolist()
    shown = frame.iloc[rows].copy()
    shown.insert(0, "Picture", [thumbnail_uri(pictures[row]) if row < len(pictures) else None for row in rows])
    options: dict[str, Any] = (
        {"on_select": "rerun", "key": f"{key} {hash(tuple(pictures[row] for row in rows))}"} if selectable else {}
    )
    columns = {"Picture": st.column_config.ImageColumn(width=70)}
    event = st.dataframe(shown, hide_index=True, column_config=columns, row_height=56, placeholder="", **options)
    return [rows[row] for row in event["selection"]["rows"]] if selectable else []


def download_table(label: str, make: Callable[[], pd.DataFrame], name: str) -> None:
    # Excel needs the byte order mark to read UTF-8.
    download(label, lambda: to_csv(make()).encode("utf-8-sig"), f"{name}.csv")


def download(label: str, make: Callable[[], bytes | str], file_name: str) -> None:
    """`make` runs on another thread when the button is pressed, so it must not touch the visitor's state."""
    st.download_button(
        label,
        make,
        safe_file_name(file_name),
        key=f"download {file_name}",
        on_click="ignore",
        icon=":material/download:",
    )


def thumbnails(
    samples: Sequence[Sample], captions: Sequence[str] | None = None, most: int = 24, width: int = 84
) -> None:
    shown = samples[:most]
    words = captions[:most] if captions else [short_name(sample) for sample in shown]
    longest_word = max((len(word) for each in words for word in each.split()), default=0)
    width = max(width, min(7 * longest_word + 6, 110))
    st.image([thumbnail_uri(sample) for sample in shown], [plain(each) for each in words], width=width)
    if len(samples) > most:
        st.caption(f"And {len(samples) - most:,} more.")


def flash(markdown: str) -> None:
    """Say that something was done, on the run that follows it."""
    st.session_state["flash"] = markdown


def flashed() -> None:
    """Over the page and not in it: a note that came and went would move the pad under a pen."""
    if markdown := st.session_state.pop("flash", None):
        st.toast(markdown, icon=":material/check:", duration="long")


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
    with st.expander(f"{len(errors):,} files or pages were skipped", icon=":material/warning:"):
        shown = errors[one_page(len(errors), 20, f"skipped {key}")]
        st.markdown("\n".join(f"- **{plain(error.name)}**: {plain(error.reason)}" for error in shown))
        rows = [(error.name, error.reason) for error in errors]
        download_table("Download this list", lambda: pd.DataFrame(rows, columns=["File", "Reason"]), f"skipped-{key}")
