"""Shapes and ink as they were seen."""

import base64
import re
from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np
import plotly.graph_objects as go

from dashcore.base.arrays import Array, Floats, Ints, closed, lifted
from dashcore.base.memo import remembered
from dashcore.charts.style import BLUE, GREY, ORANGE, canvas, class_markers, text
from dashcore.formats.export import png
from dashcore.imaging.masks import mask_within, thumbnail, within
from dashcore.samples.ink import Ink
from dashcore.samples.page import Page
from dashcore.samples.shape import Sample, Shape, as_shape

_SHOWN_SIDE, _PAGE_SIDE = 800, 1300
_MOST_NUMBERS, _MOST_EDGES = 150, 300
MOST_DOTS = 4000
"""More cannot be told apart, and take a browser seconds to draw."""


def picture_uri(pixels: Array) -> str:
    return "data:image/png;base64," + base64.b64encode(png(pixels)).decode()


def page_uri(page: Page) -> str:
    """Large enough to correct a box on. What is transparent shows as grey, on which any ink is seen."""
    pixels = within(page.pixels, _PAGE_SIDE)
    if pixels.shape[2:] == (4,):
        pixels = (200 + (pixels[..., :3] - 200.0) * pixels[..., 3:] / 255).astype(np.uint8)
    encoded = cv2.imencode(".jpg", pixels[..., ::-1] if pixels.ndim == 3 else pixels, [cv2.IMWRITE_JPEG_QUALITY, 75])[1]
    return "data:image/jpeg;base64," + base64.b64encode(encoded).decode()


def shade_uri(levels: Array) -> str:
    """Levels from 0 to 1 as grey ink on a transparent ground."""
    return picture_uri(np.dstack([np.full(levels.shape, 135, np.uint8), (levels * 255).astype(np.uint8)]))


@remembered
def thumbnail_uri(sample: Sample) -> str:
    return _small_uri(sample, aspect=1)


@remembered
def wide_thumbnail_uri(sample: Sample) -> str:
    return _small_uri(sample, aspect=2)


def _small_uri(sample: Sample, aspect: int) -> str:
    # The root keeps a fine line from fading away.
    return shade_uri(
        np.pad(np.sqrt(thumbnail(as_shape(sample).box(), 88, aspect).clip(0, 1)), [(4, 4), (4 * aspect**2,) * 2])
    )


def line(points: Floats, name: str = "", colour: str = BLUE, width: float = 2.5, **options: Any) -> go.Scatter:
    style = {"color": colour, "width": width, "dash": options.pop("dash", None)}
    trace = {"mode": "lines", "name": text(name), "showlegend": bool(name), "hoverinfo": "skip"} | options
    x, y = points.T
    return go.Scatter(x=x, y=y, line=style, **trace)


