"""A recipe is a descriptor and a classifier. One line in `METHODS` brings a new classifier to every page and command."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.exceptions import ConvergenceWarning
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from dashcore.arrays import Array, Floats
from dashcore.classifiers import PNN, GradientRBF, RBFNetwork
from dashcore.classifiers.tuned import Tuned
from dashcore.errors import InputError
from dashcore.features import Descriptor, descriptor


def _standardised(features: Descriptor) -> BaseEstimator:
    return StandardScaler(with_std=features.mixed_units)


@dataclass(frozen=True)
class Method:
    title: str
    about: str
    build: Callable[[int], BaseEstimator]
    """From the number of classes."""
    scaler: Callable[[Descriptor], BaseEstimator | None] = _standardised


def _mlp(classes: int) -> BaseEstimator:
    hidden = max(6, round(1.5 * classes))
    return MLPClassifier((hidden,), "logistic", solver="lbfgs", alpha=0.003, max_iter=500, random_state=0)


def _tree(classes: int) -> BaseEstimator:
    prunings = [{"ccp_alpha": alpha / classes} for alpha in (0.1, 0.03, 0.01, 0.003, 0)]
    return Tuned(DecisionTreeClassifier(random_state=0), prunings)


METHODS = {
    "rbf": Method(
        "RBF network",
        "Paper 1's network: it adds one tuned bell-shaped unit at a time, for as long as that helps.",
        lambda _: RBFNetwork(random_state=0),
    ),
    "rbf-kmeans": Method(
        "RBF network, k-means",
        "The same network with its units on the centres of clusters.",
        lambda _: RBFNetwork("kmeans", random_state=0),
    ),
    "rbf-gradient": Method(
        "RBF network, gradient",
        "Paper 3's network: weights, centres and widths all learn in small steps.",
        lambda _: GradientRBF(random_state=0),
    ),
    "pnn": Method("PNN", "Paper 2's network: every training sample votes, the nearer the louder.", lambda _: PNN()),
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

    def __post_init__(self) -> None:
        descriptor(self.features)
        if self.classifier not in METHODS:
            raise InputError(f"There is no classifier called “{self.classifier}”. Choose from {', '.join(METHODS)}.")

    def __str__(self) -> str:
        return f"{self.features}+{self.classifier}"

    @classmethod
    def parse(cls, text: str) -> "Recipe":
        features, plus, classifier = text.partition("+")
        if not plus:
            raise InputError(f"“{text}” is not a recipe. Join features and a classifier, as in ndh+pnn.")
        return cls(features, classifier)

    @property
    def descriptor(self) -> Descriptor:
        return descriptor(self.features)

    @property
    def title(self) -> str:
        return f"{METHODS[self.classifier].title} on {self.descriptor.title}"

    def fit(self, table: Floats, labels: Array) -> Pipeline:
        """Scaling and tuning are learnt here, from these samples alone."""
        method = METHODS[self.classifier]
        steps = [("scale", method.scaler(self.descriptor)), ("classify", method.build(len(np.unique(labels))))]
        with warnings.catch_warnings():
            # A network that used up its iterations, or a set of many small classes, is judged by its test error.
            warnings.simplefilter("ignore", ConvergenceWarning)
            warnings.filterwarnings("ignore", "The number of unique classes")
            return Pipeline(steps).fit(table, labels)
