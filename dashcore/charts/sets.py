"""Charts of a labelled set."""

from collections.abc import Mapping

import numpy as np
import plotly.graph_objects as go

from dashcore.base.arrays import Array, Floats
from dashcore.charts.samples import line
from dashcore.charts.style import FAINT, canvas, class_markers, figure, text
from dashcore.recognition.overview import FlatMap, Regions

_MOST_IN_LEGEND = 15
_MEANS_ACROSS = 5


def distributions(values: Floats, labels: Array, feature: str) -> go.Figure:
    boxes = [
        go.Box(y=values[labels == label], name=text(label), marker_color=marker["color"])
        for label, marker in class_markers(labels.tolist()).items()
    ]
    return figure(boxes, 380, showlegend=False, yaxis_title=feature, xaxis_type="category")


def scatter_map(plane: FlatMap, labels: Array, names: list[str]) -> go.Figure:
    """Each point carries its row, so that a click leads back to the sample."""
    markers, points, traces = class_markers(labels.tolist()), plane.points, []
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
        f"{axis}axis": {
            "title": f"{order} direction of difference: {share:.0%} of the variance",
            "showticklabels": False,
        }
        for axis, order, share in zip("xy", ("Main", "Next"), plane.shares, strict=True)
    }
    return figure(traces, 440, showlegend=len(markers) <= _MOST_IN_LEGEND, **axes)


def outline_map(plane: FlatMap, outlines: Array, labels: Array, names: list[str]) -> go.Figure:
    """Each sample drawn as its outline. Where they would hide each other, one stands for its place and class."""
    chart, places = scatter_map(plane, labels, names), plane.points @ [1, 1j]
    cell = (np.ptp(plane.points, axis=0).max() or 1) / np.clip(1.8 * len(labels) ** 0.5, 8, 24)
    for label, marker in class_markers(labels.tolist()).items():
        rows = np.flatnonzero(labels == label)
        rows = rows[np.unique(np.round(places[rows] / cell), return_index=True)[1]]
        loops = outlines[rows, ::2].conj() / np.abs(outlines[rows]).max(axis=1, keepdims=True)
        chart.add_trace(_loops(places[rows, None] + 0.6 * cell * loops, marker["color"], 1.3))
    chart.update_traces(marker_size=4, selector={"mode": "markers"})
    return chart.update_layout(height=520, yaxis_scaleanchor="x", legend_itemsizing="constant", legend_itemclick=False)


def mean_outlines(means: Mapping[str, Array], outlines: Array, labels: Array) -> go.Figure:
    """Each class's mean, over some of its samples."""
    markers, traces = class_markers(means), []
    pitch = 2.3 * max(np.abs(mean).max() for mean in means.values())
    places = [pitch * complex(*divmod(number, _MEANS_ACROSS)[::-1]) for number in range(len(means))]
    for place, (label, mean) in zip(places, means.items(), strict=True):
        some = outlines[labels == label][:12]
        traces += [_loops(place + some, FAINT, 0.6), _loops(place + mean[None], markers[label]["color"], 3)]
    x, y = np.real(places), np.imag(places) + 0.5 * pitch
    names = go.Scatter(x=x, y=y, text=[*map(text, means)], mode="text", showlegend=False, hoverinfo="skip")
    return canvas([*traces, names], 60 + 170 * -(-len(means) // _MEANS_ACROSS))


def _loops(loops: Array, colour: str, width: float) -> go.Scatter:
    chain = np.column_stack([loops, loops[:, 0], np.full(len(loops), complex(np.nan, np.nan))]).ravel()
    return line(np.column_stack([chain.real, chain.imag]).astype(np.float32), colour=colour, width=width)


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
    return scatter_map(regions.map, labels, names).add_trace(shading)
