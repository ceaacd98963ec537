import numpy as np
import pandas as pd
import streamlit as st

from dashcore.base.arrays import Floats
from dashcore.charts import curves
from dashcore.papers.pfc import EXAMPLES, Example, sweep
from dashcore.pfc.combinations import COMBINATIONS
from dashcore.ui import pfc, show

STARTS = (("power", 1.0), ("sin", 1.0), ("exponential", 1.0))


def edit_nodes(title: str) -> pd.DataFrame:
    """The editor forgets its edits whenever it leaves the screen, so it then starts from how they were left."""
    kept, key = st.session_state.setdefault("playground nodes", {}), f"nodes {title}"
    start, edited = kept.get(title, [pd.DataFrame(EXAMPLES[title].nodes, columns=["x", "y"])] * 2)
    start = start if key in st.session_state else edited.reset_index(drop=True)
    kept[title] = start, st.data_editor(start, num_rows="dynamic", hide_index=True, key=key)
    return kept[title][1]


@st.fragment
def show_curve(number: int, example: Example, nodes: Floats, reach: float) -> None:
    family, s = STARTS[number]
    chart = st.container()
    function = pfc.choose_function(f"curve {number}", family, s)
    about = (
        "h bends each piece of the curve by an amount worked out from the nodes. MHR is the matrix method behind it."
    )
    combination = st.selectbox(
        "h",
        COMBINATIONS,
        format_func=lambda key: COMBINATIONS[key].title,
        key=f"h {number}",
        persist_state="session",
        help=about,
    )
    show.chart(curves.modelling_function(function), f"F {number}", "The modelling function")
    with chart, show.problems():
        drawn = sweep(nodes, function, combination, reach, example.truth)
        st.markdown(
            f"**Curve {number + 1}**"
            + ("" if drawn.largest_error is None else f": at most {drawn.largest_error:.3g} off")
        )
        show.chart(
            curves.through_nodes(drawn.nodes, drawn.x, drawn.y, drawn.truth),
            f"curve {number}",
            "The curve through the nodes",
        )
        if drawn.cut_short:
            st.caption("This γ is not defined that far beyond the nodes, so the curve stops where it ends.")
        show.download_table(
            "Download this curve", lambda: pd.DataFrame({"x": drawn.x, "y": drawn.y}), f"curve-{number + 1}"
        )


show.heading(
    "Playground",
    "The formula behind Reconstruct, PFC, draws a curve through points. γ sets its pace, and h bends it.",
)
controls, results = show.workbench((1, 3))
with controls:
    title = st.selectbox("Example", EXAMPLES, key="example", persist_state="session")
    table = edit_nodes(title)
    beyond = st.slider(
        "Extrapolate",
        0.0,
        1.0,
        0.0,
        0.05,
        key="beyond",
        persist_state="session",
        help="How far to carry on past the ends, in lengths of the end pieces.",
    )
    st.latex(r"\begin{aligned} y = {} & \gamma\,y_i + (1-\gamma)\,y_{i+1} \\ & + \gamma(1-\gamma)\,h \end{aligned}")
    st.caption("Our copy of the paper lost its formulas. These are our reading of them.")
with results:
    grid = st.grid(3, min_column_width=230)
    for place in range(len(STARTS)):
        with grid.container():
            show_curve(place, EXAMPLES[title], np.asarray(table.dropna(), float), beyond)
