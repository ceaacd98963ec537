"""Bringing pen channels to the units of `Ink` where a file does not state its own."""

import numpy as np

from dashcore.arrays import Floats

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
    steps = np.diff(elapsed)
    step = np.median(steps[steps > 0]) if (steps > 0).any() else 0.0
    return elapsed / 1000.0 ** int(np.searchsorted([0.5, 500, 500_000], step))


def degrees(angles: Floats, full_range: float) -> Floats:
    """From radians, degrees or tenths of a degree, whichever fits within `full_range` degrees."""
    largest = np.abs(angles).max()
    if largest <= np.radians(full_range) + 0.01:
        return np.degrees(angles)
    return angles if largest <= full_range else angles / 10
