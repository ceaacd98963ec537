from collections.abc import Sequence
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dashcore.charts import writers as charts
from dashcore.generated.catalogue import signature_set
from dashcore.reading.batch import Batch
from dashcore.reading.naming import Named, name_samples
from dashcore.ui import galleries, jobs, picker, show, sources
from dashcore.ui.naming import edit_writers
from dashcore.writers.evaluation import FORGED, Evaluation, evaluate, evaluate_gallery
from dashcore.writers.kinds import KINDS, finder_for
from dashcore.writers.matchers import APPROACHES, Approach

SLOT = "evaluation"
GENERATED, UPLOAD, OWN = "Generated", "Upload", "Your gallery"
AS_IT_IS, DRAWN = "Your gallery as it is, as on Verify", "Some of these files"


def choose_samples(source: str, below: DeltaGenerator) -> Sequence[Named]:
    if source == OWN:
        st.caption("Some of each writer's samples are questioned against the others. For new ones, choose Upload.")
        return [
            Named(each.sample, each.tag, "", each.owner, each.kind) for each in galleries.own_gallery().store.entries()
        ]
    if source == GENERATED:
        st.caption("Generated writers and forgers, who are much easier to tell apart than real ones.")
        return name_samples(Batch.of(signature_set()), "writer")[0]
    st.caption("Give each writer a folder, and put “forged” in the names of forgeries.")
    batch = picker.pick_batch(SLOT, ways=(sources.UPLOAD,), finder=finder_for(None, KINDS))
    if not batch.parts:
        return []
    with below.expander("Check the writers, the forgeries and the pages"):
        rows = edit_writers(batch, SLOT)
        picker.choose_page(batch, SLOT)
    return rows


def show_results(evaluations: dict[str, Evaluation]) -> None:
    title, first = next(iter(evaluations.items()))
    show.verdict(first.summary)
    st.caption(f"{title}. {first.description}")
    show.skipped(first.skipped, "evaluation")
    with st.expander(f"The {len(first.references):,} references"):
        show.table(first.reference_table, "references")
    if first.has_both_sides:
        show_trade_off(evaluations)
    show.download_table("Download every score", lambda: first.trials, "scores")


def show_trade_off(evaluations: dict[str, Evaluation]) -> None:
    first = next(iter(evaluations.values()))
    impostors = "forgeries" if first.impostors == FORGED else "other writers' samples"
    for title, each in evaluations.items():
        st.markdown(
            f"{title}: {each.rank_curve[0]:.1f}% first, and an equal error rate of {each.equal_error_rate:.1f}%."
        )
    st.caption(f"At the equal error rate, as many genuine samples are refused as {impostors} are accepted.")
    threshold = st.slider("Threshold", 0.5, 2.0, 1.0, 0.01, help="For trying out. Identify and Verify always use 1.")
    refused, accepted = (float(rate) for rate in first.rates(threshold))
    st.markdown(
        f"At {threshold:.2f}, **{refused:.1f}%** of genuine samples are refused, "
        f"and **{accepted:.1f}%** of {impostors} accepted."
    )
    show.chart(charts.score_distributions(first, threshold), "scores", "The scores of genuine samples and impostors")
    grid = st.grid(2, min_column_width=280)
    with grid.container():
        show.chart(charts.det_curves(evaluations, (refused, accepted)), "det", "The two error rates against each other")
    with grid.container():
        show.chart(charts.rank_curves(evaluations), "ranks", "How often the right writer is among the first candidates")


def main() -> None:
    controls, results = show.workbench()
    gallery, top = galleries.own_gallery(), results.container()
    with controls:
        source = show.switch("Set", [GENERATED, UPLOAD, OWN], "evaluated", "stretch")
        named = choose_samples(source, results)
        has_enrolled = source == UPLOAD and not gallery.writers().keys().isdisjoint(row.writer for row in named)
        if has_enrolled and st.radio("The references are", [AS_IT_IS, DRAWN]) == AS_IT_IS:
            setting, measure = gallery.store.revision, partial(evaluate_gallery, gallery, named)
        else:
            about = "These are enrolled. All other samples are questioned."
            count = st.slider("References a writer", 1, 10, 5, key="references", persist_state="session", help=about)
            setting, measure = bytes([count]), partial(evaluate, named, count)
        methods: list[Approach] = ["elastic"]
        if any(row.kind != "handwriting" for row in named) and st.toggle("Compare with the paper's method", True):
            methods.append("paper")

    with top, show.problems():
        if not named:
            st.info("Give it the samples of several writers, and the evaluation starts.")
            return
        evaluations: dict[str, Evaluation] = {}
        for method in methods:
            with controls if evaluations else top:
                done = jobs.run(f"evaluate {method}", (tuple(named), setting), partial(measure, method))
            if done is None:
                break
            evaluations[APPROACHES[method]] = done
        if evaluations:
            show_results(evaluations)


show.heading("Evaluate", "How often would it be right about your own writers?")
main()
