"""A pen sample as a PFC model."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dashcore.base.arrays import Floats, Ints
from dashcore.pfc.formula import blend, locate
from dashcore.pfc.functions import ModellingFunction
from dashcore.pfc.segments import PALETTE
from dashcore.samples.ink import CHANNELS, Ink

FULL_TURN = 360.0


@dataclass(frozen=True)
class Channel:
    values: Floats
    """At each node."""
    function: Ints
    """For each segment, a place in the curve's `functions`."""
    h: Floats


class RebuiltInk(Ink):
    """It knows its model, so that it is not fitted a second time."""

    curve: "Curve"


@dataclass(frozen=True, eq=False)
class Curve:
    """Everything that is needed to rebuild a sample, and nothing else of it."""

    nodes: Ints
    """The indices of the points kept. The first and the last point are always among them."""
    stroke_starts: Ints
    functions: tuple[ModellingFunction, ...]
    channels: dict[str, Channel]
    """Those of `Ink`, and the speed."""
    name: str = ""

    @property
    def stored_numbers(self) -> int:
        """Indices, node values, and a function and an h for each segment that has points between its nodes."""
        segments = int(np.count_nonzero(np.diff(self.nodes) > 1))
        layout = len(self.nodes) + len(self.stroke_starts) + 2 * len(self.functions) * (self.functions != PALETTE)
        return layout + len(self.channels) * (len(self.nodes) + 2 * segments)

    @cached_property
    def ink(self) -> Ink:
        """The rebuilt sample, with one point for each point of the original."""
        points = np.arange(self.nodes[-1] + 1)
        channels = {name: self.evaluate(name, points) for name in self.channels if name in CHANNELS}
        ink = RebuiltInk(stroke=np.searchsorted(self.stroke_starts, points, "right"), name=self.name, **channels)
        ink.curve = self
        return ink

    def evaluate(self, name: str, places: Floats | Ints) -> Floats:
        """One channel at any places, whole or not, on the scale of point indices."""
        channel = self.channels[name]
        if len(self.nodes) == 1:
            return np.full(len(places), channel.values[0])
        segment, alpha = locate(self.nodes, places)
        gamma, used = alpha.copy(), channel.function[segment]
        for place in np.unique(used):
            gamma[used == place] = self.functions[place](alpha[used == place])
        values = blend(channel.values[segment], channel.values[segment + 1], gamma, channel.h[segment])
        if name in ("pressure", "speed"):
            return np.maximum(values, min(channel.values.min(), 0))
        return values % FULL_TURN if name == "azimuth" else values
