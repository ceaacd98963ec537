"""Charts of who wrote what."""

from collections.abc import Mapping, Sequence

import numpy as np
import plotly.graph_objects as go
from scipy.special import ndtri

from dashcore.base.arrays import Floats
from dashcore.charts.samples import dots, line, spokes
from dashcore.charts.style import BLUE, FAINT, GREY, ORANGE, RED, canvas, colour, figure, text
from dashcore.writers.evaluation import FORGED, GENUINE, OTHER, Evaluation
from dashcore.writers.verdict import ACCEPT, DOUBT, Match, Overlay, Reason, Yardstick

_SHADES = {"match": BLUE, "doubtful": ORANGE, "no match": GREY}
_FULL_HEIGHT: dict[str, object] = {"yref": "paper", "y0": 0, "y1": 1}


def _against_the_limit(
    names: Sequence[str], scores: Sequence[float], shades: Sequence[str], title: str, *bands: dict[str, object]
) -> go.Figure:
    bars = go.Bar(
        x=scores,
        y=list(range(len(names))),
        orientation="h",
        marker_color=shades,
        texttemplate="%{x:.2f}",
        insidetextanchor="start",
        hoverinfo="skip",
    )
    y_axis = {
        "tickvals": list(range(len(names))),
        "ticktext": [text(name[:40]) for name in names],
        "autorange": "reversed",
    }
    x_axis = {"title": title, "range": [0, max(1.3, *scores) * 1.03]}
    label = {"x": ACCEPT, "y": 1, "yref": "paper", "yanchor": "bottom", "text": "limit", "showarrow": False}
    marks = [*bands, _limit_at(ACCEPT)]
    return figure([bars], 95 + 30 * len(names), xaxis=x_axis, yaxis=y_axis, shapes=marks, annotations=[label])


def _limit_at(score: float) -> dict[str, object]:
    return _FULL_HEIGHT | {"type": "line", "x0": score, "x1": score, "line": {"color": RED, "dash": "dash"}}


def ranking(matches: Sequence[Match]) -> go.Figure:
    names, scores = [match.writer for match in matches], [match.score for match in matches]
    shades = [_SHADES[match.verdict] for match in matches]
    doubt = _FULL_HEIGHT | {"x0": ACCEPT, "x1": DOUBT, "fillcolor": ORANGE, "opacity": 0.15, "line_width": 0}
    return _against_the_limit(names, scores, shades, "Distance: shorter is closer", doubt)


def reasons(found: Sequence[Reason]) -> go.Figure:
    changes = [100 * (reason.effect - 1) for reason in found]
    bars = go.Bar(
        x=changes,
        y=[reason.title for reason in found],
        orientation="h",
        marker_color=[ORANGE if change > 0 else BLUE for change in changes],
        texttemplate="%{x:+.1f}%",
        textposition="outside",
        hoverinfo="skip",
    )
    reach = 1.3 * max(5, *map(abs, changes))
    x_axis = {
        "title": "← for the writer · effect on the score · against →",
        "range": [-reach, reach],
        "showticklabels": False,
    }
    return figure([bars], 80 + 28 * len(found), xaxis=x_axis, yaxis={"autorange": "reversed"})


def standing(score: float, yardstick: Yardstick) -> go.Figure:
    """Where a score falls among those of genuine samples and of impostors."""
    end = max(1.8, 1.05 * score)
    bins = {"start": 0.3, "end": end, "size": 0.04}
    bars = [
        go.Histogram(x=scores, name=name, marker_color=shade, opacity=0.65, xbins=bins, hoverinfo="skip")
        for name, scores, shade in (
            ("Genuine", yardstick.genuine, BLUE),
            (yardstick.impostors.capitalize(), yardstick.forged, ORANGE),
        )
    ]
    here = {"x": score, "y": 0, "ax": 0, "ay": -95, "text": f"<b>This one: {score:.2f}</b>", "arrowwidth": 2}
    x_axis = {"title": "Score: up to the dashed line is accepted", "range": [min(0.45, 0.9 * score), end]}
    layout = {"barmode": "overlay", "shapes": [_limit_at(ACCEPT)], "annotations": [here]}
    return figure(bars, 210, xaxis=x_axis, yaxis={"visible": False}, **layout)


