"""Shape & Stroke: classify shapes, rebuild signatures and find their writers. docs/api.md is the manual.

Names are imported on first use, so that the command line starts at once.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from dashcore.errors import InputError as InputError
    from dashcore.files.curve_file import load_curve as load_curve
    from dashcore.files.curve_file import save_curve as save_curve
    from dashcore.files.reading import read_ink as read_ink
    from dashcore.files.reading import read_shape as read_shape
    from dashcore.files.reading import read_shapes as read_shapes
    from dashcore.ink import Ink as Ink
    from dashcore.pfc.fitting import reconstruct as reconstruct
    from dashcore.pfc.repair import repair as repair
    from dashcore.recognition.builtin import builtin_model as builtin_model
    from dashcore.recognition.model import load_model as load_model
    from dashcore.recognition.model import train as train
    from dashcore.recognition.similarity import shape_distances as shape_distances
    from dashcore.shape import Shape as Shape
    from dashcore.writers.gallery import Gallery as Gallery

_HOMES = {
    "Gallery": "writers.gallery",
    "Ink": "ink",
    "InputError": "errors",
    "Shape": "shape",
    "builtin_model": "recognition.builtin",
    "load_curve": "files.curve_file",
    "load_model": "recognition.model",
    "read_ink": "files.reading",
    "read_shape": "files.reading",
    "read_shapes": "files.reading",
    "reconstruct": "pfc.fitting",
    "repair": "pfc.repair",
    "save_curve": "files.curve_file",
    "shape_distances": "recognition.similarity",
    "train": "recognition.model",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'dashcore' has no attribute {name!r}")
    return getattr(import_module(f"dashcore.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
