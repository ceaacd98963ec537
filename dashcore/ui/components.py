"""The two parts of the pages that are written in JavaScript: the pad and the review step."""

from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple, TypedDict

import streamlit as st

from dashcore.formats.pen.pad import PadStroke


def pad(key: str, strokes: list[PadStroke], is_wide: bool = False) -> list[PadStroke]:
    """The strokes on the pad. `strokes` puts them back after a page change, which empties every widget."""
    data = {"strokes": strokes, "isWide": is_wide}
    drawn = _component("pad")(key=f"{key} {is_wide}", data=data, on_strokes_change=lambda: None).get("strokes")
    return strokes if drawn is None else drawn


class Outline(TypedDict):
    box: list[float]
    """Left, top, right and bottom, as shares of the picture's width and height."""
    kept: bool
    word: str
    """What it was taken for, which stands in place of its number."""
    path: str
    """Its edges as an SVG path, in the page's pixels. Without one, its box is drawn."""


class Gesture(NamedTuple):
    place: int | None
    """The outline that was clicked, or whose corner was dragged."""
    drag: list[float] | None
    """x and y, as shares, of where a drag began and ended; or of every point that a brush passed."""


def outlined_page(
    key: str,
    picture: str,
    size: tuple[int, int],
    outlines: list[Outline],
    noun: str,
    drags_a_line: bool = False,
    brush: int = 0,
) -> Gesture | None:
    """A picture, as a data URI, with numbered outlines. Returns what the visitor has just done to it.

    With the width of a `brush`, in the pixels of `size`, a drag paints.
    """
    data = {
        "picture": picture,
        "size": size,
        "outlines": outlines,
        "noun": noun,
        "dragsALine": drags_a_line,
        "brush": brush,
    }
    done = _component("review")(key=key, data=data, on_gesture_change=lambda: None).get("gesture")
    return None if done is None else Gesture(done["place"], done["drag"])


def _component(name: str) -> Callable[..., Any]:
    html, css, js = (_asset(each) for each in (f"{name}.html", f"{name}.css", f"{name}.js"))
    return st.components.v2.component(name, html=html, css=_asset("buttons.css") + css, js=js)


@cache
def _asset(name: str) -> str:
    return files(__package__).joinpath("web", name).read_text("utf-8")
