"""The papers' classifiers and our own, as scikit-learn estimators."""

from dashcore.classifiers.gradient_rbf import GradientRBF
from dashcore.classifiers.kernel_blend import KernelBlend
from dashcore.classifiers.pnn import PNN
from dashcore.classifiers.rbf import RBFNetwork
from dashcore.classifiers.two_stage import TwoStagePNN

__all__ = ["PNN", "GradientRBF", "KernelBlend", "RBFNetwork", "TwoStagePNN"]