def dots(points: Floats, name: str = "", colour: str = ORANGE, size: float = 8) -> go.Scatter:
    x, y = points[:: 1 + len(points) // MOST_DOTS].T
    return go.Scatter(
        x=x, y=y, mode="markers", name=text(name), showlegend=bool(name), marker={"color": colour, "size": size}
    )


def ink_line(ink: Ink, name: str = "", colour: str = BLUE, width: float = 2.5, **options: Any) -> go.Scatter:
    # A stroke of one point, such as the dot of an i, is drawn as a very short line.
    alone = np.bincount(ink.stroke)[ink.stroke] == 1
    points = np.repeat(ink.points, 1 + alone, axis=0)
    points[np.cumsum(1 + alone)[alone] - 1] += 0.006 * ink.diagonal
    return line(lifted(points, np.repeat(ink.stroke, 1 + alone)), name, colour, width, **options)


def spokes(starts: Floats, ends: Floats, name: str = "", colour: str = GREY, width: float = 1) -> go.Scatter:
    """A separate line from each start to each end."""
    points = np.stack(np.broadcast_arrays(starts, ends, np.nan), axis=1).reshape(-1, 2)
    return line(points, name, colour, width)


def on_picture(uri: str, size: tuple[int, ...], traces: list[Any], height: int = 320) -> go.Figure:
    """Traces in pixel coordinates over a picture of `size` rows and columns."""
    rows, columns = size[:2]
    corners = dots(np.array([[-0.5, -0.5], [columns - 0.5, rows - 0.5]]), size=0.1).update(hoverinfo="skip", opacity=0)
    place = {"xref": "x", "yref": "y", "x": -0.5, "y": -0.5, "sizex": columns, "sizey": rows, "sizing": "stretch"}
    return canvas([corners, *traces], height, images=[{"source": uri, "layer": "below", **place}])


def on_mask(shape: Shape, traces: list[Any], height: int = 320) -> go.Figure:
    """Traces in the coordinates of the shape's box."""
    return on_picture(shade_uri(mask_within(shape.box(), _SHOWN_SIDE) * 0.55), shape.box_size, traces, height)


def to_scale(chart: go.Figure, shape: Shape, side: float) -> None:
    """Make a chart on a shape's box show a square of `side` pixels about its middle."""
    middle = np.array(shape.box_size[::-1]) / 2
    chart.add_trace(dots(middle + np.array([[-side], [side]]) / 2, size=0.1).update(hoverinfo="skip", opacity=0))


def mask_and_outline(shape: Shape, height: int = 320) -> go.Figure:
    return on_mask(shape, [line(closed(shape.contour))], height)


def labelled_objects(objects: Sequence[Shape], labels: Sequence[str], classes: Sequence[str]) -> go.Figure:
    """Each object of a page in its class's colour. Numbers stand on the picture for as long as they have room."""
    markers, traces = class_markers(classes), []
    for label in sorted(set(labels)):
        shapes = [shape for shape, each in zip(objects, labels, strict=True) if each == label]
        own = [closed(edge) for shape in shapes for edge in edges_of(shape)]
        points = lifted(np.concatenate(own), np.repeat(np.arange(len(own)), [*map(len, own)]))
        shade = markers[label]["color"] if label in markers else GREY
        traces.append(line(points.astype(np.float32), f"{label}: {len(shapes):,}", shade, 2))
    x, y = np.array([shape.bounds.corners.mean(axis=0) for shape in objects]).T
    numbers = [str(number_of(shape, place)) for place, shape in enumerate(objects, 1)]
    hover = [f"{number}. {text(label)}" for number, label in zip(numbers, labels, strict=True)]
    shown = {"mode": "text", "text": numbers} if len(objects) <= _MOST_NUMBERS else {"mode": "markers", "opacity": 0}
    return canvas([*traces, go.Scatter(x=x, y=y, hovertext=hover, hoverinfo="text", showlegend=False, **shown)], 440)


def number_of(shape: Shape, otherwise: int) -> int:
    """The number that it has in its name, and so in the table and the review step."""
    found = re.search(r", (?:object|box) (\d+)$", shape.name)
    return int(found[1]) if found else otherwise


@remembered
def edges_of(shape: Shape) -> list[Floats]:
    """The longest ones, on its page, with only the points that a screen would show."""
    small = mask_within(shape.box(), _SHOWN_SIDE)
    contours, _ = cv2.findContours(small.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    zoom, tolerance = np.divide(shape.box_size, small.shape)[::-1], min(max(shape.origin.size) / 1500, 1.5)
    longest = sorted(contours, key=len)[-_MOST_EDGES:]
    return [shape.origin.on_page(cv2.approxPolyDP(each, max(tolerance, 0.7), True)[:, 0] * zoom) for each in longest]


def matched_outlines(first: Floats, second: Floats, partners: Ints, costs: Floats) -> go.Figure:
    """Side by side, with matched points in the same colour, and larger where they differ more."""
    second = second + np.array([first[:, 0].max() - second[:, 0].min() + 0.5, 0])
    marker = {"color": np.arange(len(first)), "colorscale": "Viridis", "size": 5 + 12 * costs}
    ends = [
        go.Scatter(x=points[:, 0], y=points[:, 1], mode="markers", marker=marker, showlegend=False, hoverinfo="skip")
        for points in (first, second[partners])
    ]
    outlines = [line(closed(first), "Your sample", BLUE, 2), line(closed(second), "The match", ORANGE, 2)]
    return canvas([spokes(first[::4], second[partners[::4]], colour="rgba(138,143,152,0.4)"), *outlines, *ends], 340)
