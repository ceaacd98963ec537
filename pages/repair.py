from typing import Literal

import streamlit as st

from dashcore.charts import curves
from dashcore.formats.repaired_table import repaired_table
from dashcore.formats.source import File
from dashcore.pfc.repair import doubtful_lifts, repair, repair_trial, without_doubtful_lifts
from dashcore.reading.sources import require_ink
from dashcore.samples.ink import Ink
from dashcore.ui import pfc, picker, show, sources

FILL, RAISE = "Fill its gaps", "Fill its gaps, and raise its rate"
GAPS, SPARSE = "Test it: simulate gaps", "Test it: keep only a few points"


def show_trial(ink: Ink, damage: Literal["gaps", "sparse"], length: int) -> None:
    trial = repair_trial(ink, damage, length)
    ours, rival, theirs, outcome = trial.contest
    show.verdict(
        f"PFC fills in {len(ink) - len(trial.kept):,} hidden points {ours:.2f}% off. "
        f"{rival} does {outcome}, at {theirs:.2f}%.",
        detail="This is a test: the points were hidden on purpose.",
    )
    rebuilt = Ink(trial.rebuilt["PFC"][:, 0], trial.rebuilt["PFC"][:, 1], ink.stroke)
    show.chart(curves.filled_in(rebuilt, ink.points[trial.kept], ink), "trial", "The filled-in ink over the original")
    show.chart(curves.method_bars(trial.errors, "RMS error %"), "methods", "Each method's error")
    st.caption("Measured on the hidden points alone, which no method saw, as a share of the diagonal.")
    show.download_table("Download these figures", lambda: trial.errors, "repair-errors")


def show_repair(ink: Ink, file: File | None, rate: float | None) -> None:
    repaired, added = repair(ink, rate)
    if added.any():
        show.verdict(f"Added {show.counted(int(added.sum()), 'point')} to the {len(ink):,} recorded")
    elif rate:
        show.verdict("This recording has that rate already, and no gaps", "yes", "Nothing was added.")
    else:
        show.verdict("This recording is complete: it has no gaps", "yes", "Nothing was added.")
    st.caption("A gap is a row without a position, or a step that is both late and long. Pauses and lifts are none.")
    show.chart(curves.repaired(repaired, added), "repaired", "The ink, with the added points marked")
    with st.container(horizontal=True):
        show.download_table("Download the table", lambda: repaired_table(file, ink, repaired, added), "repaired")
        pfc.ink_downloads(repaired, "repaired", ("svg", "png"))
    st.caption("The table keeps your rows, units and columns. A last column, “added”, marks the new rows.")


def settle_lifts(ink: Ink) -> Ink:
    if not (count := int(doubtful_lifts(ink).sum())):
        return ink
    st.caption(f"In {show.counted(count, 'place')}, rows without a position were read as a lift of the pen.")
    are_gaps = st.toggle("Those are gaps too", key=f"bridge {ink.digest}", persist_state="session")
    return without_doubtful_lifts(ink) if are_gaps else ink


show.heading(
    "Repair", "Fill in a pen recording that has gaps, or only a few points, with a published formula called PFC."
)
controls, results = show.workbench()
with controls:
    part = picker.choose_part(picker.pick_batch(default="Signature of writer A", pen_only=True))
    is_built_in = sources.state().way_on_show == sources.BUILT_IN
    tasks = [FILL, RAISE, GAPS, SPARSE]
    task = st.radio("What to do", tasks, 2 * is_built_in, key=f"repairing {is_built_in}", persist_state="session")
with results, show.problems():
    if part is None or not part.samples:
        st.info("Give it a pen recording, and the result appears here.")
    elif task in (GAPS, SPARSE):
        label = "Keep one point in" if task == SPARSE else "Points in a gap"
        length = controls.slider(label, 2, 15, 5, key=label, persist_state="session")
        show_trial(require_ink(part.samples[0]), "sparse" if task == SPARSE else "gaps", length)
    else:
        with controls:
            rate = (
                st.slider("Points a second", 50, 500, 100, 10, key="rate", persist_state="session")
                if task == RAISE
                else None
            )
            recording = settle_lifts(require_ink(part.samples[0]))
        show_repair(recording, part.file, rate)
