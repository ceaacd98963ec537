"""Each descriptor drawn on the shape itself, and its values as a chart."""

from collections.abc import Callable
from functools import partial

import cv2
import numpy as np
import pandas as pd
import plotly.graph_objects as go
from plotly.subplots import make_subplots

from dashcore.base.arrays import Floats, circle, closed, lifted
from dashcore.charts.samples import dots, line, mask_and_outline, on_mask, on_picture, picture_uri, spokes
from dashcore.charts.style import BLUE, GREEN, ORANGE, RED, colour, figure, styled, text
from dashcore.features import Descriptor, densities, dgm, ndh, ring_wedge
from dashcore.samples.shape import Shape


def spectrum(shape: Shape, picture_of: Callable[[Shape], Floats] = ring_wedge.standard_picture) -> go.Figure:
    power = ring_wedge.power_spectrum(picture_of(shape))
    side = ring_wedge.SIDE
    levels = cv2.normalize(np.log(power / power.max() + 1e-7), None, 0, 255, cv2.NORM_MINMAX, cv2.CV_8U)
    colours = cv2.applyColorMap(levels, cv2.COLORMAP_CIVIDIS)[..., ::-1]
    rim = np.vstack([(side - 1) * circle(np.linspace(0, 1, 73)), [np.nan, np.nan]])
    rings = np.concatenate([rim * (n + 1) / ring_wedge.RINGS for n in range(ring_wedge.RINGS)])
    edges = (side - 1) * circle((np.arange(ring_wedge.WEDGES) + 0.5) / (2 * ring_wedge.WEDGES))
    white = "rgba(255,255,255,0.55)"
    grid = [line(side + rings, colour=white, width=1), spokes(side - edges, side + edges, colour=white)]
    return on_picture(picture_uri(colours), colours.shape, grid)


def rays(shape: Shape) -> go.Figure:
    boundary = ndh.boundary_from_reference(shape)
    traces = [spokes(boundary[:1], boundary[::2], colour=ORANGE), line(closed(shape.contour))]
    return on_mask(shape, [*traces, dots(boundary[:1], "Reference point", RED, 11)])


def chords(shape: Shape) -> go.Figure:
    boundary = ndh.boundary_from_reference(shape, 32)
    traces = [
        spokes(boundary, np.roll(boundary, -steps, axis=0), f"1/{32 // steps} of the way round", shade)
        for steps, shade in ((2, GREEN), (8, ORANGE))
    ]
    return on_mask(shape, [*traces, line(closed(shape.contour))])


def reaches(shape: Shape) -> go.Figure:
    _, _, centroid, farthest, nearest = dgm.measure(shape)
    traces = [
        line(closed(shape.contour), "s"),
        line(np.stack([centroid, farthest]), "D", ORANGE, 3),
        line(np.stack([centroid, nearest]), "d", GREEN, 3),
        dots(centroid[None], "Centre", RED),
    ]
    return on_mask(shape, traces)


def cells(shape: Shape, grid: int, with_centres: bool = False) -> go.Figure:
    cell, corner = np.array(shape.box_size[::-1]) / grid, -0.5
    steps = np.arange(grid + 1)[:, None]
    starts = np.concatenate([steps * [1, 0], steps * [0, 1]])
    ends = starts + np.repeat([[0, grid], [grid, 0]], grid + 1, axis=0)
    traces = [spokes(corner + starts * cell, corner + ends * cell, colour=BLUE, width=1.5)]
    if with_centres:
        places = np.indices((grid, grid)).T.reshape(-1, 2) + densities.centres(shape, grid)
        traces.append(dots(corner + places * cell, "Centres of gravity", RED, 11))
    return on_mask(shape, traces)


_DRAWINGS: dict[str, Callable[[Shape], go.Figure]] = {
    "ring-wedge": spectrum,
    "ring-wedge-straightened": partial(spectrum, picture_of=ring_wedge.straightened_picture),
    "ndh": rays,
    "ndh-histogram": rays,
    "ndh-pooled": chords,
    "dgm": reaches,
    "quadrants": partial(cells, grid=2),
    "quadrants-centres": partial(cells, grid=2, with_centres=True),
    "grid-4": partial(cells, grid=4),
    "grid-8": partial(cells, grid=8),
}


def on_shape(key: str, shape: Shape) -> go.Figure:
    return _DRAWINGS.get(key, mask_and_outline)(shape)


def values(descriptor: Descriptor, series: dict[str, Floats], height: int = 320) -> go.Figure:
    """Bars for a few features, lines for many. Later series are dashed, so that equal lines both show."""
    names = list(descriptor.names)
    traces = [
        go.Bar(x=names, y=vector, name=text(name), marker_color=colour(n))
        if len(names) <= 16
        else go.Scatter(x=names, y=vector, name=text(name), line={"color": colour(n), "dash": "dash" if n else None})
        for n, (name, vector) in enumerate(series.items())
    ]
    x_axis = {"type": "category", "nticks": 17 if len(names) <= 16 else 6}
    return figure(traces, height, showlegend=len(series) > 1, xaxis=x_axis, yaxis_title=descriptor.unit)


def along_the_stroke(dynamics: pd.DataFrame) -> go.Figure:
    stroke, along, *measures = dynamics.columns
    chart = make_subplots(
        len(measures), 1, shared_xaxes=True, subplot_titles=measures, vertical_spacing=0.3 / len(measures)
    )
    for row, measure in enumerate(measures):
        points = lifted(dynamics[[along, measure]].to_numpy(), dynamics[stroke].to_numpy())
        chart.add_trace(line(points, colour=colour(row), width=2, hoverinfo="x+y"), row + 1, 1)
    chart.update_xaxes(title=along, row=len(measures)).update_annotations(font_size=13)
    return styled(chart, 60 + 115 * len(measures))
