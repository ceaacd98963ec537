"""Charts of how classifiers did."""

import textwrap
from collections.abc import Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from plotly.subplots import make_subplots

from dashcore.charts.style import BLUE, GREY, RED, SYMBOLS, class_markers, colour, figure, styled, text

_MOST_NUMBERED, _MOST_CLICKED = 20, 80


def probabilities(by_class: dict[str, float], most: int = 6) -> go.Figure:
    markers = class_markers(by_class)
    labels = sorted(by_class, key=by_class.__getitem__)[-most:]
    bars = go.Bar(
        x=[by_class[label] for label in labels],
        y=[text(label) for label in labels],
        orientation="h",
        marker_color=[markers[label]["color"] for label in labels],
        text=[">99%" if by_class[label] > 0.99 else f"{by_class[label]:.0%}" for label in labels],
        textposition="outside",
        cliponaxis=False,
        hoverinfo="skip",
    )
    return figure([bars], 45 + 30 * len(labels), xaxis={"range": [0, 1.35], "visible": False}, yaxis_type="category")


def errors(summary: pd.DataFrame) -> go.Figure:
    methods = ["<br>".join(textwrap.wrap(method, 28)) for method in summary["Method"]]
    bars = []
    for stage, shade in (("Test", BLUE), ("Training", GREY)):
        error = summary[f"{stage} error %"]
        interval = {
            "array": summary[f"{stage} to"] - error,
            "arrayminus": error - summary[f"{stage} from"],
            "thickness": 1.2,
            "color": GREY,
        }
        bars.append(
            go.Bar(
                x=error,
                y=methods,
                orientation="h",
                name=f"{stage} error",
                marker_color=shade,
                error_x=interval,
                xhoverformat=".2f",
            )
        )
    return figure(
        bars, 110 + 52 * len(summary), xaxis_title="Errors in %, with 95 % intervals", yaxis_autorange="reversed"
    )


def confusion(counts: pd.DataFrame) -> go.Figure:
    """Right answers are blue and mistakes red. A cell's point carries its row and column, for a click to report."""
    matrix, labels = counts.to_numpy(), [text(label) for label in counts.index]
    size = len(labels)
    shares = np.sqrt(matrix / np.maximum(matrix.sum(axis=1, keepdims=True), 1)) * (2 * np.eye(size) - 1)
    scale = [[0, RED], [0.5, "#F3F4F6"], [1, "#56A5D8"]]
    heat = go.Heatmap(z=shares, zmin=-1, zmax=1, colorscale=scale, showscale=False, hoverinfo="skip", xgap=1, ygap=1)
    rows, columns = np.indices(matrix.shape).reshape(2, -1) if size <= _MOST_CLICKED else np.nonzero(matrix)
    height = int(np.clip(130 + 42 * size, 320, 820))
    # Plotly reports no click on a heatmap, so invisible points lie on its cells.
    targets = go.Scatter(
        x=columns,
        y=rows,
        customdata=(rows * size + columns).tolist(),
        mode="markers+text" if size <= _MOST_NUMBERED else "markers",
        text=[str(count or "") for count in matrix[rows, columns]],
        textfont={"color": "#1A1C20"},
        marker={"size": 0.75 * height / size, "symbol": "square", "color": "rgba(0,0,0,0)"},
        unselected={"textfont": {"color": "#1A1C20"}},
        hovertext=[f"{matrix[r, c]} × {labels[r]} called {labels[c]}" for r, c in zip(rows, columns, strict=True)],
        hoverinfo="text",
    )
    axis = {"tickvals": list(range(size)), "ticktext": labels, "showgrid": False, "zeroline": False, "fixedrange": True}
    axis["tickfont"] = {"size": 12 if size <= 40 else 8}
    x_axis = axis | {"title": "Answer", "range": [-0.5, size - 0.5]}
    return figure(
        [heat, targets],
        height,
        xaxis=x_axis,
        yaxis=axis | {"title": "True class", "range": [size - 0.5, -0.5]},
        showlegend=False,
        hoverdistance=1,
    )


def robustness(table: pd.DataFrame) -> go.Figure:
    damages = list(table["Damage"].unique())
    chart = make_subplots(1, len(damages), shared_yaxes=True)
    for column, damage in enumerate(damages, 1):
        for number, (method, rows) in enumerate(table[table["Damage"] == damage].groupby("Method")):
            marker = {"color": colour(number), "symbol": SYMBOLS[number % len(SYMBOLS)], "size": 7}
            trace = go.Scatter(
                x=rows["Level"],
                y=rows["Error %"],
                name=method,
                legendgroup=method,
                showlegend=column == 1,
                marker=marker,
            )
            chart.add_trace(trace, 1, column)
        chart.update_xaxes(title=damage, col=column)
    return styled(chart, 400, yaxis={"title": "Errors in %", "rangemode": "tozero"})


def convergence(curves: Sequence[Sequence[float]], each: str) -> go.Figure:
    traces = [
        go.Scatter(x0=1, dx=1, y=np.array(curve), name=f"{each} {n + 1}", line_color=colour(n), mode="lines")
        for n, curve in enumerate(curves)
    ]
    return figure(traces, xaxis_title="Epoch", yaxis={"title": "Mean error of a pattern", "type": "log"})


def beside_published(table: pd.DataFrame, value: str, decimals: int, across: str | None = None) -> go.Figure:
    """Bars for each source, with the published figure in grey. Python rounds, so that a headline can agree."""
    bars = [
        go.Bar(
            x=rows[across or "Source"],
            y=rows[value],
            name=source,
            marker_color=GREY if source == "Published" else colour(number - 1),
            text=[f"{each:.{decimals}f}" for each in rows[value]],
            textposition="outside",
            cliponaxis=False,
            hoverinfo="skip",
        )
        for number, (source, rows) in enumerate(table.groupby("Source", sort=False))
    ]
    return figure(bars, yaxis_title=value, showlegend=across is not None)
