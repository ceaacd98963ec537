"""From the columns of a pen file to `Ink`, whose units a file often does not state."""

import numpy as np

from dashcore.base.arrays import Floats, Ints, Mask
from dashcore.base.errors import InputError
from dashcore.samples.ink import NO_POINTS, Ink

SECONDS_IN = {
    "s": 1.0,
    "sec": 1.0,
    "seconds": 1.0,
    "ms": 1e-3,
    "msec": 1e-3,
    "milliseconds": 1e-3,
    "us": 1e-6,
    "μs": 1e-6,
}


def seconds(times: Floats, unit: str | None = None) -> Floats:
    """Counted from the first point. Pens report 2 to 2,000 times a second, so the usual step shows the unit."""
    elapsed = times - times[0]
    if unit in SECONDS_IN:
        return elapsed * SECONDS_IN[unit]
    if 1e12 < times[0] < 4e12:  # Milliseconds since 1970, however they are bunched.
        return elapsed / 1000
    steps = np.diff(elapsed)
    step = np.median(steps[steps > 0]) if (steps > 0).any() else 0.0
    return elapsed / 1000.0 ** int(np.searchsorted([0.5, 500, 500_000], step))


def degrees(angles: Floats, full_range: float) -> Floats:
    """From radians, degrees or tenths of a degree, whichever fits within `full_range` degrees."""
    largest = np.abs(angles).max()
    if largest <= np.radians(full_range) + 0.01:
        return np.degrees(angles)
    return angles if largest <= full_range else angles / 10


def tilt_angles(tilt_x: Floats, tilt_y: Floats) -> dict[str, Floats]:
    """Azimuth and altitude from the two tilts of Pointer Events. A device that senses none reports 0."""
    if not (tilt_x.any() or tilt_y.any()):
        return {}
    lean_x, lean_y = np.tan(np.radians([tilt_x, tilt_y]))
    azimuth, altitude = np.degrees([np.arctan2(lean_y, lean_x), np.arctan2(1, np.hypot(lean_x, lean_y))])
    return {"azimuth": azimuth % 360, "altitude": altitude}


def touching_only(channels: dict[str, Floats], touching: Mask, starts: Mask | bool = False, name: str = "") -> Ink:
    """A stroke begins after any hovering, and wherever `starts` says. A pressure that is always 0 was not sensed."""
    kept = {role: values[touching] for role, values in channels.items() if role != "pressure" or values.any()}
    if "t" in kept:
        kept["t"] = kept["t"] - kept["t"][:1]
    return Ink.from_channels(kept, np.cumsum(~touching | starts)[touching], name)


def join_strokes(strokes: list[dict[str, Floats]]) -> tuple[dict[str, Floats], Ints]:
    """The channels that all strokes have, and each point's stroke."""
    if not strokes:
        raise InputError(NO_POINTS)
    shared = [name for name in strokes[0] if all(name in stroke for stroke in strokes)]
    marks = np.repeat(np.arange(len(strokes)), [len(stroke[shared[0]]) for stroke in strokes])
    return {name: np.concatenate([stroke[name] for stroke in strokes]) for name in shared}, marks
