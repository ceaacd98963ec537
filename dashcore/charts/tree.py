"""A decision tree that can be read: the root on the left, and a row for each answer."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go
from sklearn.tree import DecisionTreeClassifier

from dashcore.charts.samples import line
from dashcore.charts.style import GREY, class_markers, figure, text


def tree_diagram(
    model: DecisionTreeClassifier, features: Sequence[str], classes: Sequence[str], levels: int = 4
) -> go.Figure:
    tree, markers = model.tree_, class_markers(classes)
    boxes: list[dict[str, object]] = []
    edges: list[tuple[float, float]] = []
    rows = depth_reached = 0

    def place(node: int, depth: int, answer: str) -> float:
        nonlocal rows, depth_reached
        depth_reached = max(depth_reached, depth)
        is_leaf = tree.children_left[node] < 0
        if is_leaf or depth == levels:
            row, rows = float(rows), rows + 1
            shares = tree.value[node, 0]
            label = classes[int(shares.argmax())]
            verdict = f"<b>{text(label)}</b>" if is_leaf else f"mostly {text(label)} …"
            words, edge = f"{verdict}<br>{shares.max():.0%} of {tree.n_node_samples[node]}", markers[label]["color"]
        else:
            below = [
                place(tree.children_left[node], depth + 1, "yes: "),
                place(tree.children_right[node], depth + 1, "no: "),
            ]
            row = float(np.mean(below))
            edges.extend(
                [(depth + 1, below[0]), (depth, below[0]), (depth, below[1]), (depth + 1, below[1]), (np.nan, np.nan)]
            )
            words, edge = f"{text(features[tree.feature[node]])}<br>≤ {tree.threshold[node]:.3g}?", GREY
        boxes.append({"x": depth, "y": row, "text": f"<i>{answer}</i>{words}", "bordercolor": edge})
        return row

    place(0, 0, "")
    style = {
        "showarrow": False,
        "bgcolor": "#F7F8FA",
        "borderwidth": 2,
        "borderpad": 3,
        "font": {"color": "#1A1C20", "size": 12},
    }
    return figure(
        [line(np.array(edges).reshape(-1, 2), colour=GREY, width=1.5)],
        60 + 50 * rows,
        annotations=[box | style for box in boxes],
        xaxis={"visible": False, "range": [-0.5, depth_reached + 0.6]},
        yaxis={"visible": False, "range": [rows - 0.4, -0.6]},
    )
