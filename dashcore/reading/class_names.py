"""Classes and subclasses, as the names of folders and files tell them."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from dashcore.base.names import one_spelling

SVC_NAME = re.compile(r"(U\d+)S(\d+)", re.IGNORECASE)
_ZIP = re.compile(r"\.zip$", re.IGNORECASE)
_COUNTER = re.compile(r"[\s_.-]*(\(\d+\)|\d+)$")
_COPY = re.compile(r"[\s_-]+copy( ?\(?\d+\)?)?$|(?<=\d) \(\d+\)$", re.IGNORECASE)
_CAMERAS = re.compile(
    r"_?(img|image|dsc[fn]?|dcim|pxl|p(?=\d{7})|gopr|dji|photo|picture|scan|screenshot|whatsapp image)"
    r"([\d\s_.()-]|at)*",
    re.IGNORECASE,
)
_SPLITS = {"train", "training", "test", "testing", "val", "valid", "validation"}


def label_paths(names: Sequence[str]) -> list[tuple[str, ...]]:
    """For each name its class, then any subclasses; empty where nothing tells the class.

    The folders below those that all files share give the classes. Where all files are in one folder, their
    names do, less the counter: `apple-12.gif` is an apple and `U3S1.TXT` is by U3. Where those are only a camera's,
    that folder is the class.
    """
    return _from_folders(names) or [(stem,) if stem else () for stem in _stems(names)]


def has_class_folders(names: Sequence[str]) -> bool:
    return bool(_from_folders(names))


def _from_folders(names: Sequence[str]) -> list[tuple[str, ...]]:
    folders = [folders_of(name) for name in names]
    below = below_the_shared(folders)
    if len({parts[0] for parts in below if parts}) > 1:
        return below
    is_one_folder = all(parts and parts == folders[0] for parts in folders)
    return [(parts[-1],) for parts in folders] if is_one_folder and not any(_stems(names)) else []


def _stems(names: Sequence[str]) -> list[str]:
    return one_spelling(["" if is_a_cameras(stem) else uncounted(stem) for stem in map(stem_of, names)])


def is_a_cameras(stem: str) -> bool:
    return bool(_CAMERAS.fullmatch(stem))


def folders_of(name: str) -> list[str]:
    return [_ZIP.sub("", part) for part in PurePosixPath(name).parts[:-1] if part.casefold() not in _SPLITS]


def below_the_shared(folders: Sequence[Sequence[str]]) -> list[tuple[str, ...]]:
    """Less the folders that wrap the whole set. A stray file beside one of them does not make it a class."""
    depth = 0
    while len({parts[depth] for parts in folders if len(parts) > depth}) == 1:
        depth += 1
    return [tuple(parts[depth:]) for parts in folders]


def stem_of(name: str) -> str:
    return _COPY.sub("", PurePosixPath(name).stem)


def uncounted(stem: str) -> str:
    return svc[1].upper() if (svc := SVC_NAME.fullmatch(stem)) else _COUNTER.sub("", stem)
