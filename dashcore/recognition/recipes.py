"""A recipe is a descriptor and a classifier.

One line in `METHODS` brings a new classifier to every page and command.
"""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.exceptions import ConvergenceWarning
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from dashcore.base.arrays import Array, Floats
from dashcore.base.errors import InputError
from dashcore.base.work import one_blas_thread
from dashcore.classifiers import PNN, GradientRBF, KernelBlend, RBFNetwork, TwoStagePNN
from dashcore.classifiers.table_views import VIEWS, TableViews
from dashcore.classifiers.tuned import Tuned
from dashcore.features import Descriptor, aspects, descriptor, sizes, strokes
from dashcore.samples.ink import Ink
from dashcore.samples.shape import Sample

# A network that used up its iterations, or a set of many small classes, is judged by its test error.
# The filters stay in place because folds are fitted on several threads, where `catch_warnings` is unsafe.
warnings.filterwarnings("ignore", category=ConvergenceWarning, module="sklearn.neural_network")
warnings.filterwarnings("ignore", "The number of unique classes is greater")


_PRIOR_OF_SIZE = 5
"""Beside 1 for each aspect of the form. The user asked for it."""


def _standardised(features: Descriptor) -> BaseEstimator:
    return StandardScaler(with_std=features.mixed_units)


class Problem(NamedTuple):
    classes: int
    features: int
    is_a_table: bool = False


@dataclass(frozen=True)
class Method:
    title: str
    about: str
    build: Callable[[Problem], BaseEstimator]
    scaler: Callable[[Descriptor], BaseEstimator | None] = _standardised


def _mlp(problem: Problem) -> BaseEstimator:
    hidden = max(6, round(1.5 * problem.classes))
    return MLPClassifier((hidden,), "logistic", solver="lbfgs", alpha=0.003, max_iter=500, random_state=0)


def _tree(problem: Problem) -> BaseEstimator:
    prunings = [{"ccp_alpha": alpha / problem.classes} for alpha in (0.1, 0.03, 0.01, 0.003, 0)]
    return Tuned(DecisionTreeClassifier(random_state=0), prunings)


def _blend(problem: Problem) -> BaseEstimator:
    if problem.is_a_table:
        return KernelBlend([problem.features] * VIEWS)
    if problem.features == len(aspects.NAMES + strokes.NAMES):
        blocks, priors = ([getattr(each, name) for each in strokes.ASPECTS.values()] for name in ("size", "prior"))
        return KernelBlend([*aspects.SIZES, *blocks], [1] * len(aspects.SIZES) + priors)
    if problem.features == len(aspects.NAMES + sizes.NAMES):
        return KernelBlend([*aspects.SIZES, len(sizes.NAMES)], [1] * len(aspects.SIZES) + [_PRIOR_OF_SIZE])
    return KernelBlend(aspects.SIZES if problem.features == len(aspects.NAMES) else None)


METHODS = {
    "auto": Method(
        "Automatic",
        "Our default. It measures many aspects of its own, and learns which of them tell your classes apart.",
        _blend,
        lambda _: None,
    ),
    "rbf": Method(
        "RBF network",
        "A network that adds one tuned bell-shaped unit at a time, for as long as that helps.",
        lambda _: RBFNetwork(random_state=0),
    ),
    "rbf-kmeans": Method(
        "RBF network, k-means",
        "The same network with its units on the centres of clusters.",
        lambda _: RBFNetwork("kmeans", random_state=0),
    ),
    "rbf-hybrid": Method(
        "RBF network, k-means and tuned",
        "The same, after which its centres, widths and weights are tuned together.",
        lambda _: RBFNetwork("hybrid", random_state=0),
    ),
    "rbf-gradient": Method(
        "RBF network, gradient",
        "The same kind of network, whose weights, centres and widths all learn in small steps.",
        lambda _: GradientRBF(random_state=0),
    ),
    "pnn": Method(
        "PNN", "A probabilistic network: every training sample votes, the nearer the louder.", lambda _: PNN()
    ),
    "pnn-two-stage": Method(
        "Two-stage PNN",
        "One such network picks the class, and a second its subclass. “Inside the model” shows how the second does.",
        lambda _: TwoStagePNN(),
    ),
    "mlp": Method("MLP", "A classic neural network with one hidden layer.", _mlp, lambda _: MinMaxScaler((-1, 1))),
    "tree": Method("Decision tree", "A pruned series of yes-or-no questions.", _tree, lambda _: None),
    "knn": Method(
        "k-NN",
        "The nearest few training samples decide.",
        lambda _: Tuned(KNeighborsClassifier(weights="distance"), [{"n_neighbors": k} for k in (9, 5, 3, 1)]),
    ),
    "svm": Method(
        "SVM",
        "Curved borders with the widest margin between the classes.",
        lambda _: Tuned(SVC(), [{"C": c} for c in (1, 10, 100)]),
    ),
}


