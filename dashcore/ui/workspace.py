"""Where a visitor's galleries, sets and models are kept."""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar, cast

import streamlit as st

from dashcore.places import data_folder
from dashcore.recognition.library import Library

Opened = TypeVar("Opened")

_LOOPBACK = ("127.0.0.1", "localhost", "::1")


def is_temporary() -> bool:
    """Where others can reach the server, no visitor may see what is stored, or what another visitor brings."""
    return bool(os.environ.get("DASHCORE_DEMO")) or st.get_option("server.address") not in _LOOPBACK


def folder() -> Path:
    return scratch_folder() / "own" if is_temporary() else data_folder()


def scratch_folder() -> Path:
    """This visitor's alone, and removed when they leave."""
    return Path(_scratch().name)


@st.cache_resource(scope="session", show_spinner=False, on_release=lambda directory: directory.cleanup())
def _scratch() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="shape-and-stroke-")


def opened(kind: Callable[[Path], Opened], path: Path) -> Opened:
    """One object for each place, so that what is deleted from it leaves no copy in another visitor's memory."""
    keep = _for_this_visitor if path.is_relative_to(scratch_folder()) else _for_everyone
    return cast(Opened, keep(str(path), kind))


@st.cache_resource(show_spinner=False)
def _for_everyone(path: str, _kind: Callable[[Path], object]) -> object:
    return _kind(Path(path))


@st.cache_resource(scope="session", show_spinner=False)
def _for_this_visitor(path: str, _kind: Callable[[Path], object]) -> object:
    return _kind(Path(path))


def library() -> Library:
    return opened(Library, folder())


def whereabouts() -> str:
    if is_temporary():
        return "What you add here is yours alone, and is erased when you leave or reload the page."
    return "What you add here is kept on this computer."
