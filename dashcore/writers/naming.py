"""Whose each sample of a batch is, and whether it is a forgery, as its file or its name tells."""

import re
from collections.abc import Callable
from pathlib import PurePosixPath
from typing import NamedTuple

from dashcore.base.errors import InputError
from dashcore.reading.batch import Batch
from dashcore.reading.naming import SVC_NAME, label_paths
from dashcore.samples.ink import Ink
from dashcore.samples.shape import Sample

_CEDAR = re.compile(r"(?:original|forgeries)_(\d+)_\d+", re.IGNORECASE)
_FORGED = re.compile(r"(?<![^\W\d_])(forged|forgery|forgeries|forg|fake)(?![^\W\d_])", re.IGNORECASE)
_GENUINE_OR_NOT = re.compile(
    rf"[\s_-]*(?:{_FORGED.pattern}|(?<![^\W\d_])(genuine|original|real)(?![^\W\d_]))", re.IGNORECASE
)
_LAST_GENUINE_IN_SVC = 20


class Named(NamedTuple):
    sample: Sample
    writer: str
    symbol: str = ""
    forged: bool = False


def namer(batch: Batch) -> Callable[[Sample], Named]:
    """First a table among the files, then a pen file's own columns, SVC2004 or CEDAR names, folders, file names."""
    names = [sample.name for sample in batch.samples]
    plain = [_GENUINE_OR_NOT.sub("", name) for name in names]
    paths = dict(zip(batch.samples, label_paths(plain, prefer_folder=True), strict=True))
    # A word in a folder that holds everything, such as "forgery study", marks no sample.
    shared = set.intersection(*(set(PurePosixPath(name).parts[:-1]) for name in names)) if names else set()

    def named(sample: Sample) -> Named:
        path = PurePosixPath(sample.name)
        forged = any(_FORGED.search(part) for part in path.parts if part not in shared or _FORGED.fullmatch(part))
        if batch.table is not None:
            label, _, writer = batch.table.labels_of(sample.name)
            if not writer:
                return Named(sample, label, forged=forged)
            return Named(sample, writer, label if len(label) == 1 else "", forged or bool(_FORGED.search(label)))
        if isinstance(sample, Ink) and sample.writer:
            is_mark = bool(_GENUINE_OR_NOT.fullmatch(sample.label))
            return Named(sample, sample.writer, "" if is_mark else sample.label, bool(_FORGED.search(sample.label)))
        if svc := SVC_NAME.fullmatch(path.stem):
            return Named(sample, svc[1].upper(), forged=int(svc[2]) > _LAST_GENUINE_IN_SVC)
        if cedar := _CEDAR.fullmatch(path.stem):
            return Named(sample, f"Writer {cedar[1]}", forged=forged)
        if not paths[sample]:
            raise InputError("Nothing tells its writer. Put it in a folder named after them.", sample.name)
        writer, *inner = paths[sample]
        return Named(
            sample, writer, inner[0] if inner and len(inner[0]) == 1 and not inner[0].isdigit() else "", forged
        )

    return named


def genuine(named: Named) -> Named:
    if named.forged:
        raise InputError("Its name marks it as a forgery, and forgeries are never enrolled.", named.sample.name)
    return named
