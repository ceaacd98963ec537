"""One verdict on a writer, with its evidence."""

import streamlit as st

from dashcore.charts import writers as charts
from dashcore.charts.evidence import HOW_MARKED, HOW_PAIRED, excerpt_uri, marked_uri, pair_uri, trait_table
from dashcore.ui import show
from dashcore.writers.pile import Check
from dashcore.writers.verdict import NOT_PROOF, Likeness

_REFERENCES = 4
MOODS: dict[str, show.Mood] = {"match": "yes", "doubtful": "unsure", "no match": "no"}


def headline(check: Check) -> None:
    score = f". Score {check.matches[0].score:.2f}; up to 1 is a match." if check.matches else ""
    show.verdict(show.plain(check.headline), MOODS.get(check.verdict, "nothing"), show.plain(check.about + score))
    if check.matches and check.matches[0].notes:
        st.markdown(show.plain(check.matches[0].note))
    if check.error:
        st.warning(show.plain(check.error.reason), icon=":material/warning:")


def explain(check: Check) -> None:
    if not check.matches:
        return
    best = check.matches[0]
    explanation = best.explanation()
    questioned, references = st.columns(2)
    with questioned:
        st.markdown(f"**Questioned:** {show.plain(show.short_name(best.questioned))}")
        if isinstance(explanation, Likeness):
            st.image(excerpt_uri(best.questioned), width="stretch", alt="The questioned sample")
        else:
            st.image(marked_uri(best.questioned, explanation), width="stretch", alt="The questioned sample")
            st.caption(HOW_MARKED)
    with references:
        st.markdown(f"**Nearest samples of {show.plain(best.writer)}**")
        grid = st.grid(min(len(best.references), 2), min_column_width=70, gap="xsmall")
        for reference in best.references[:_REFERENCES]:
            grid.image(excerpt_uri(reference), width="stretch", alt=f"Reference {reference.name}")
    if isinstance(explanation, Likeness):
        _side_by_side(explanation)
    if len(check.matches) > 1:
        show.chart(charts.ranking(check.matches), "ranking", "Each candidate's distance against the limit")
    if best.reasons:
        st.markdown(f"**{show.plain(best.main_reason)}**")
        show.chart(charts.reasons(best.reasons), "evidence", "What each aspect does to the score")
    if best.yardstick:
        st.markdown(best.yardstick.place_of(best.score))
    if (details := st.expander("The comparison in detail", key="details", on_change="rerun")).open:
        with details:
            if best.yardstick:
                show.chart(charts.standing(best.score, best.yardstick), "standing", "This score among known ones")
            if not isinstance(explanation, Likeness):
                show.chart(charts.alignment(explanation), "alignment", "The two samples, aligned")
                for title, sides in explanation.series.items():
                    show.chart(charts.along_the_signature(title, *sides), f"series {title}", f"{title} of both")
    rates = best.yardstick.error_rates if best.yardstick else ""
    st.caption(f"**{NOT_PROOF}** {rates} Evaluate measures the errors on your own writers.")


def _side_by_side(likeness: Likeness) -> None:
    with st.container(horizontal=True, gap="medium"):
        for title, pairs in (("Most alike", likeness.alike), ("Least alike", likeness.unlike)):
            if pairs:
                place = st.container(width=104 * len(pairs) + 4, gap="xsmall")
                place.markdown(f"**{title}**")
                place.image([*map(pair_uri, pairs)], width=100)
    st.caption(HOW_PAIRED)
    st.table(trait_table(likeness.traits).set_index("Trait"))
