"""A verdict's reasons, drawn on its sample."""

import numpy as np
import plotly.graph_objects as go

from dashcore.base.arrays import Array, Floats
from dashcore.charts.samples import dots, line, on_mask
from dashcore.charts.style import BLUE, GREY, ORANGE
from dashcore.recognition.explaining import Explanation
from dashcore.samples.shape import Shape


def explained(shape: Shape, explanation: Explanation, height: int = 320) -> go.Figure:
    def lines(strokes: list[Array]) -> Floats:
        return _xy(np.concatenate([np.append(each, complex(np.nan, np.nan)) for each in strokes]))

    traces = []
    if explanation.mirror_lines:
        traces.append(line(lines([*explanation.mirror_lines]), "Mirror line", GREY, 1.5, dash="dash"))
    if explanation.neat:
        traces.append(line(lines([*explanation.neat]), "Neat form", BLUE, 3))
    if len(explanation.corners):
        traces.append(dots(_xy(explanation.corners), "Corner", ORANGE, 13))
    if len(explanation.telling):
        traces.append(dots(_xy(explanation.telling), "Telling part", ORANGE, 9))
    return on_mask(shape, traces, height)


def _xy(points: Array) -> Floats:
    return np.column_stack([points.real, points.imag])
