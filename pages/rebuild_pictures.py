from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from dashcore.base.arrays import Array, Mask, digest
from dashcore.charts import curves
from dashcore.charts.pictures import detail, on_screen
from dashcore.charts.samples import page_uri
from dashcore.formats.deep_pictures import Picture
from dashcore.generated.photos import box, scratches
from dashcore.papers.pfc import two_corner_greys
from dashcore.pfc.attempts import Attempts
from dashcore.pfc.formula import NAMED_FORMS, Form
from dashcore.pfc.functions import ModellingFunction
from dashcore.pfc.mending import Dab, mended, mending_trial, painted_over, transparent_parts
from dashcore.pfc.pictures import enlarged, enlarging_trial, from_grid
from dashcore.samples.page import Page
from dashcore.ui import jobs, pfc, picker, show
from dashcore.ui.components import outlined_page

ENLARGE, MEND, GRID, CORNERS = "Enlarge", "Mend flaws", "Test: from a grid of nodes", "The paper's two corners"
PAINTED, TRANSPARENT, SCRATCHES, BOX = (
    "What I paint over",
    "Its transparent parts",
    "Simulated scratches",
    "A simulated hole",
)
OWN = "my own"
MARKED = (213, 94, 0)


def choose_form(folded: bool = True) -> tuple[ModellingFunction, Form]:
    with st.expander("The mathematics", expanded=not folded):
        about = "How γ follows from the position across and down. The named forms are (α₁ᵖ + α₂ᵖ)/2 for p = 1, 2, 3."
        name = st.selectbox("Form", [*NAMED_FORMS, OWN], key="form", persist_state="session", help=about)
        if name != OWN:
            return NAMED_FORMS[name]
        forms: list[Form] = ["mean", "product"]
        function = pfc.choose_function("pictures")
        return function, st.radio("Join the axes by their", forms, horizontal=True, key="axes", persist_state="session")


def contest_in_words(trial: Attempts) -> str:
    ours, rival, theirs, outcome = trial.contest
    result = "gets every hidden pixel exactly right" if np.isinf(ours) else f"reaches {ours:.2f} dB"
    return f"PFC {result}. {rival} does {outcome}" + (
        ", with no error." if np.isinf(theirs) else f", at {theirs:.2f} dB."
    )


def size_of(pixels: Array) -> str:
    return f"{pixels.shape[1]:,} × {pixels.shape[0]:,} pixels, {8 * pixels.itemsize} bits deep"


def show_pictures(pictures: dict[str, Array], columns: int = 2) -> None:
    grid = st.grid(columns, min_column_width=130)
    for caption, picture in pictures.items():
        grid.image(picture, caption, width="stretch", output_format="PNG")


def choose_result(attempts: Attempts, mm_per_pixel: float | None, stem: str) -> str:
    with st.container(horizontal=True):
        method = show.switch("Method", attempts.rebuilt)
        result = Picture(attempts.rebuilt[method], mm_per_pixel)
        show.download(f"Download the {stem} picture", result.encoded, f"{stem}.{result.ending}")
    return method


def show_trial(trial: Attempts, picture: Picture, what: str) -> None:
    assert trial.truth is not None
    show.verdict(contest_in_words(trial), detail=f"This is a test, {what}.")
    st.caption("The figures are PSNR, on the hidden pixels. Higher is closer, and 3 dB halves the squared error.")
    method = choose_result(trial, picture.mm_per_pixel, "rebuilt")
    views = {"What it was given": trial.given, f"Rebuilt: {method}": trial.rebuilt[method], "Original": trial.truth}
    views["Difference, four times as strong"] = trial.difference(method)
    show_pictures({caption: on_screen(each) for caption, each in views.items()})
    show.table(trial.scores, "psnr")


def enlarge(picture: Picture, identity: str) -> None:
    with controls:
        factor = st.slider("Times as large", 2, 8, 2, key="factor", persist_state="session")
        across, down = (
            st.slider(f"Look closely: {way}", 0.0, 1.0, 0.5, 0.05, "percent", key=way, persist_state="session")
            for way in ("left to right", "top to bottom")
        )
        function, _ = choose_form()
    if attempts := jobs.run(
        "picture", (identity, factor, function), lambda _: enlarged(picture.pixels, factor, function)
    ):
        show.verdict(
            f"Enlarged to {size_of(attempts.rebuilt['PFC'])}", detail="No method can add detail that is not there."
        )
        method = choose_result(attempts, picture.mm_per_pixel and picture.mm_per_pixel / factor, "enlarged")
        close = {name: detail(each, across, down, 48 * factor) for name, each in attempts.rebuilt.items()}
        show_pictures({"Your pixels": detail(picture.pixels, across, down, 48)} | close, 4)
        st.image(on_screen(attempts.rebuilt[method]), f"The whole picture, by {method}", width="stretch")
        if min(picture.pixels.shape[:2]) >= 2 * factor:
            trial = jobs.run(
                "shrunk", (identity, factor, function), lambda _: enlarging_trial(picture.pixels, factor, function)
            )
            st.caption(f"As a test, it was shrunk and enlarged again. {contest_in_words(trial)}" if trial else "")


