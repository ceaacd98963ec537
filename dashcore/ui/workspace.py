"""Where a visitor's galleries, sets and models are kept: the owner's on the disk, and a guest's in memory."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar, cast

import streamlit as st

from dashcore.ui import access

Opened = TypeVar("Opened")


def opened(kind: Callable[[Path | None], Opened], path: Path) -> Opened:
    """One object for each place, so that what is deleted from it leaves no copy in another tab's memory."""
    if access.is_the_owner():
        return cast(Opened, _on_the_disk(str(path), kind))
    return for_this_visit(str(path), lambda: kind(None))


def for_this_visit(name: str, make: Callable[[], Opened]) -> Opened:
    if (key := f"opened {name}") not in st.session_state:
        st.session_state[key] = make()
    return st.session_state[key]


@st.cache_resource(show_spinner=False)
def _on_the_disk(path: str, _kind: Callable[[Path], object]) -> object:
    return _kind(Path(path))


def whereabouts() -> str:
    return "What you add here is kept on this computer." if access.is_the_owner() else access.about_guests()