def alignment(overlay: Overlay) -> go.Figure:
    """The questioned sample over the reference, at one size, with the points that differ most marked."""
    questioned, reference, differences, drawn, *_ = overlay
    (ours, our_ink), (theirs, their_ink) = (
        [(each - points.mean(axis=0)) / (points.std(axis=0).sum() + 1e-300) for each in (points, ink)]
        for points, ink in zip((questioned, reference), drawn, strict=True)
    )
    step = max(1, len(ours) // 60)
    marker = {"color": ORANGE, "size": 9, "opacity": 0.75}
    differing = ours[differences > 1.5]
    traces = [
        spokes(ours[::step], theirs[::step], colour=FAINT),
        _ink(their_ink, "Reference", GREY),
        _ink(our_ink, "Questioned", BLUE),
        go.Scatter(
            x=differing[:, 0], y=differing[:, 1], mode="markers", marker=marker, name="Differs most", hoverinfo="skip"
        ),
    ]
    return canvas(traces, 300)


def along_the_signature(title: str, questioned: Floats, reference: Floats) -> go.Figure:
    along = np.linspace(0, 100, len(questioned))
    sides = (("Reference", reference, GREY), ("Questioned", questioned, BLUE))
    traces = [line(np.column_stack([along, values]), name, shade, 2) for name, values, shade in sides]
    return figure(traces, 190, xaxis_title="Along the signature, %", yaxis_title=title)


def _ink(points: Floats, name: str, shade: str) -> go.Scatter:
    return line(points, name, shade, 2) if np.isnan(points).any() else dots(points, name, shade, 3)


def rank_curves(evaluations: Mapping[str, Evaluation]) -> go.Figure:
    traces = [
        go.Scatter(x0=1, dx=1, y=each.rank_curve, name=name, line_color=colour(n))
        for n, (name, each) in enumerate(evaluations.items())
    ]
    return figure(
        traces,
        xaxis={"title": "Among the first … candidates", "dtick": 1},
        yaxis_title="Right writer found, %",
        showlegend=True,
    )


def det_curves(evaluations: Mapping[str, Evaluation], marked: tuple[float, float]) -> go.Figure:
    """On normal deviate axes, as is usual. Rates of 0 lie on the edge."""

    def deviates(percent: Floats) -> Floats:
        return ndtri(np.clip(percent, 0.1, 90) / 100)

    traces = [
        line(deviates(np.column_stack(each.det_curve[::-1])), name, colour(n))
        for n, (name, each) in enumerate(evaluations.items())
    ]
    ticks = np.array([0.1, 1, 5, 20, 50, 80])
    axis = {
        "tickvals": deviates(ticks),
        "ticktext": ["≤0.1", *(f"{tick:g}" for tick in ticks[1:])],
        "range": [-3.2, 1.4],
        "zeroline": False,
    }
    here = dots(deviates(np.array([marked[::-1]])), "Your threshold", RED, 11)
    return figure(
        [*traces, here], xaxis=axis | {"title": "Impostors accepted, %"}, yaxis=axis | {"title": "Genuine refused, %"}
    )


def score_distributions(evaluation: Evaluation, threshold: float) -> go.Figure:
    bins = {"size": float(np.ptp(evaluation.trials["Score"])) / 50 or 0.05}
    bars = [
        go.Histogram(x=scores, name=truth, marker_color=shade, opacity=0.65, histnorm="percent", xbins=bins)
        for truth, shade in ((GENUINE, BLUE), (FORGED, ORANGE), (OTHER, GREY))
        if len(scores := evaluation.scores(truth))
    ]
    return figure(bars, barmode="overlay", xaxis_title="Score", yaxis_title="Samples, %", shapes=[_limit_at(threshold)])