def paint(picture: Picture, identity: str, brush: int) -> Mask:
    dabs: list[Dab] = st.session_state.setdefault(f"dabs {identity}", [])
    size = picture.pixels.shape[0], picture.pixels.shape[1]
    flaws, small = painted_over(dabs, size), np.atleast_3d(on_screen(picture.pixels, 1300))
    shown = np.repeat(small, 3, axis=2) if small.shape[2] == 1 else small.copy()
    shown[on_screen(flaws[..., None] * np.uint8(255), 1300) > 0] = (*MARKED, 255)[: shown.shape[2]]
    st.markdown("Paint over each flaw:")
    if (
        gesture := outlined_page("painting", page_uri(Page.of_pixels(shown)), size, [], "", brush=brush)
    ) and gesture.drag:
        dabs.append(Dab(np.reshape(gesture.drag, (-1, 2)) * size[::-1] - 0.5, brush))
        st.rerun()
    with st.container(horizontal=True):
        st.button("Undo", disabled=not dabs, on_click=dabs.__delitem__, args=(-1,))
        st.button("Clear", disabled=not dabs, on_click=dabs.clear)
    return flaws


def simulate(kind: str, size: tuple[int, ...]) -> Mask:
    if kind == SCRATCHES:
        return scratches(size, st.slider("Width of a scratch", 1, 15, 4, key="scratch", persist_state="session"))
    across, down = (
        st.slider(label, 0.0, 1.0, (0.45, 0.55), 0.01, "percent", key=label, persist_state="session")
        for label in ("Left to right", "Top to bottom")
    )
    return box(size, across, down)


def mend(picture: Picture, identity: str, is_built_in: bool) -> None:
    pixels, holes = picture.pixels, transparent_parts(picture.pixels)
    with controls:
        kinds = [PAINTED, *[TRANSPARENT] * bool(holes.any()), SCRATCHES, BOX]
        kind = st.radio("Fill in", kinds, int(is_built_in), key=f"flaws {kinds} {is_built_in}", persist_state="session")
        flaws = simulate(kind, pixels.shape) if kind in (SCRATCHES, BOX) else holes
        usual = max(2, max(pixels.shape) // 80)
        brush = (
            st.slider("Brush, in pixels", 1, 8 * usual, usual, key=f"brush {usual}", persist_state="session")
            if kind == PAINTED
            else 0
        )
        function, _ = choose_form()
    flaws = paint(picture, identity, brush) if kind == PAINTED else flaws
    if not flaws.any():
        return
    work = partial(mending_trial if kind in (SCRATCHES, BOX) else mended, pixels, flaws, function)
    if (attempts := jobs.run("picture", (identity, kind, digest(flaws), function), lambda _: work())) is None:
        return
    if attempts.truth is not None:
        show_trial(attempts, picture, "on simulated damage")
        return
    # Below the picture that is painted on, which must not move under the brush.
    show.verdict(
        f"Mended {show.counted(int(flaws.sum()), 'pixel')}", detail=f"The rest is untouched: {size_of(pixels)}."
    )
    st.image(on_screen(attempts.rebuilt[choose_result(attempts, picture.mm_per_pixel, "mended")]), width="stretch")


def thin_out(picture: Picture, identity: str) -> None:
    with controls:
        step = st.slider("Pixels from node to node", 2, 16, 4, key="grid step", persist_state="session")
        function, form = choose_form()
    request = identity, step, function, form
    if trial := jobs.run("picture", request, lambda _: from_grid(picture.pixels, step, function, form)):
        show_trial(trial, picture, f"in which one pixel in {step**2} is kept")


def rebuild(task: str) -> None:
    with controls:
        picked = picker.pick_picture()
    with results, show.problems():
        if picked is None:
            st.info("Give it a picture, and the result appears here.")
            return
        picture, is_built_in = picked
        identity = digest(picture.pixels)
        if task == MEND:
            mend(picture, identity, is_built_in)
        else:
            (enlarge if task == ENLARGE else thin_out)(picture, identity)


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
    "The formula behind Reconstruct, PFC, also enlarges a picture, and mends its flaws.",
)
chosen = show.switch("Task", [ENLARGE, MEND, GRID, CORNERS], "picture task")
controls, results = show.workbench()
if chosen == CORNERS:
    two_corners()
else:
    rebuild(chosen)
