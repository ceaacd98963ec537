"""The papers' classifiers, as scikit-learn estimators."""

from dashcore.classifiers.gradient_rbf import GradientRBF
from dashcore.classifiers.pnn import PNN
from dashcore.classifiers.rbf import RBFNetwork
from dashcore.classifiers.two_stage import TwoStagePNN

__all__ = ["PNN", "GradientRBF", "RBFNetwork", "TwoStagePNN"]
