"""Charts of a labelled set."""

import numpy as np
import plotly.graph_objects as go

from dashcore.base.arrays import Array, Floats
from dashcore.charts.style import class_markers, figure, text
from dashcore.recognition.overview import Regions

_MOST_IN_LEGEND = 15


def distributions(values: Floats, labels: Array, feature: str) -> go.Figure:
    boxes = [
        go.Box(y=values[labels == label], name=text(label), marker_color=marker["color"])
        for label, marker in class_markers(labels.tolist()).items()
    ]
    return figure(boxes, 380, showlegend=False, yaxis_title=feature, xaxis_type="category")


def scatter_map(points: Floats, labels: Array, names: list[str]) -> go.Figure:
    """Each point carries its row, so that a click leads back to the sample."""
    markers = class_markers(labels.tolist())
    traces = []
    for label, marker in markers.items():
        rows = np.flatnonzero(labels == label).tolist()
        traces.append(
            go.Scatter(
                x=points[rows, 0],
                y=points[rows, 1],
                customdata=rows,
                hovertext=[f"{text(label)}<br>{text(names[row])}" for row in rows],
                hoverinfo="text",
                mode="markers",
                name=text(label),
                marker=marker | {"size": 8, "line": {"width": 0.5, "color": "white"}},
            )
        )
    axes = {
        f"{axis}axis": {"title": f"{order} principal component", "showticklabels": False}
        for axis, order in (("x", "First"), ("y", "Second"))
    }
    return figure(traces, 440, showlegend=len(markers) <= _MOST_IN_LEGEND, **axes)


def decision_regions(regions: Regions, labels: Array, names: list[str]) -> go.Figure:
    markers = class_markers(labels.tolist())
    count = len(markers)
    scale = [[(n + edge) / count, marker["color"]] for n, marker in enumerate(markers.values()) for edge in (0, 1)]
    codes = np.searchsorted(list(markers), regions.answers).astype(np.int16)
    shading = go.Heatmap(
        x=regions.x,
        y=regions.y,
        z=codes,
        zmin=-0.5,
        zmax=count - 0.5,
        colorscale=scale,
        opacity=0.25,
        showscale=False,
        hoverinfo="skip",
    )
    return scatter_map(regions.points, labels, names).add_trace(shading)
