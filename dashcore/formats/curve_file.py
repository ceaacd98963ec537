"""The PFC file: a curve's model as JSON, from which alone the sample is rebuilt."""

import json
import zlib
from typing import Any

import numpy as np

from dashcore.base import limits
from dashcore.base.arrays import Floats, Ints, Mask
from dashcore.base.errors import InputError
from dashcore.formats.versioned import open_versioned
from dashcore.pfc.curve import Channel, Curve
from dashcore.pfc.functions import ModellingFunction
from dashcore.pfc.segments import PALETTE
from dashcore.samples.ink import CHANNELS, LARGEST_VALUE, Ink

FORMAT, VERSION = "shape-and-stroke pfc", 2
_DAMAGED = "This is not a PFC model, or it is damaged. Save it again from Shape & Stroke."


def encode_curve(curve: Curve) -> bytes:
    """Segments with no point between their nodes need no function and no h, and are left out."""
    wide = np.diff(curve.nodes) > 1
    content: dict[str, Any] = {
        "format": FORMAT,
        "version": VERSION,
        "nodes": curve.nodes.tolist(),
        "stroke_starts": curve.stroke_starts.tolist(),
        "channels": {
            name: {"values": _brief(each.values), "function": each.function[wide].tolist(), "h": _brief(each.h[wide])}
            for name, each in curve.channels.items()
        },
    }
    if curve.functions != PALETTE:
        content["functions"] = [[function.family, function.s] for function in curve.functions]
    return _text(content | {"check": _check(content)})


def decode_curve(data: bytes, name: str = "") -> Curve:
    with open_versioned(data, FORMAT, VERSION, _DAMAGED) as content:
        # Format 1 has no check, and always lists its functions.
        if ("check" in content or content["version"] > 1) and content.pop("check") != _check(content):
            raise InputError(_DAMAGED)
        nodes, starts = _rising(content["nodes"]), _rising(content["stroke_starts"])
        limits.check(int(nodes[-1]), limits.POINTS, "points", "Model a shorter recording.")
        listed = content["functions"] if content["version"] == 1 else content.get("functions")
        functions = PALETTE if listed is None else tuple(ModellingFunction(name, float(s)) for name, s in listed)
        wide = np.diff(nodes) > 1
        channels = {role: _channel(entry, wide, len(functions)) for role, entry in content["channels"].items()}
        if not {"x", "y"} <= set(channels) <= {*CHANNELS, "speed"} or not functions:
            raise InputError(_DAMAGED)
        return Curve(nodes, starts, functions, channels, name)


def read_curve_ink(text: str) -> list[Ink] | None:
    return [decode_curve(text.encode()).ink] if FORMAT in text[:100] or '"stroke_starts"' in text else None


def _text(content: dict[str, Any]) -> bytes:
    return json.dumps(content, separators=(",", ":")).encode()


def _check(content: dict[str, Any]) -> int:
    """Of the values, so that an editor's changes to the layout do no harm."""
    return zlib.crc32(json.dumps(content, sort_keys=True).encode())


def _brief(values: Floats) -> list[float]:
    return [int(value) if value.is_integer() else value for value in values.tolist()]


def _rising(entry: Any) -> Ints:
    indices = np.array(entry)
    if indices.ndim != 1 or indices.dtype.kind != "i" or indices[0] != 0 or (np.diff(indices) <= 0).any():
        raise InputError(_DAMAGED)
    return indices


def _channel(entry: Any, wide: Mask, functions: int) -> Channel:
    values = np.array(entry["values"], float).reshape(len(wide) + 1)
    function, h = np.zeros(len(wide), int), np.zeros(len(wide))
    function[wide] = np.array(entry["function"], int).reshape(np.count_nonzero(wide))
    h[wide] = np.array(entry["h"], float).reshape(np.count_nonzero(wide))
    if not (np.abs([*values, *h]) < LARGEST_VALUE).all() or ((function < 0) | (function >= functions)).any():
        raise InputError(_DAMAGED)
    return Channel(values, function, h)
