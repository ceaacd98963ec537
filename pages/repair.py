from typing import Literal

import streamlit as st

from dashcore.charts import curves
from dashcore.pfc.repair import repair, repair_trial
from dashcore.reading.sources import require_ink
from dashcore.samples.ink import Ink
from dashcore.ui import pfc, picker, show

SPARSE, GAPS, AS_IT_IS = "Test it: keep only a few points", "Test it: cut gaps", "Repair the recording as it is"


def show_trial(ink: Ink, damage: Literal["gaps", "sparse"], length: int) -> None:
    trial = repair_trial(ink, damage, length)
    ours, rival, theirs, outcome = trial.contest
    show.verdict(
        f"PFC fills in {len(ink) - len(trial.kept):,} hidden points {ours:.2f}% off. "
        f"{rival} does {outcome}, at {theirs:.2f}%."
    )
    rebuilt = Ink(trial.rebuilt["PFC"][:, 0], trial.rebuilt["PFC"][:, 1], ink.stroke)
    show.chart(curves.filled_in(rebuilt, ink.points[trial.kept], ink), "trial", "The filled-in ink over the original")
    show.chart(curves.method_bars(trial.errors, "RMS error %"), "methods", "Each method's error")
    st.caption("Measured on the hidden points alone, which no method saw, as a share of the diagonal.")
    show.download_table("Download these figures", lambda: trial.errors, "repair-errors")


def show_repair(ink: Ink) -> None:
    repaired, added = repair(ink)
    show.verdict(
        f"Added {show.counted(int(added.sum()), 'point')} to the {len(ink):,} recorded"
        if added.any()
        else "This recording has no gaps to fill"
    )
    st.caption("Gaps are found by the clock or, without one, by long steps. Pen lifts are left as they are.")
    show.chart(curves.filled_in(repaired, ink.points), "repaired", "The repaired ink")
    with st.container(horizontal=True):
        pfc.ink_downloads(repaired, "repaired")


show.heading(
    "Repair", "Fill in a pen recording that has gaps, or only a few points, with a published formula called PFC."
)
controls, results = show.workbench()
with controls:
    sample = picker.pick_sample(default="Signature of writer A", pen_only=True)
    task = st.radio("What to do", [SPARSE, GAPS, AS_IT_IS])
    length = (
        0 if task == AS_IT_IS else st.slider("Keep one point in" if task == SPARSE else "Points in a gap", 2, 15, 5)
    )
with results, show.problems():
    if sample is None:
        st.info("Give it a pen recording, and the result appears here.")
    elif task == AS_IT_IS:
        show_repair(require_ink(sample))
    else:
        show_trial(require_ink(sample), "sparse" if task == SPARSE else "gaps", length)
