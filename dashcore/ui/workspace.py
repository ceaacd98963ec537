"""Where a visitor's galleries, sets and models are kept."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar, cast

import streamlit as st

from dashcore.base.places import data_folder
from dashcore.recognition.library import Library
from dashcore.ui import visits

Opened = TypeVar("Opened")


def folder() -> Path:
    return visits.current().folder / "own" if visits.are_guests() else data_folder()


def opened(kind: Callable[[Path], Opened], path: Path) -> Opened:
    """One object for each place, so that what is deleted from it leaves no copy in another visitor's memory."""
    if not path.is_relative_to(visits.current().folder):
        return cast(Opened, _for_everyone(str(path), kind))
    if (key := f"opened {path}") not in st.session_state:
        st.session_state[key] = kind(path)
    return st.session_state[key]


@st.cache_resource(show_spinner=False)
def _for_everyone(path: str, _kind: Callable[[Path], object]) -> object:
    return _kind(Path(path))


def library() -> Library:
    return opened(Library, folder())


def whereabouts() -> str:
    if visits.are_guests():
        return "What you add here is yours alone, and is lost when you leave or reload the page."
    return "What you add here is kept on this computer."
