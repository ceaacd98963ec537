from collections.abc import Sequence

import streamlit as st

from dashcore.base.progress import Progress, part
from dashcore.charts import writers as charts
from dashcore.generated.catalogue import signature_set
from dashcore.reading.batch import Batch, sift
from dashcore.ui import jobs, picker, show, sources, writers
from dashcore.writers.evaluation import FORGED, Evaluation, evaluate
from dashcore.writers.matcher import METHODS, Method
from dashcore.writers.naming import Named, namer

GENERATED, UPLOAD, OWN = "Generated", "Upload", "Your gallery"


def choose_samples() -> Sequence[Named]:
    source = show.switch("Set", [GENERATED, UPLOAD, OWN], "evaluated", "stretch")
    if source == OWN:
        return [Named(entry.sample, entry.owner, entry.tag) for entry in writers.own_gallery().store.entries()]
    if source == UPLOAD:
        st.caption(
            "Give each writer a folder, and put “forged” in the names of forgeries. SVC2004's names work as they are."
        )
        batch = picker.pick_batch("evaluation", ways=(sources.UPLOAD,))
    else:
        st.caption("Generated writers and forgers, who are much easier to tell apart than real ones.")
        batch = Batch(signature_set())
    named, refusals = sift(namer(batch), batch.samples)
    show.skipped(refusals, "names")
    return named


def show_results(evaluations: dict[str, Evaluation]) -> None:
    title, first = next(iter(evaluations.items()))
    impostors = "forgeries" if first.impostors == FORGED else "other writers' samples"
    show.verdict(
        f"The right writer comes first in {first.rank_curve[0]:.1f}% of cases. Against {impostors}, "
        f"the equal error rate is {first.equal_error_rate:.1f}%."
    )
    st.caption(
        f"{title}. {first.description} At the equal error rate, "
        "as many genuine samples are refused as impostors accepted."
    )
    for other, each in list(evaluations.items())[1:]:
        st.markdown(
            f"{other}: {each.rank_curve[0]:.1f}% first, and an equal error rate of {each.equal_error_rate:.1f}%."
        )
    show.skipped(first.skipped, "evaluation")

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
    show.download_table("Download every score", lambda: first.trials, "scores")


def main() -> None:
    controls, results = st.columns([2, 3], gap="large")
    with controls:
        named = choose_samples()
        references = st.slider(
            "References a writer", 1, 10, 5, help="These are enrolled. All other samples are questioned."
        )
        methods: list[Method] = (
            ["elastic", "paper"] if st.toggle("Compare with the paper's method", True) else ["elastic"]
        )

    def work(progress: Progress) -> dict[str, Evaluation]:
        return {
            METHODS[method]: evaluate(
                named, references, method, part(progress, n / len(methods), (n + 1) / len(methods))
            )
            for n, method in enumerate(methods)
        }

    with results, show.problems():
        if not named:
            st.info("Give it the samples of several writers, and the evaluation starts.")
        elif evaluations := jobs.run("evaluate", (tuple(named), references, tuple(methods)), work):
            show_results(evaluations)


show.heading("Evaluate", "How often would it be right about your own writers?")
main()
