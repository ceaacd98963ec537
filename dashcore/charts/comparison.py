"""The charts of one trial of a comparison that the page and the report both show."""

import pandas as pd
import plotly.graph_objects as go
from sklearn.tree import DecisionTreeClassifier

from dashcore.charts import scores, sets
from dashcore.charts.tree import tree_diagram
from dashcore.classifiers import GradientRBF, TwoStagePNN
from dashcore.recognition.comparison import Trial
from dashcore.recognition.overview import decision_regions
from dashcore.recognition.subclasses import given_subclasses, second_stage

REGIONS_NOTE = (
    "An illustration, not a score: the same kind of classifier, trained again on just the two directions in which "
    "the features vary most."
)


def regions(trial: Trial) -> go.Figure:
    labels = trial.folds.labels
    found = decision_regions(trial.recipe, trial.table, labels)
    return sets.decision_regions(found, labels, trial.folds.names)


def inner_workings(trial: Trial, tree_levels: int = 4) -> tuple[str, go.Figure] | None:
    """A caption and a chart, for the classifiers that have something to show."""
    first = trial.models[0][-1]
    if isinstance(tree := getattr(first, "best_", None), DecisionTreeClassifier):
        caption = f"The first fold's tree, which has {tree.get_n_leaves()} leaves. Read it from left to right."
        return caption, tree_diagram(tree, trial.recipe.descriptor.names, first.classes_.tolist(), tree_levels)
    if isinstance(first, GradientRBF):
        curves = [model[-1].loss_curve_ for model in trial.models]
        return "The error falls as weights, centres and widths learn.", scores.convergence(curves, "Fold")
    if isinstance(first, TwoStagePNN):
        return _both_stages(trial)
    return None


def _both_stages(trial: Trial) -> tuple[str, go.Figure]:
    shares = {"The class": 100 - 100 * trial.test_error}
    caption = "The second stage needs subclasses: give each class a folder for each of its own."
    if (truth := given_subclasses(trial.folds)) is not None:
        given, both = second_stage(trial, trial.table, truth)
        shares |= {"The subclass, given the class": given, "Both": both}
        caption = "How often each stage is right, on samples that it had not seen."
    return caption, scores.beside_published(pd.DataFrame(shares.items(), columns=["Source", "Right %"]), "Right %", 1)
