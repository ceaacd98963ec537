"""PFC files on disk."""

import os
from pathlib import Path

from dashcore.base.errors import naming
from dashcore.formats.curve_file import decode_curve, encode_curve
from dashcore.formats.source import FileSource, as_file
from dashcore.pfc.curve import Curve
from dashcore.storage.writing import Output, write_private

CURVE_FILE = Output("PFC file", rb'\s*\{\s*"format":\s*"shape-and-stroke pfc"')


def save_curve(curve: Curve, path: str | os.PathLike[str]) -> None:
    """Write a PFC file, readable by its owner alone.

    Parameters
    ----------
    curve : Curve
        From `reconstruct`.
    path : path

    Raises
    ------
    InputError
        If it cannot be written, or if a file of another kind is there already.

    Examples
    --------
    >>> from dashcore import Ink, reconstruct
    >>> path = getfixture("tmp_path") / "line.pfc.json"
    >>> save_curve(reconstruct(Ink(range(9), range(9)), nodes=2), path)
    >>> load_curve(path).nodes.tolist()
    [0, 8]
    """
    write_private(Path(path), encode_curve(curve), CURVE_FILE)


def load_curve(source: FileSource) -> Curve:
    """Open a PFC file.

    Parameters
    ----------
    source : path, bytes or upload

    Returns
    -------
    Curve
        Its `ink` is the rebuilt sample.

    Raises
    ------
    InputError
        If it is no PFC file, is damaged, or is of a newer format.

    Examples
    --------
    >>> from dashcore import Ink, reconstruct
    >>> len(load_curve(encode_curve(reconstruct(Ink(range(9), range(9)), nodes=2))).ink)
    9
    """
    file = as_file(source)
    with naming(file.name):
        return decode_curve(file.read(), file.name)
