"""One verdict on a writer, with its evidence."""

import streamlit as st

from dashcore.charts import writers as charts
from dashcore.charts.evidence import HOW_MARKED, marked_uri, sample_uri
from dashcore.ui import show
from dashcore.writers.pile import UNSIGNED, Check
from dashcore.writers.verdict import NOT_PROOF

_REFERENCES = 4
_LOOKS = {
    "match": ("blue", "check_circle"),
    "doubtful": ("orange", "help"),
    "no match": ("red", "cancel"),
    UNSIGNED: ("gray", "search_off"),
}


def headline(check: Check) -> None:
    shade, icon = _LOOKS.get(check.verdict, ("gray", "block"))
    show.verdict(f":{shade}[:material/{icon}:] {show.plain(check.headline)}")
    about = check.name + (f", said to be by {check.claimed}" if check.claimed else "")
    st.caption(
        show.plain(about + (f". Score {check.matches[0].score:.2f}; up to 1 is a match." if check.matches else ""))
    )
    if check.error:
        st.warning(show.plain(check.error.reason), icon=":material/warning:")


def explain(check: Check) -> None:
    if not check.matches:
        return
    best = check.matches[0]
    questioned, references = st.columns(2)
    with questioned:
        st.markdown(f"**Questioned:** {show.plain(show.short_name(best.questioned))}")
        st.image(marked_uri(best), width="stretch", alt="The questioned sample")
        st.caption(HOW_MARKED)
    with references:
        st.markdown(f"**Nearest samples of {show.plain(best.writer)}**")
        grid = st.grid(2, min_column_width=70, gap="xsmall")
        for reference in best.references[:_REFERENCES]:
            grid.image(sample_uri(reference), width="stretch", alt=f"Reference {reference.name}")
    if best.notes:
        st.caption(show.plain(best.note))
    if len(check.matches) > 1:
        show.chart(charts.ranking(check.matches), "ranking", "Each candidate's distance against the limit")
    if best.reasons:
        st.markdown(f"**{show.plain(best.main_reason)}**")
        show.chart(charts.reasons(best.reasons), "evidence", "What each aspect does to the score")
    if best.yardstick:
        st.markdown(best.yardstick.place_of(best.score))
    if (details := st.expander("The score and the alignment in detail", key="details", on_change="rerun")).open:
        with details:
            if best.yardstick:
                show.chart(charts.standing(best.score, best.yardstick), "standing", "This score among known ones")
            show.chart(charts.alignment(best.overlay()), "alignment", "The two samples, aligned")
    rates = best.yardstick.error_rates if best.yardstick else ""
    st.caption(f"**{NOT_PROOF}** {rates} Evaluate measures the errors on your own writers.")
