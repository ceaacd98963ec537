"""Where things are kept on disk."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    return Path(os.environ.get("DASHCORE_HOME") or platformdirs.user_data_dir("shape-and-stroke", appauthor=False))


def cache_folder() -> Path:
    """For what can be made again, and holds nothing of the user's."""
    return platformdirs.user_cache_path("shape-and-stroke", appauthor=False)


def gallery_path() -> Path:
    return data_folder() / "gallery.db"
