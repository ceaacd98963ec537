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
_USUAL_LIFT = 0.12
"""In seconds."""


def seconds(times: Floats, unit: str | None = None) -> Floats:
    """Counted from the first point. Pens report 2 to 2,000 times a second, so the usual step shows the unit."""
    elapsed = times - times[0]
    if unit in SECONDS_IN:
        return elapsed * SECONDS_IN[unit]
    if 1e12 < times[0] < 4e12:  # Milliseconds since 1970, however they are bunched.
        return _since_1970(elapsed)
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


def touching_only(
    channels: dict[str, Floats], touching: Mask, starts: Mask | bool = False, name: str = "", **notes: Ints
) -> Ink:
    """A stroke begins after any hovering, and wherever `starts` says. A pressure that is always 0 was not sensed.

    The `notes` have a value for each point, and become the ink's attributes.
    """
    rows, stroke = np.flatnonzero(touching), np.cumsum(~touching | starts, dtype=int)[touching]
    kept = {role: values[rows] for role, values in channels.items() if role != "pressure" or values.any()}
    if "t" in kept and len(rows):
        kept["t"] = _on_one_clock(kept["t"], stroke)
    is_a_joint = _joints(kept, stroke)
    stroke = np.cumsum(np.diff(stroke, prepend=stroke[:1]).astype(bool) & ~is_a_joint)[~is_a_joint]
    ink = Ink.from_channels({role: values[~is_a_joint] for role, values in kept.items()}, stroke, name)
    for note, values in notes.items():
        setattr(ink, note, values[rows[~is_a_joint]])
    return ink


def _since_1970(milliseconds: Floats) -> Floats:
    """Wacom's export adds the seconds within a stroke to the milliseconds at its start. No pen is that quick."""
    is_new = np.diff(milliseconds, prepend=-np.inf) > 0.5
    if len(is_new) < 30 * is_new.sum() or np.median(np.diff(milliseconds)) == 0:
        return milliseconds / 1000
    starts = milliseconds[is_new][np.cumsum(is_new) - 1]
    return starts / 1000 + (milliseconds - starts).round(3)


def _on_one_clock(times: Floats, stroke: Ints) -> Floats:
    """Where the clock restarts with each stroke, the time in the air is not known, and a usual one is put in."""
    firsts = np.flatnonzero(np.diff(stroke)) + 1
    restarts = firsts[(times[firsts] < times[firsts - 1]) & (times[firsts] <= times[0] + _USUAL_LIFT)]
    shifts = np.zeros(len(times))
    shifts[restarts] = times[restarts - 1] - times[restarts] + _USUAL_LIFT
    return times - times[:1] + np.cumsum(shifts)


def _joints(channels: dict[str, Floats], stroke: Ints) -> Mask:
    """Programs that vary the pen's width export a stroke in pieces, each of which repeats the last one's end."""
    is_first = np.diff(stroke, prepend=stroke[:1]) != 0
    is_a_joint = (
        is_first & (np.diff(channels["x"], prepend=np.nan) == 0) & (np.diff(channels["y"], prepend=np.nan) == 0)
    )
    if "t" in channels:
        is_a_joint &= np.diff(channels["t"], prepend=np.nan) < _USUAL_LIFT / 4
    return is_a_joint & (is_a_joint.sum() >= max(2, is_first.sum() / 2))


def join_strokes(strokes: list[dict[str, Floats]]) -> tuple[dict[str, Floats], Ints]:
    """The channels that all strokes have, and each point's stroke."""
    if not strokes:
        raise InputError(NO_POINTS)
    shared = [name for name in strokes[0] if all(name in stroke for stroke in strokes)]
    marks = np.repeat(np.arange(len(strokes)), [len(stroke[shared[0]]) for stroke in strokes])
    return {name: np.concatenate([stroke[name] for stroke in strokes]) for name in shared}, marks
