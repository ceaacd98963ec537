"""Where the user's own data is kept."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    return Path(os.environ.get("DASHCORE_HOME") or platformdirs.user_data_dir("shape-and-stroke", appauthor=False))


def gallery_path(folder: Path | None = None) -> Path:
    return (folder or data_folder()) / "gallery.db"
