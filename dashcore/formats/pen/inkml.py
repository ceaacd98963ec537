"""InkML (W3C 2011)."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

import numpy as np

from dashcore.base import limits
from dashcore.base.arrays import Floats
from dashcore.base.errors import InputError
from dashcore.formats.pen.channels import SECONDS_IN, degrees, join_strokes, seconds, tilt_angles, touching_only
from dashcore.samples.ink import Ink

_VALUE = re.compile(r"""\s*([!'"]?)\s*(#[0-9A-Fa-f]{1,12}|[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|[TF*?])|(\S)""")
_REFERENCES = ("traceFormatRef", "inkSourceRef", "contextRef")
_ANGLES = {"OA": 360, "OE": 90, "OTx": 90, "OTy": 90}


def read_inkml(root: Element) -> list[Ink]:
    points = sum((trace.text or "").count(",") for trace in root.iter("trace"))
    limits.check(points, limits.POINTS, "points", "Split it into several files.")
    by_id = {f"#{element.get('id')}": element for element in root.iter() if element.get("id")}
    traces = list(_traces(root, root, by_id)) or [(trace, root) for trace in root.iter("trace")]
    strokes = [_stroke(trace, source, number) for number, (trace, source) in enumerate(traces, 1)]
    channels, _ = join_strokes([stroke for stroke in strokes if stroke])

    units = {channel.get("name"): channel.get("units") for channel in root.iter("channel")}
    named = {"x": channels["X"], "y": channels["Y"]}
    if "T" in channels:
        named["t"] = seconds(channels["T"], units.get("T"))
    if "F" in channels:
        named["pressure"] = channels["F"]
    angles = {
        name: _in_degrees(channels[name], units.get(name), full_range)
        for name, full_range in _ANGLES.items()
        if name in channels
    }
    if {"OTx", "OTy"} <= set(angles):
        named |= tilt_angles(angles["OTx"], angles["OTy"])
    # Office declares these two even for a pen that senses neither, and writes 0.
    if any(angles[name].any() for name in ("OA", "OE") if name in angles):
        named |= {ours: angles[name] for name, ours in (("OA", "azimuth"), ("OE", "altitude")) if name in angles}
    tip = channels.get("S", np.zeros(len(channels["X"])))
    ink = touching_only(named, (tip > 0) | ~tip.any(), channels["starts"] > 0)
    notes = {note.get("type"): (note.text or "").strip() for note in root.findall("annotation")}
    ink.label, ink.writer = notes.get("truth", ""), notes.get("writer", "")
    return [ink]


def _traces(parent: Element, source: Element, by_id: dict[str, Element]) -> Iterator[tuple[Element, Element]]:
    """Each pen-down trace, with the element that holds its format."""
    for child in parent:
        own = _format_holder(child, by_id)
        if child.tag in ("context", "traceFormat"):
            source = source if own is None else own
        elif child.tag == "traceGroup":
            yield from _traces(child, source if own is None else own, by_id)
        elif child.tag == "trace" and child.get("type") != "penUp":
            yield child, source if own is None else own


def _format_holder(element: Element, by_id: dict[str, Element]) -> Element | None:
    for _ in range(8):
        if element.tag not in ("trace", "traceGroup") and element.find(".//channel") is not None:
            return element
        targets = [by_id.get("#" + element.get(name, "").lstrip("#")) for name in _REFERENCES]
        if (target := next((each for each in targets if each is not None), None)) is None:
            break
        element = target
    return None


def _stroke(trace: Element, source: Element, number: int) -> dict[str, Floats]:
    declared = next(source.iter("traceFormat"), source).findall("channel")
    names = [channel.get("name", "") for channel in declared] or ["X", "Y"]
    if not {"X", "Y"} <= set(names):
        raise InputError("Its trace format has no X and Y channels. Export it again with positions.")
    points = [point for point in (trace.text or "").split(",") if point.strip()]
    if not points:
        return {}
    values = _decode(points, len(names), number)
    stroke = {name: column for name, column in zip(names, values.T, strict=True) if np.isfinite(column).all()}
    if not {"X", "Y"} <= set(stroke):
        raise InputError(f"Trace {number} has a point with no usable X or Y. Export it again.")
    for channel in declared:
        if channel.get("orientation") == "-ve" and channel.get("name") in ("X", "Y"):
            stroke[channel.attrib["name"]] *= -1
    steps = _steps_a_unit(source)
    # Office, known by how it names its sources, states its tablet's resolutions but writes both axes at one scale.
    is_office = any(re.fullmatch(r"inkSrc\d+", each.get("id", "")) for each in source.iter("inkSource"))
    if "X" in steps and "Y" in steps and not is_office:
        stroke["Y"] *= steps["X"] / steps["Y"]
    for name in {"T", *_ANGLES} & set(stroke):
        stroke[name] /= steps.get(name, 1)
    if "T" in stroke and stroke["T"][0] == 0:
        unit = declared[names.index("T")].get("units", "")
        stroke["T"] += _positive(trace.get("timeOffset")) * 1e-3 / SECONDS_IN.get(unit, 1e-3)
    stroke["starts"] = np.zeros(len(points))
    stroke["starts"][0] = trace.get("continuation") not in ("middle", "end")
    return stroke


def _steps_a_unit(source: Element) -> dict[str, float]:
    """Each channel's resolution, which is written either as 100 in "1/deg" or as 0.01 in "deg"."""
    return {
        each.get("channel", ""): value if each.get("units", "1/").startswith("1/") else 1 / value
        for each in source.iter("channelProperty")
        if each.get("name") == "resolution" and (value := _positive(each.get("value")))
    }


def _in_degrees(angles: Floats, unit: str | None, full_range: float) -> Floats:
    return angles if unit == "deg" and np.abs(angles).max() <= full_range else degrees(angles, full_range)


def _decode(points: list[str], channels: int, number: int) -> Floats:
    """A prefix holds for its channel until the next: ! for values, ' for differences, " for second differences."""
    values, orders = [], ["!"] * channels
    value, change, last = [np.nan] * channels, [0.0] * channels, [np.nan] * channels
    for point in points:
        tokens = _VALUE.findall(point)
        if any(stray for _, _, stray in tokens):
            raise InputError(f"Trace {number} holds “{point.strip()[:30]}”, which is not a point. Export it again.")
        for channel, (prefix, token, _) in enumerate(tokens[:channels]):
            orders[channel] = prefix or orders[channel]
            given = last[channel] = last[channel] if token == "*" else _number(token)
            if orders[channel] == "!":
                change[channel], value[channel] = given - value[channel], given
            else:
                change[channel] = given + (change[channel] if orders[channel] == '"' else 0)
                value[channel] += change[channel]
        values.append(value[: len(tokens)] + [np.nan] * (channels - len(tokens)))
    return np.array(values)


def _number(token: str) -> float:
    if token in "TF?":
        return {"T": 1.0, "F": 0.0, "?": np.nan}[token]
    return float(int(token[1:], 16)) if token.startswith("#") else float(token)


def _positive(text: str | None) -> float:
    return float(text) if text and re.fullmatch(r"\d{1,15}(\.\d*)?", text) else 0.0
