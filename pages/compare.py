from collections.abc import Sequence
from functools import partial

import pandas as pd
import streamlit as st

from dashcore.charts import comparison as trial_charts
from dashcore.charts import scores
from dashcore.features import DESCRIPTORS
from dashcore.generated.catalogue import SETS, hasty_set
from dashcore.recognition.comparison import HOW_MEASURED, Comparison, Trial, compare
from dashcore.recognition.folds import has_writers
from dashcore.recognition.recipes import METHODS, Recipe, combinations
from dashcore.recognition.robustness import HOW_DAMAGED, robustness
from dashcore.recognition.statistics import CLASS_MEASURES
from dashcore.reports.comparison import comparison_report
from dashcore.samples.labelled import Example, Labelled
from dashcore.ui import jobs, set_picker, show

VIEWS = ("Mistakes", "By class", "Decision regions", "Inside the model", "Robustness")


def choose_recipes(has_features: bool, has_a_scale: bool) -> tuple[Recipe, ...]:
    keys = st.multiselect(
        "Features",
        [key for key, descriptor in DESCRIPTORS.items() if descriptor.readable],
        ["ring-wedge-straightened"],
        lambda key: DESCRIPTORS[key].title,
        key="compared features",
        wrap=True,
        disabled=has_features,
        persist_state="session",
        help="\n\n".join(f"**{each.title}**: {each.about}" for each in DESCRIPTORS.values() if each.readable),
    )
    classifiers = st.multiselect(
        "Classifiers",
        METHODS,
        ["auto", "rbf", "mlp", "tree"],
        lambda key: METHODS[key].title,
        key="compared classifiers",
        wrap=True,
        persist_state="session",
        help="\n\n".join(f"**{each.title}**: {each.about}" for each in METHODS.values()),
    )
    about = "Every sample has a scale. This adds the automatic recipe with length, width and area in millimetres."
    with_size = has_a_scale and st.toggle("Try size too", key="compared size", persist_state="session", help=about)
    return combinations(["ndh"] if has_features else keys, classifiers, with_size)


def choose_folds(picked: set_picker.PickedSet) -> tuple[int, bool]:
    examples: Sequence[Labelled] = picked.examples or picked.measured
    writers, noun = {example.writer for example in examples} - {None}, "group" if picked.measured else "writer"
    by_writer = has_writers(examples) and st.toggle(
        f"Keep each of the {len(writers):,} {noun}s in one fold",
        bool(picked.measured),
        key=f"by {noun}",
        persist_state="session",
        help=f"Shows how well it does on {noun}s that it has never seen.",
    )
    with st.expander("How the test is run"):
        about_folds = "The set is cut into this many parts. Each is tested by a model trained on the others."
        folds = st.slider("Folds", 2, 10, 5, key="folds", persist_state="session", help=about_folds)
        if not has_writers(examples):
            st.caption(f"To test on unseen {noun}s, give most samples one, in the table above or as in ana-1.png.")
    return folds, by_writer


def show_mistakes(trial: Trial) -> None:
    confusion = trial.confusion
    matrix, behind = st.columns([3, 2], gap="large")
    with matrix:
        cell = show.clickable_chart(scores.confusion(confusion), f"confusion {id(trial)}", "The confusion matrix")
        show.download_table(
            "Download this matrix",
            lambda: confusion.reset_index(names="True class", allow_duplicates=True),
            "confusion",
        )
    with behind:
        if cell is None:
            st.caption("Blue cells are right answers, and red ones mistakes. Click a cell to see its samples.")
            return
        label, answer = (confusion.index[place] for place in divmod(cell, len(confusion)))
        examples = trial.examples_in(label, answer)
        st.markdown(f"**{len(examples)} × {show.plain(label)}, called {show.plain(answer)}**")
        shown = examples[show.one_page(len(examples), 24, f"cell {cell}")]
        if shapes := [example.shape for example in shown if isinstance(example, Example)]:
            show.thumbnails(shapes)
        else:
            st.caption(show.listed([example.name for example in shown], 24) or "No sample is in this cell.")


def show_trial(trial: Trial, view: str) -> None:
    if view == "Mistakes":
        show_mistakes(trial)
    elif view == "By class":
        st.caption(CLASS_MEASURES)
        show.table(trial.by_class, "by-class", "%.1f")
    elif view == "Decision regions":
        st.caption(trial_charts.REGIONS_NOTE)
        if chart := jobs.run("regions", trial, lambda _: trial_charts.regions(trial)):
            show.chart(chart, "regions", "The regions in which each class is the answer")
    else:
        levels = st.slider("Questions to show in a row", 1, 7, 4) if trial.recipe.classifier == "tree" else 0
        if workings := trial_charts.inner_workings(trial, levels):
            st.caption(workings[0])
            show.chart(workings[1], "workings", "What the model learnt")
        else:
            st.info("The decision tree, the gradient RBF network and the two-stage PNN have something to show here.")


def show_robustness(comparison: Comparison) -> None:
    st.caption(HOW_DAMAGED)
    table: pd.DataFrame | None = jobs.run("robustness", comparison, lambda progress: robustness(comparison, progress))
    if table is not None:
        show.chart(scores.robustness(table), "robustness", "Errors under rotation, noise and occlusion")
        show.download_table("Download these curves", lambda: table, "robustness")


def show_details(comparison: Comparison) -> None:
    show.table(comparison.summary, "comparison")
    st.caption(HOW_MEASURED)
    st.divider()
    views = VIEWS if comparison.folds.samples else VIEWS[:-1]
    view = show.switch("Look closer", views, f"closer {len(views)}")
    if view == "Robustness":
        show_robustness(comparison)
    else:
        trials = {trial.recipe.title: trial for trial in comparison.trials}
        show_trial(
            trials[st.selectbox("Method", trials, width=460, key=f"method {[*trials]}", persist_state="session")], view
        )


def main() -> None:
    controls, results = show.workbench()
    with controls:
        picked = set_picker.pick_set(built_in={"Hasty drawings": hasty_set} | SETS, allow_tables=True)
        recipes = choose_recipes(bool(picked and picked.measured), bool(picked and picked.has_a_scale))
        if picked is None:
            results.info(
                "Upload a labelled set, or a table of features with a column for the class, and the comparison starts."
            )
            return
        folds, by_writer = choose_folds(picked)
    with results:
        request = (picked.identity, recipes, folds, by_writer)
        work = partial(compare, picked.examples or picked.measured, recipes, folds, by_writer)
        comparison = jobs.run("compare", request, jobs.in_common(request, work) if picked.generated else work)
        if comparison is None:
            return
        show.verdict(comparison.verdict)
        st.caption(comparison.folds.description + (" The samples are generated." if picked.generated else ""))
        for note in comparison.folds.notes:
            st.warning(show.plain(note), icon=":material/warning:")
        show.chart(scores.errors(comparison.summary), "errors", "Each method's test and training error")
        with st.container(horizontal=True):
            show.download(
                "Download the report", lambda: comparison_report(comparison, robustness(comparison)), "comparison.html"
            )
            show.download_table("Download every answer", lambda: comparison.answers, "answers")
    show_details(comparison)


show.heading("Compare", "Which method makes the fewest mistakes on samples that it has never seen?")
main()