@dataclass(frozen=True)
class Recipe:
    features: str
    classifier: str
    ready_features: tuple[str, ...] = ()
    """The names of the columns, where the features come in a table."""

    def __post_init__(self) -> None:
        if not self.ready_features:
            descriptor(self.features)
        if self.classifier not in METHODS:
            raise InputError(f"There is no classifier called “{self.classifier}”. Choose from {', '.join(METHODS)}.")

    def __str__(self) -> str:
        if self.is_automatic:
            return "auto-with-size" if self == WITH_SIZE else "auto"
        return f"{self.features}+{self.classifier}"

    @classmethod
    def parse(cls, text: str) -> "Recipe":
        if text in (named := {str(each): each for each in (AUTO, WITH_SIZE)}):
            return named[text]
        features, plus, classifier = text.partition("+")
        if not plus:
            raise InputError(f"“{text}” is not a recipe. Use auto, or join features and a classifier as in ndh+pnn.")
        return cls(features, classifier)

    @property
    def is_automatic(self) -> bool:
        return self == AUTO or self.is_extended

    @property
    def is_extended(self) -> bool:
        """Whether it is the automatic recipe with aspects that not every sample has."""
        return self in (WITH_STROKES, WITH_SIZE)

    @property
    def aspect_kinds(self) -> list[str]:
        more = {WITH_STROKES: [each.kind for each in strokes.ASPECTS.values()], WITH_SIZE: ["the real size"]}
        return [each.kind for each in aspects.ASPECTS.values()] + more.get(self, [])

    def suits(self, sample: Sample) -> bool:
        return isinstance(sample, Ink) if self == WITH_STROKES else self != WITH_SIZE or sizes.has_a_scale(sample)

    def suited_to(self, samples: Sequence[Sample]) -> "Recipe":
        """The automatic recipe also looks at strokes, where every sample has them."""
        if self not in (AUTO, WITH_STROKES):
            return self
        return WITH_STROKES if samples and all(isinstance(sample, Ink) for sample in samples) else AUTO

    @property
    def descriptor(self) -> Descriptor:
        if self.ready_features:
            return Descriptor("your features", "", self.ready_features, lambda _: np.empty(0))
        return descriptor(self.features)

    @property
    def title(self) -> str:
        method = METHODS[self.classifier].title
        if self == WITH_SIZE:
            return f"{method}, with size"
        return method if self.is_automatic or self.ready_features else f"{method} ({self.descriptor.title})"

    def unfitted(self, problem: Problem) -> Pipeline:
        method = METHODS[self.classifier]
        is_a_table = self.classifier == "auto" and bool(self.ready_features)
        scaler = TableViews() if is_a_table else method.scaler(self.descriptor)
        return Pipeline([("scale", scaler), ("classify", method.build(problem._replace(is_a_table=is_a_table)))])

    def fit(self, table: Floats, labels: Array) -> Pipeline:
        """Scaling and tuning are learnt here, from these samples alone."""
        with one_blas_thread():
            return self.unfitted(Problem(len(np.unique(labels)), table.shape[1])).fit(table, labels)


AUTO = Recipe("aspects", "auto")
WITH_STROKES = Recipe("aspects-and-strokes", "auto")
WITH_SIZE = Recipe("aspects-and-size", "auto")


def combinations(features: Sequence[str], classifiers: Sequence[str], with_size: bool = False) -> tuple[Recipe, ...]:
    """Each classifier on each descriptor, except that the automatic one brings its own."""
    paired = (Recipe(key, classifier) for key in features for classifier in classifiers if classifier != "auto")
    return (*([AUTO, *[WITH_SIZE] * with_size] if "auto" in classifiers else []), *paired)
