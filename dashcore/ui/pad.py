"""The drawing pad."""

from importlib.resources import files

import streamlit as st

from dashcore.formats.pen.pad import PadStroke

_ASSETS = {kind: files(__package__).joinpath(f"pad.{kind}").read_text("utf-8") for kind in ("html", "css", "js")}


def pad(key: str, strokes: list[PadStroke]) -> list[PadStroke]:
    """The strokes on the pad. `strokes` puts them back after a page change, which empties every widget."""
    mount = st.components.v2.component("pad", html=_ASSETS["html"], css=_ASSETS["css"], js=_ASSETS["js"])
    drawn = mount(key=key, data={"strokes": strokes}, on_strokes_change=lambda: None).get("strokes")
    return strokes if drawn is None else drawn
