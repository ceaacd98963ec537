"""What Identify and Verify share: one sample or a pile goes in, and each one's verdict comes out."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dashcore.base.progress import Progress
from dashcore.charts import writers as charts
from dashcore.charts.samples import wide_thumbnail_uri
from dashcore.generated.catalogue import writing_samples
from dashcore.reading.batch import Batch
from dashcore.reports.verdicts import verdicts_report
from dashcore.samples.shape import Sample
from dashcore.ui import evidence, galleries, jobs, picker, review, show, sources, visits
from dashcore.ui.kinds import choose_kind
from dashcore.writers.gallery import Gallery
from dashcore.writers.kinds import KINDS, finder_for
from dashcore.writers.matchers import APPROACHES, Approach
from dashcore.writers.pile import (
    Check,
    Inquiry,
    check_pile,
    check_pooled,
    claims_by_name,
    pile_summary,
    pile_table,
    writer_columns,
)
from dashcore.writers.verdict import Match, Writing

_CANDIDATES = 5


class _Request(NamedTuple):
    gallery: Gallery
    batch: Batch
    claimed: str | None
    """Empty for no claim, and None for those that names or a table make."""
    pooled: Sequence[Sample]
    kind: Writing | None

    def checks(self, method: Approach, progress: Progress) -> list[Check]:
        inquiry = Inquiry(self.gallery, _CANDIDATES, method, self.kind)
        if self.pooled:
            return [check_pooled(inquiry, self.pooled, self.claimed or "")]
        told = claims_by_name(self.batch, self.gallery.writers()) if self.claimed is None else None
        return check_pile(inquiry, self.batch, told or (lambda _: self.claimed or ""), progress)

    def run(self, method: Approach) -> list[Check] | None:
        parts = tuple((part.name, *part.samples) for part in self.batch.parts)
        request = (self.gallery.store.revision, parts, self.batch.table, self.claimed, tuple(self.pooled), self.kind)
        return jobs.run(f"writers {method}", request, partial(self.checks, method))


@dataclass
class _Sitting:
    """What one person has written on the pad so far. It ends with any change of page, gallery or claim."""

    about: object
    kept: list[Sample] = field(default_factory=list)
    first_score: float | None = None


def question(
    gallery: Gallery | None, claimed: str | None, above: DeltaGenerator, results: DeltaGenerator, invitation: str
) -> None:
    """The controls go where it is called, the verdicts into `results`, and a pad for lines of text `above` both."""
    is_own = gallery is None or gallery is galleries.own_gallery()
    kind, enrolled = choose_kind(KINDS, "questioned kind"), gallery.panel.kinds() if gallery else []
    is_text = kind == "handwriting" if kind else enrolled == ["handwriting"]
    batch = picker.pick_batch(
        default="Handwriting of writer A" if is_text else "Signature of writer A",
        finder=finder_for(kind, enrolled),
        first_way=sources.UPLOAD if is_own else None,
        list_skipped=False,
        built_in=writing_samples,
        wide_pad=above if is_text else None,
    )
    sitting = _sitting((visits.page_turns(), gallery, claimed))
    pooled, page_place, method = _pooled(batch, sitting), st.container(), _choose_method()
    with results, show.problems():
        if gallery is None or not batch.parts:
            st.info(invitation if sitting.first_score is None else "Sign once more, at your usual pace.")
            return
        request = _Request(gallery, batch, claimed, pooled, kind)
        if not (checks := request.run(method)):
            return
        show.skipped(batch.skipped if pooled else [], "pooled")
        row = _choose_row(checks, batch, method) if len(checks) > 1 else 0
        check = checks[row]
        with page_place:
            picked = sources.state()
            if pooled:
                picker.choose_page(batch, picked.slot)
            else:
                review.review_writing(picked.reviews, check.part, picked.key("signatures"))
        evidence.headline(check)
        if sitting.first_score is not None:
            st.caption(f"This is a second attempt. The first was doubtful, at {sitting.first_score:.2f}.")
        _offer_next_steps(check, method, gallery if is_own else None, sitting, is_alone=len(checks) == 1)
        evidence.explain(check)
        if check.matches and check.matches[0].kind != "handwriting":
            _second_opinion(request, row, method)


def _sitting(about: object) -> _Sitting:
    if "sitting" not in st.session_state or st.session_state["sitting"].about != about:
        st.session_state["sitting"] = _Sitting(about)
    return st.session_state["sitting"]


def _choose_method() -> Approach:
    about = "Elastic alignment lets the rhythm vary, and is far more accurate. The paper compares point by point."
    return st.radio(
        "Method", APPROACHES, format_func=APPROACHES.__getitem__, key="method", persist_state="session", help=about
    )


def _pooled(batch: Batch, sitting: _Sitting) -> list[Sample]:
    """The samples that the visitor says are of one hand, if there are several."""
    picked = sources.state()
    if picked.way_on_show != sources.DRAW:
        several = len(batch.samples) > 1 and st.toggle(
            f"All {len(batch.samples):,} are by one person: give one verdict"
        )
        return batch.samples if several else []
    with st.container(horizontal=True):
        about = "More letters or words say more. Of several signatures, each has to pass."
        if st.button("Keep it, and write another", disabled=not batch.samples, help=about):
            sitting.kept += batch.samples
            picked.empty()
            st.rerun()
        if sitting.kept:
            st.button(f"Forget the {len(sitting.kept)} kept", on_click=sitting.kept.clear)
    return [*sitting.kept, *batch.samples] if sitting.kept and batch.samples else []


def _choose_row(checks: Sequence[Check], batch: Batch, method: Approach) -> int:
    st.markdown(f"**{pile_summary(checks)}.** Choose a row to see its evidence.")
    table = pile_table(checks)
    shown = table[["File", "Verdict", "Score", *writer_columns(checks), "Taken as", "Note"]]
    pictures = [None if check.sample is None else wide_thumbnail_uri(check.sample) for check in checks]
    picked = sources.state()
    # A correction changes the rows, and the page that is being corrected must stay on show.
    uploads = [batch.parts[check.part].path.partition("/")[0] for check in checks]
    start = next((row for row, check in enumerate(checks) if check.part == picked.chosen), uploads.index(uploads[-1]))
    event = st.dataframe(
        pd.concat([pd.Series(pictures, name="Sample"), shown], axis=1),
        hide_index=True,
        placeholder="",
        height=min(38 + 44 * len(checks), 300),
        row_height=44,
        column_config={
            "Sample": st.column_config.ImageColumn(width=90),
            "Score": st.column_config.NumberColumn(format="%.2f"),
        },
        key=f"pile {hash(tuple((check.name, check.sample) for check in checks))}",
        on_select="rerun",
        selection_mode="single-row-required",
        selection_default={"selection": {"rows": [start]}},
    )
    with st.container(horizontal=True):
        show.download_table("Download the table", lambda: table, "verdicts")
        show.download("Download the report on all", partial(verdicts_report, checks, method), "verdicts.html")
    row = next(iter(event["selection"]["rows"]), start)
    picked.chosen = checks[row].part
    return row


def _offer_next_steps(check: Check, method: Approach, own: Gallery | None, sitting: _Sitting, is_alone: bool) -> None:
    if not check.matches:
        return
    best, picked = check.matches[0], sources.state()
    with st.container(horizontal=True):
        if (
            check.verdict == "doubtful"
            and best.kind == "signature"
            and is_alone
            and picked.way_on_show != sources.BUILT_IN
        ):
            if st.button("Try a second signature", type="primary"):
                sitting.first_score, sitting.kept = best.score, []
                picked.empty()
                st.rerun()
        elif own and _could_be_added(best, own):
            about = "References that are added to over the years follow a hand as it changes."
            if st.button(f"Add it to the references of {show.plain(best.writer)}", help=about):
                own.enrol(best.writer, best.questioned, kind=best.kind)
                show.flash(f"Added to the references of {show.plain(best.writer)}.")
                st.rerun()
        show.download("Download the report", partial(verdicts_report, [check], method), "verdict.html")
        if is_alone:
            show.download_table("Download the result", lambda: pile_table([check], _CANDIDATES), "writers")


def _could_be_added(match: Match, gallery: Gallery) -> bool:
    """A letter would have to be told which one it is."""
    known = {sample.digest for sample in gallery.samples(match.writer)}
    return match.accepted and match.kind != "letter" and match.questioned.digest not in known


def _second_opinion(request: _Request, row: int, method: Approach) -> None:
    other = next(key for key in APPROACHES if key != method)
    if st.toggle(f"Compare with: {APPROACHES[other]}") and (checks := request.run(other)) and checks[row].matches:
        best = checks[row].matches[0]
        st.markdown(f"{APPROACHES[other]}: nearest is {show.plain(best.writer)}, and the verdict is “{best.verdict}”.")
        show.chart(charts.ranking(checks[row].matches), "other ranking", "The other method's distances")
