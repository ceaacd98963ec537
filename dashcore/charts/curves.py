"""Charts of PFC models of ink."""

import plotly.graph_objects as go

from dashcore.charts.samples import dots, ink_line
from dashcore.charts.style import canvas
from dashcore.ink import Ink
from dashcore.pfc.curve import Curve

_FAINT = "rgba(138,143,152,0.5)"


def overlay(original: Ink, curve: Curve, height: int = 380) -> go.Figure:
    traces = [
        ink_line(original, "Original", _FAINT, 7),
        ink_line(curve.ink, "Rebuilt", width=2),
        dots(original.points[curve.nodes], "Nodes"),
    ]
    return canvas(traces, height)
