"""Charts of PFC models."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from plotly.subplots import make_subplots

from dashcore.base.arrays import Floats, Mask, lifted
from dashcore.charts.samples import MOST_DOTS, dots, ink_line, line
from dashcore.charts.style import BLUE, FAINT, GREEN, GREY, ORANGE, RED, SYMBOLS, canvas, colour, figure, styled
from dashcore.pfc.curve import Curve
from dashcore.pfc.fitting import point_errors, signals
from dashcore.pfc.functions import ModellingFunction
from dashcore.samples.ink import Ink
from dashcore.samples.motion import steady_times

_FRAMES = 50
_MOST_REPLAYED = 1500


def overlay(original: Ink, curve: Curve) -> go.Figure:
    traces = [
        ink_line(original, "Original", FAINT, 7),
        ink_line(curve.ink, "Rebuilt", width=2),
        dots(original.points[curve.nodes], "Nodes", size=8 if len(curve.nodes) < 300 else 3),
    ]
    return canvas(traces, 360)


def replay(original: Ink, rebuilt: Ink) -> go.Figure:
    """The rebuilt pen moves over the original at the recorded pace, or in at most eight seconds."""
    times = steady_times(original)
    clock = np.linspace(0, 3, len(original)) if times is None else times
    shown = np.unique(np.linspace(0, len(rebuilt) - 1, _MOST_REPLAYED).astype(int))
    points, stroke = rebuilt.points[shown].astype(np.float32), rebuilt.stroke[shown]

    def moment(count: int) -> list[go.Scatter]:
        return [line(lifted(points[:count], stroke[:count])), dots(points[count - 1 : count], colour=RED, size=11)]

    counts = np.searchsorted(clock[shown], np.linspace(0, clock[-1], _FRAMES), "right").clip(1)
    pace = {"frame": {"duration": 1000 * min(clock[-1], 8) / _FRAMES, "redraw": False}, "transition": {"duration": 0}}
    button = {"label": "▶ Play", "method": "animate", "args": [None, pace]}
    menu = {
        "type": "buttons",
        "buttons": [button],
        "x": 0,
        "y": 1,
        "xanchor": "left",
        "bgcolor": "#F3F4F6",
        "font": {"color": "#1A1C20"},
    }
    chart = canvas([ink_line(original, colour=FAINT, width=7), *moment(len(points))], 360, updatemenus=[menu])
    return chart.update(frames=[go.Frame(data=moment(count), traces=[1, 2]) for count in counts])


def channels(original: Ink, curve: Curve) -> go.Figure:
    times, places = steady_times(original), np.arange(len(original))
    clock = places.astype(float) if times is None else times
    recorded = {name: values for name, values in signals(original).items() if name != "t"}
    chart = make_subplots(len(recorded), 1, shared_xaxes=True, vertical_spacing=0.03)
    for row, (name, values) in enumerate(recorded.items(), 1):
        first = row == 1
        both = [
            lifted(np.column_stack([clock, each]), original.stroke) for each in (values, curve.evaluate(name, places))
        ]
        nodes = dots(np.column_stack([clock, values])[curve.nodes], "Nodes" * first, size=5)
        chart.add_traces(
            [line(both[0], "Original" * first, FAINT, 5), line(both[1], "Rebuilt" * first, width=1.5), nodes], row, 1
        )
        chart.update_yaxes(title=name, row=row)
    chart.update_xaxes(title="Point" if times is None else "Seconds", row=len(recorded))
    return styled(chart, 80 + 110 * len(recorded))


def error_map(original: Ink, rebuilt: Ink) -> go.Figure:
    errors = 100 * point_errors(original, rebuilt.points)
    worst = np.argsort(errors)[-MOST_DOTS:]
    errors, (x, y) = errors[worst], original.points[worst].T
    marker = {
        "color": errors,
        "size": 4 + 11 * errors / (errors.max() or 1),
        "colorscale": [[0, BLUE], [0.5, ORANGE], [1, RED]],
        "colorbar": {"title": "% of size", "thickness": 12},
    }
    spots = go.Scatter(x=x, y=y, mode="markers", marker=marker, hovertemplate="%{marker.color:.2f} %<extra></extra>")
    return canvas([ink_line(original, colour=FAINT), spots], 360, showlegend=False)


def error_against_size(table: pd.DataFrame) -> go.Figure:
    chart = make_subplots(1, 2, shared_yaxes=True)
    for column, (size, error) in enumerate(
        (("Nodes", "At equal nodes %"), ("Stored numbers", "At equal numbers %")), 1
    ):
        for number, (method, rows) in enumerate(table.groupby("Method", sort=False)):
            rows = rows[rows[error] > 1e-4]
            marker = {"color": colour(number), "symbol": SYMBOLS[number]}
            chart.add_trace(
                go.Scatter(
                    x=rows[size], y=rows[error], name=method, legendgroup=method, showlegend=column == 1, marker=marker
                ),
                1,
                column,
            )
        chart.update_xaxes(title=size, col=column)
    return styled(
        chart.update_yaxes(type="log", dtick="D2", tickformat="~g", minorloglabels="complete"),
        380,
        yaxis_title="RMS error, % of size",
    )


def filled_in(rebuilt: Ink, known: Floats, truth: Ink | None = None) -> go.Figure:
    traces = [] if truth is None else [ink_line(truth, "Hidden original", FAINT, 7)]
    return canvas([*traces, ink_line(rebuilt, "Filled in", width=2), dots(known, "Points given", size=5)], 360)


def repaired(ink: Ink, added: Mask) -> go.Figure:
    marks = [dots(ink.points[~added], "Recorded", GREY, 4), dots(ink.points[added], "Added", size=7)]
    return canvas([ink_line(ink, width=1.5), *marks], 360)


def method_bars(table: pd.DataFrame, value: str) -> go.Figure:
    bars = go.Bar(
        x=table[value],
        y=table["Method"],
        orientation="h",
        marker_color=[BLUE if method.startswith("PFC") else GREY for method in table["Method"]],
        texttemplate="%{x:.2f}",
        hoverinfo="skip",
    )
    return figure([bars], 90 + 32 * len(table), xaxis_title=value, yaxis_autorange="reversed")


def through_nodes(nodes: Floats, x: Floats, y: Floats, truth: Floats | None) -> go.Figure:
    inside = (x >= nodes[0, 0]) & (x <= nodes[-1, 0])
    traces = [] if truth is None else [line(np.column_stack([x, truth]), "True function", FAINT, 6)]
    if not inside.all():
        traces.append(line(np.column_stack([x, y]), "Extrapolated", GREEN, 2, dash="dot"))
    return figure([*traces, line(np.column_stack([x, y])[inside], "PFC"), dots(nodes, "Nodes", size=9)], 300)


def modelling_function(function: ModellingFunction) -> go.Figure:
    alpha = np.linspace(0, 1, 101)
    traces = [
        line(np.column_stack([alpha, alpha]), colour=FAINT, width=1),
        line(np.column_stack([alpha, function(alpha)])),
    ]
    return figure(traces, 190, xaxis_title="α", yaxis_title="γ = F(α)")


def numbered_greys(values: Floats) -> go.Figure:
    heat = go.Heatmap(
        z=values, colorscale="Greys_r", showscale=False, texttemplate="%{z:.1f}", hoverinfo="skip", xgap=1, ygap=1
    )
    return canvas([heat], 460)
