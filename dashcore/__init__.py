"""Shape & Stroke: classify shapes, rebuild signatures and find their writers. docs/api.md is the manual.

Names are imported on first use, so that the command line starts at once.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from dashcore import classifiers as classifiers
    from dashcore import cluster as cluster
    from dashcore import pfc as pfc
    from dashcore.base.errors import InputError as InputError
    from dashcore.grouping.piles import group as group
    from dashcore.pfc.fitting import reconstruct as reconstruct
    from dashcore.pfc.repair import repair as repair
    from dashcore.reading.sources import find_signatures as find_signatures
    from dashcore.reading.sources import read_ink as read_ink
    from dashcore.reading.sources import read_shape as read_shape
    from dashcore.reading.sources import read_shapes as read_shapes
    from dashcore.recognition.builtin import builtin_model as builtin_model
    from dashcore.recognition.model import load_model as load_model
    from dashcore.recognition.model import train as train
    from dashcore.recognition.similarity import shape_distances as shape_distances
    from dashcore.samples.ink import Ink as Ink
    from dashcore.samples.shape import Shape as Shape
    from dashcore.storage.curves import load_curve as load_curve
    from dashcore.storage.curves import save_curve as save_curve
    from dashcore.writers.gallery import Gallery as Gallery

_HOMES = {
    "Gallery": "writers.gallery",
    "Ink": "samples.ink",
    "InputError": "base.errors",
    "Shape": "samples.shape",
    "builtin_model": "recognition.builtin",
    "find_signatures": "reading.sources",
    "group": "grouping.piles",
    "load_curve": "storage.curves",
    "load_model": "recognition.model",
    "read_ink": "reading.sources",
    "read_shape": "reading.sources",
    "read_shapes": "reading.sources",
    "reconstruct": "pfc.fitting",
    "repair": "pfc.repair",
    "save_curve": "storage.curves",
    "shape_distances": "recognition.similarity",
    "train": "recognition.model",
}
_MODULES = ("classifiers", "cluster", "pfc")
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return import_module(f"dashcore.{name}")
    if name not in _HOMES:
        raise AttributeError(f"module 'dashcore' has no attribute {name!r}")
    return getattr(import_module(f"dashcore.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, *_MODULES]
