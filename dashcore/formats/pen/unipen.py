"""UNIPEN 1.0: dot keywords, with y up."""

import re
from dataclasses import dataclass, field

import numpy as np

from dashcore.base import limits
from dashcore.base.arrays import Floats
from dashcore.base.errors import InputError
from dashcore.formats.numbers import parse_numbers
from dashcore.formats.pen.channels import join_strokes, seconds, touching_only
from dashcore.samples.ink import NO_POINTS, Ink

_KEYWORD = re.compile(r"^[ \t]*\.([A-Z_]+)", re.MULTILINE)
_SEGMENT = re.compile(r'(\S+)\s+(\?|\d[\d:,-]*)(?:\s+[^\s"]+)?(?:\s+"(.*)")?', re.DOTALL)
_RANGE = re.compile(r"(\d{1,9})(?::(\d{1,9}))?(?:-(\d{1,9})(?::(\d{1,9}))?)?")
_SETTING = re.compile(r"[XY]_POINTS_PER_(INCH|MM)|POINTS_PER_SECOND")
_POSITIVE = re.compile(r"\d{1,9}(\.\d*)?")
_BY_RATE = "seconds by the rate"


@dataclass
class _Set:
    components: list[dict[str, Floats]] = field(default_factory=list)
    """Segments count the pen-up ones too, which are kept here as empty."""
    segments: list[tuple[str, str, str, str]] = field(default_factory=list)
    writer: str = ""


def read_unipen(text: str) -> list[Ink] | None:
    if ".PEN_DOWN" not in text or not _KEYWORD.search(text):
        return None
    sets, names, writer, line = [_Set()], ["X", "Y"], "", 1
    before, *parts = _KEYWORD.split(text)
    line += before.count("\n")
    device: dict[str, float] = {}
    elapsed = 0
    for keyword, body in zip(parts[::2], parts[1::2], strict=True):
        if keyword == "COORD":
            names = body.split()
        elif keyword == "START_SET":
            sets.append(_Set(writer=writer))
        elif keyword == "WRITER_ID":
            writer = sets[-1].writer = body.strip()
        elif keyword == "SEGMENT" and (segment := _SEGMENT.match(body.strip())):
            ranges = f"?{len(sets[-1].components)}" if segment[2] == "?" else segment[2]
            sets[-1].segments.append((segment[1], ranges, segment[3] or "", writer))
        elif _SETTING.fullmatch(keyword) and (value := _POSITIVE.match(body.strip())):
            device[keyword.replace("INCH", "MM")] = float(value[0]) / (25.4 if "INCH" in keyword else 1)
        elif keyword in ("PEN_DOWN", "PEN_UP") and body.strip():
            component = _calibrated(_component(body, names, line), device, elapsed) if keyword == "PEN_DOWN" else {}
            sets[-1].components.append(component)
            elapsed += len(body.split()) // max(len(names), 1)
        line += body.count("\n")

    inks: list[Ink] = []
    points = 0
    for each in (each for each in sets if any(each.components)):
        # Of a hierarchy such as words and characters, the level with the most segments gives the samples.
        levels = [level for level, *_ in each.segments]
        finest = max(dict.fromkeys(levels), key=levels.count, default="")
        whole = [("", f"0-{len(each.components) - 1}", "", each.writer)]
        segments = [segment for segment in each.segments if segment[0] == finest] or whole
        for ranges, (_, _, label, author) in zip(_delineated(segments, len(each.components)), segments, strict=True):
            inks.append(_ink(_select(each.components, ranges), label, author, len(inks) + 1))
            limits.check(points := points + len(inks[-1]), limits.POINTS, "points", "Split it into several files.")
    if not inks:
        raise InputError(NO_POINTS)
    return inks


def _component(body: str, names: list[str], first_line: int) -> dict[str, Floats]:
    cells = [(number, cell) for number, row in enumerate(body.split("\n"), first_line) for cell in row.split()]
    if not {"X", "Y"} <= set(names) or len(cells) % len(names):
        raise InputError(
            f"The stroke at line {first_line} does not fit its .COORD line, or is cut short. Copy it again."
        )
    lines, values = zip(*cells, strict=True)
    step = len(names)
    return {name: parse_numbers(values[place::step], lines[place::step], name) for place, name in enumerate(names)}


def _calibrated(component: dict[str, Floats], device: dict[str, float], points_before: int) -> dict[str, Floats]:
    """With both axes at one scale, and with seconds. Without a time column, the device's rate gives them."""
    if (across := device.get("X_POINTS_PER_MM")) and (down := device.get("Y_POINTS_PER_MM")):
        component["Y"] = component["Y"] * across / down
    if "T" not in component and (rate := device.get("POINTS_PER_SECOND")):
        component[_BY_RATE] = (points_before + np.arange(len(component["X"]))) / rate
    return component


def _delineated(segments: list[tuple[str, str, str, str]], components: int) -> list[str]:
    """A segment delineated by ? has the components from where it stands to the next one."""
    starts = [*(int(re.split(r"\D+", ranges.lstrip("?"))[0][:9]) for _, ranges, _, _ in segments), components]
    return [
        f"{start}-{min(stop, components) - 1}" if ranges.startswith("?") else ranges
        for (_, ranges, _, _), start, stop in zip(segments, starts, starts[1:], strict=False)
    ]


def _select(components: list[dict[str, Floats]], ranges: str) -> list[dict[str, Floats]]:
    chosen = []
    for first, start, last, stop in _RANGE.findall(ranges)[:1000]:
        if int(last or first) >= len(components):
            raise InputError(f"A segment names stroke {last or first}, which the file lacks. Copy it again.")
        for number in range(int(first), int(last or first) + 1):
            cut = slice(
                int(start or 0) if number == int(first) else 0, int(stop) + 1 if stop and number == int(last) else None
            )
            chosen.append({name: values[cut] for name, values in components[number].items()})
    return [stroke for stroke in chosen if stroke and len(stroke["X"])]


def _ink(strokes: list[dict[str, Floats]], label: str, writer: str, number: int) -> Ink:
    channels, marks = join_strokes(strokes)
    times = seconds(channels["T"]) if "T" in channels else channels.get(_BY_RATE)
    named = {"x": channels["X"], "y": 0.0 - channels["Y"], "t": times, "pressure": channels.get("P")}
    recorded, starts = {role: each for role, each in named.items() if each is not None}, np.diff(marks, prepend=0) > 0
    ink = touching_only(recorded, np.ones(len(marks), bool), starts, f"{number} {label}".strip())
    ink.label, ink.writer = label, writer
    return ink
