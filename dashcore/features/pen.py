"""How the pen moved."""

import numpy as np
import pandas as pd

from dashcore.base.arrays import arc_length
from dashcore.samples.ink import Ink
from dashcore.samples.motion import velocity


def dynamics(ink: Ink) -> pd.DataFrame:
    """A row for each point. Direction is in degrees anticlockwise from the right."""
    dx, dy = velocity(ink).T
    lengths = np.diff(arc_length(ink.points), prepend=0) * (np.diff(ink.stroke, prepend=0) == 0)
    columns = {
        "Stroke": ink.stroke + 1,
        "Distance along the ink": np.cumsum(lengths),
        "Speed": np.hypot(dx, dy),
        "Direction, degrees": np.degrees(np.arctan2(-dy, dx)),
        "Pressure": ink.pressure,
        "Azimuth, degrees": ink.azimuth,
        "Altitude, degrees": ink.altitude,
    }
    return pd.DataFrame({name: values for name, values in columns.items() if values is not None})
