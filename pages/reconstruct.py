from functools import partial

import streamlit as st

from dashcore.charts import curves
from dashcore.formats.curve_file import encode_curve
from dashcore.formats.export import INK_EXPORTS
from dashcore.pfc.baselines import HOW_COMPARED, around_size
from dashcore.pfc.curve import Curve, RebuiltInk
from dashcore.pfc.fitting import POSITION, as_ink, default_nodes, point_errors, reconstruct, rms_error, signals
from dashcore.samples.ink import Ink
from dashcore.samples.shape import Shape
from dashcore.ui import jobs, pfc, picker, show

VIEWS = ("Overlay", "Replay", "Channels", "Errors", "Against others")
AS_SAVED, BY_COUNT, BY_ERROR = "As saved", "Number of nodes", "Error allowed"
ERRORS = (0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 1, 2, 3, 5)


def choose_size(ink: Ink) -> tuple[int | None, float | None]:
    ways = [*[AS_SAVED] * isinstance(ink, RebuiltInk), BY_COUNT, BY_ERROR]
    way = st.radio("Choose by", ways, horizontal=True, key=f"size by {len(ways)}", persist_state="session")
    if way == AS_SAVED:
        return None, None
    if way == BY_COUNT:
        usual = max(2, default_nodes(ink))
        most = max(3, len(ink) // 2, usual)
        return st.slider("Nodes", 2, most, usual, key=f"nodes {ink.digest}", persist_state="session"), None
    allowed = st.select_slider("Error allowed, % of the size", ERRORS, 0.3, key="error", persist_state="session")
    return None, allowed / 100


def choose_guide(ink: Ink) -> tuple[str, ...]:
    if not (others := [name for name in signals(ink) if name not in (*POSITION, "t")]):
        return POSITION
    about = "Nodes go where the ink's position needs them. They can be placed to suit other channels too."
    label, key = "Also place nodes for", f"guide {others}"
    return *POSITION, *st.pills(
        label, others, selection_mode="multi", wrap=True, key=key, persist_state="session", help=about
    )


def say_result(ink: Ink, curve: Curve) -> None:
    kept, size = f"{len(curve.nodes):,} of {len(ink):,} points", len(encode_curve(curve))
    if isinstance(ink, RebuiltInk) and ink.curve is curve:
        show.verdict(f"A saved model, with {kept}", detail="It is shown exactly as it was saved.")
        return
    table = len(INK_EXPORTS["csv"](ink))
    saving = f"{1 - size / table:.0%} less" if size < table else "no less"
    show.verdict(
        f"Rebuilt from {kept}, {rms_error(ink, curve.ink.points):.2%} off",
        detail=f"Its file takes {size:,} bytes, which is {saving} than the {table:,} of all the points as CSV.",
    )
    st.caption(
        "“Off” is the root mean square distance between each point and its rebuilt twin, as a share of the diagonal. "
        f"The worst point is {point_errors(ink, curve.ink.points).max():.2%} off. The model holds "
        f"{curve.stored_numbers:,} numbers; the recording, {len(ink) * len(ink.channels):,}."
    )


def show_baselines(ink: Ink, curve: Curve) -> None:
    nodes = len(curve.nodes)
    if (found := jobs.run("baselines", (ink.digest, nodes), partial(around_size, ink, nodes))) is None:
        return
    table, *contests = found
    for equal, (ours, rival, theirs, outcome) in zip(("nodes", "stored numbers"), contests, strict=True):
        st.markdown(
            f"With as many {equal}, PFC is {ours:.2f}% off. **{rival}**, the best other, does **{outcome}**, "
            f"at {theirs:.2f}%."
        )
    show.chart(curves.error_against_size(table), "sizes", "Error against size for PFC and the baselines")
    st.caption(HOW_COMPARED)
    show.download_table("Download these figures", lambda: table, "error-against-size")


def show_curve(ink: Ink, curve: Curve) -> None:
    say_result(ink, curve)
    view = show.switch("View", VIEWS, "curve view")
    if view == "Overlay":
        show.chart(curves.overlay(ink, curve), "overlay", "The rebuilt ink and its nodes over the original")
    elif view == "Replay":
        show.chart(curves.replay(ink, curve.ink), "replay", "The pen's movement, replayed")
    elif view == "Channels":
        show.chart(curves.channels(ink, curve), "channels", "Each channel against time")
    elif view == "Errors":
        show.chart(curves.error_map(ink, curve.ink), "errors", "Where the error lies")
    else:
        show_baselines(ink, curve)
    with st.container(horizontal=True):
        show.download("Model", lambda: encode_curve(curve), "model.pfc.json")
        pfc.ink_downloads(curve.ink, "rebuilt")


show.heading(
    "Reconstruct",
    "Keep a few points of a signature or an outline, and a published formula, called PFC, rebuilds the rest.",
)
controls, results = show.workbench()
with controls:
    sample = picker.pick_sample(default="Signature of writer A")
    if isinstance(sample, Shape):
        st.caption("This is a picture. Lines are traced as strokes, in no known order, and solids by their edges.")
with results, show.problems():
    if sample is None:
        st.info("Give it a signature, a shape or a saved model, and the result appears here.")
    else:
        ink = as_ink(sample)
        with controls:
            size = choose_size(ink)
            settings = (*size, POSITION if size == (None, None) else choose_guide(ink))
        if fitted := jobs.run("curve", (ink, settings), lambda _: reconstruct(ink, *settings)):
            show_curve(ink, fitted)
