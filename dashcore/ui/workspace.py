"""Where a visitor's galleries, sets and models are kept."""

import os
import tempfile
from pathlib import Path

import platformdirs
import streamlit as st

_LOOPBACK = ("127.0.0.1", "localhost", "::1")


def is_temporary() -> bool:
    """Where others can reach the server, no visitor may see what is stored, or what another visitor brings."""
    return bool(os.environ.get("DASHCORE_DEMO")) or st.get_option("server.address") not in _LOOPBACK


def folder() -> Path:
    return scratch_folder() / "own" if is_temporary() else data_folder()


def data_folder() -> Path:
    return Path(os.environ.get("DASHCORE_HOME") or platformdirs.user_data_dir("shape-and-stroke", appauthor=False))


def scratch_folder() -> Path:
    """This visitor's alone, and removed when they leave."""
    return Path(_scratch().name)


@st.cache_resource(scope="session", show_spinner=False, on_release=lambda directory: directory.cleanup())
def _scratch() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="shape-and-stroke-")
