from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from dashcore.base.arrays import Array, Mask, digest
from dashcore.base.work import map_parallel
from dashcore.charts import curves
from dashcore.formats.export import png
from dashcore.generated.photos import box, scratches
from dashcore.papers.pfc import two_corner_greys
from dashcore.pfc.formula import NAMED_FORMS, Form
from dashcore.pfc.functions import ModellingFunction
from dashcore.pfc.pictures import Attempts, fill_damage, from_grid, split_transparency, to_grey
from dashcore.ui import jobs, pfc, picker, show

GRID, DAMAGE, CORNERS = "From a grid of nodes", "Fill in damage", "The paper's two corners"
OWN = "my own"


def choose_form(folded: bool) -> tuple[ModellingFunction, Form]:
    with st.expander("The mathematics", expanded=not folded):
        about = "How γ follows from the position across and down. The named forms are (α₁ᵖ + α₂ᵖ)/2 for p = 1, 2, 3."
        name = st.selectbox("Form", [*NAMED_FORMS, OWN], help=about)
        if name != OWN:
            return NAMED_FORMS[name]
        forms: list[Form] = ["mean", "product"]
        return pfc.choose_function("pictures"), st.radio("Join the two axes by their", forms, horizontal=True)


def choose_damage(picture: Array, has_holes: bool) -> Mask:
    kind = st.radio(
        "Damage", [*(["Its transparent parts"] if has_holes else []), "Scratches", "A box"], horizontal=True
    )
    if kind == "Scratches":
        return scratches(picture.shape, st.slider("Width of a scratch", 1, 15, 4))
    if kind == "A box":
        across, down = (
            st.slider(label, 0.0, 1.0, (0.45, 0.55), 0.01, "percent") for label in ("Left to right", "Top to bottom")
        )
        return box(picture.shape, across, down)
    st.caption("To repair a real picture, erase its flaws in any paint program, and save it as PNG.")
    return np.zeros(picture.shape[:2], bool)


def show_attempts(attempts: Attempts) -> None:
    if attempts.measured.any():
        ours, rival, theirs, outcome = attempts.contest
        show.verdict(f"PFC reaches {ours:.2f} dB. {rival} does {outcome}, at {theirs:.2f} dB.")
        st.caption(
            "PSNR, on the pixels that were hidden. Higher is closer to the original, and 3 dB halves the squared error."
        )
    else:
        show.verdict("The transparent parts are filled in")
    method = show.switch("Method", attempts.rebuilt)
    views = {
        "What it was given": attempts.given,
        f"Rebuilt: {method}": attempts.rebuilt[method],
        "Original": attempts.original,
        "Difference, four times as strong": attempts.difference(method),
    }
    grid = st.grid(2, min_column_width=160)
    for caption, picture in zip(views, map_parallel(png, list(views.values()), shared=True), strict=True):
        grid.image(picture, caption, width="stretch", output_format="PNG")
    show.download("Download the rebuilt picture", partial(png, attempts.rebuilt[method]), "rebuilt.png")
    if attempts.measured.any():
        show.table(attempts.scores, "psnr")


def rebuild(task: str) -> None:
    with controls:
        if (given := picker.pick_picture()) is None:
            results.info("Give it a picture, and the result appears here.")
            return
        picture, lost = split_transparency(given)
        if st.toggle("In grey"):
            picture = to_grey(picture)
        if task == GRID:
            step = st.slider("Pixels from node to node", 2, 16, 4)
            st.caption(f"That keeps one pixel in {step**2}.")
            function, form = choose_form(folded=True)
            request, work = f"{step} {form}", partial(from_grid, picture, step, function, form)
        else:
            damaged = choose_damage(picture, bool(lost.any()))
            function, _ = choose_form(folded=True)
            request, work = digest(damaged, lost), partial(fill_damage, picture, damaged, function, lost)
    with results, show.problems():
        if attempts := jobs.run("picture", (digest(picture), function, request), lambda _: work()):
            show_attempts(attempts)


def two_corners() -> None:
    with controls:
        first, last = st.slider("Top left grey", 0, 15, 2), st.slider("Bottom right grey", 0, 15, 10)
        function, form = choose_form(folded=False)
    with results:
        greys = two_corner_greys(function, form, first, last)
        show.verdict(f"From the corners {first} and {last} alone, the middle pixel becomes {greys[4, 4]:.2f}")
        show.chart(curves.numbered_greys(greys), "greys", "The grey of each pixel between the two corners")
        show.download_table("Download these numbers", lambda: pd.DataFrame(greys), "two-corners")


show.heading(
    "Rebuild pictures",
    "The formula behind Reconstruct, PFC, also rebuilds a picture from a few pixels, or fills in damage.",
)
chosen = show.switch("Task", [GRID, DAMAGE, CORNERS])
controls, results = show.workbench()
if chosen == CORNERS:
    two_corners()
else:
    rebuild(chosen)
