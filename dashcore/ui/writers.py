"""What the pages about writers share."""

from collections.abc import Callable, Sequence
from pathlib import Path

import streamlit as st

from dashcore.base.places import gallery_path
from dashcore.charts import writers as charts
from dashcore.generated.catalogue import reference_signatures
from dashcore.samples.shape import Sample
from dashcore.ui import jobs, picker, show, sources, visits, workspace
from dashcore.writers.gallery import Gallery, match_table
from dashcore.writers.matcher import METHODS, Method
from dashcore.writers.overlay import aligned
from dashcore.writers.scoring import Match

Question = Callable[[Method], list[Match]]

OWN, GENERATED = "Your gallery", "Generated writers"
LIMITS_OF_THE_METHOD = (
    "**This is not forensic proof.** With five pen references from the public SVC2004 set, the default method accepted "
    "2–3 % of skilled forgeries and no stranger, and refused 9 % of genuine signatures made on a later day (21 % "
    "without pressure). With ten scans from CEDAR it accepted 2 % of forgeries and refused 9 % of genuine ones. "
    "It was tuned on those sets, so expect somewhat more errors on yours; Evaluate measures them. "
    "The paper's method errs far more."
)


def own_gallery() -> Gallery:
    return workspace.opened(Gallery, gallery_path(workspace.folder()))


def generated_gallery() -> Gallery:
    return workspace.opened(_generate, visits.current().folder / "generated.db")


def _generate(path: Path) -> Gallery:
    gallery = Gallery(path)
    for writer, signatures in reference_signatures().items():
        gallery.enrol(writer, signatures)
    return gallery


def choose_gallery() -> Gallery | None:
    has_own = bool(own_gallery().writers())
    key = f"gallery {has_own}"  # Once there is a gallery of the visitor's own, that is the default.
    if wanted := st.session_state.pop("gallery to open", None):
        st.session_state[key] = wanted
    choice = st.radio("Among", [OWN, GENERATED], 0 if has_own else 1, horizontal=True, key=key, persist_state="session")
    if choice == GENERATED:
        return generated_gallery()
    if not has_own:
        st.info("Your gallery is empty. Enrol some writers on the Gallery page.")
    return own_gallery() if has_own else None


def choose_method() -> Method:
    about = "Elastic alignment lets the rhythm vary, and is far more accurate. The paper compares point by point."
    return st.radio(
        "Method", METHODS, format_func=METHODS.__getitem__, key="method", persist_state="session", help=about
    )


def pick_questioned() -> list[Sample]:
    """One sample, or several that the visitor says are of one hand."""
    batch = picker.pick_batch(default="Signature of writer A")
    picked = sources.state()
    if picked.way == sources.DRAW:
        kept: list[Sample] = st.session_state.setdefault("kept drawings", [])
        with st.container(horizontal=True):
            if st.button(
                "Keep it, and write another", disabled=not batch.samples, help="Several letters say more than one."
            ):
                kept += batch.samples
                picked.empty()
                st.rerun()
            if kept and st.button(f"Forget the {len(kept)} kept", on_click=kept.clear):
                st.rerun()
        return [*kept, *batch.samples]
    if len(batch.samples) > 1 and st.toggle(f"All {len(batch.samples):,} are by one person: pool them"):
        return [picker.corrected(sample) for sample in batch.samples]
    sample = picker.choose_one(batch)
    return [] if sample is None else [sample]


def ask(
    about: str, gallery: Gallery, questioned: Sequence[Sample], method: Method, question: Question
) -> list[Match] | None:
    request = (about, gallery.store.revision, tuple(questioned), method)
    return jobs.run(f"writers {method}", request, lambda _: question(method))


def explain(questioned: Sequence[Sample], matches: Sequence[Match], method: Method) -> None:
    best = matches[0]
    if best.note:
        st.caption(best.note)
    show.chart(charts.ranking(matches), "ranking", "Each candidate's distance against the limit")
    if best.reference is not None:
        st.markdown(f"**Laid over the nearest sample of {show.plain(best.writer)}**")
        show.chart(
            charts.alignment(*aligned(questioned[0], best.reference, method)), "alignment", "The two samples, aligned"
        )
    if best.evidence:
        worst = max(best.evidence, key=best.evidence.__getitem__)
        st.markdown(
            f"**What differs most: {worst.lower()}**"
            if best.evidence[worst] > 1
            else "**Nothing differs more than is usual**"
        )
        show.chart(charts.evidence(best.evidence), "evidence", "How much each aspect differs")
    table = match_table(", ".join(sample.name for sample in questioned), matches)
    show.download_table("Download the result", lambda: table, "writers")
    st.caption(LIMITS_OF_THE_METHOD)


def second_opinion(
    about: str, gallery: Gallery, questioned: Sequence[Sample], method: Method, question: Question
) -> None:
    other = next(key for key in METHODS if key != method)
    if st.toggle(f"Compare with: {METHODS[other]}") and (matches := ask(about, gallery, questioned, other, question)):
        st.markdown(
            f"{METHODS[other]}: nearest is {show.plain(matches[0].writer)}, and the verdict is “{matches[0].verdict}”."
        )
        show.chart(charts.ranking(matches), "other ranking", "The other method's distances")
