"""The visitor's sets and models."""

from dashcore.base.places import data_folder
from dashcore.recognition.library import Library
from dashcore.ui import workspace


def own_library() -> Library:
    return workspace.opened(Library, data_folder())
