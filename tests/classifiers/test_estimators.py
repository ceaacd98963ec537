import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import expit
from scipy.stats import multivariate_normal
from sklearn.datasets import make_blobs, make_moons
from sklearn.svm import SVC
from sklearn.utils.estimator_checks import parametrize_with_checks

from dashcore.classifiers import PNN, GradientRBF, KernelBlend, RBFNetwork, TwoStagePNN, kernel_blend
from dashcore.classifiers.forward_selection import OrthogonalFit
from dashcore.classifiers.gradient_rbf import _descend, presentation_order
from dashcore.classifiers.gradient_tuning import error_and_gradients, tuned
from dashcore.classifiers.tuned import Tuned

ESTIMATORS = [
    RBFNetwork(),
    RBFNetwork("kmeans"),
    GradientRBF(max_iterations=3000),
    PNN(),
    TwoStagePNN(),
    KernelBlend(),
    Tuned(SVC(), [{"C": 1}, {"C": 10}]),
]
RNG = np.random.default_rng(0)


@parametrize_with_checks(ESTIMATORS)
def test_scikit_learn_contract(estimator, check):
    check(estimator)


@pytest.mark.parametrize("estimator", ESTIMATORS, ids=str)
def test_a_curved_border_is_learnt(estimator):
    if "random_state" in estimator.get_params():
        estimator.set_params(random_state=0)
    X, y = make_moons(400, noise=0.12, random_state=0)
    assert estimator.fit(X[:200], y[:200]).score(X[200:], y[200:]) > 0.95


def test_the_leave_one_out_error_is_that_of_refitting():
    columns, targets = RNG.normal(size=(15, 3)), RNG.normal(size=(15, 2))
    fit = OrthogonalFit(targets)
    fit.add(columns[:, :1])
    fit.add(columns[:, 1:2])
    design = np.column_stack([np.ones(15), columns])
    misses = [
        targets[i] - design[i] @ np.linalg.lstsq(np.delete(design, i, 0), np.delete(targets, i, 0))[0]
        for i in range(15)
    ]
    assert fit.errors_with(columns[:, 2:])[0] == pytest.approx(np.sum(np.square(misses)) / 15, rel=1e-5)


def test_forward_selection_stops_when_units_no_longer_help():
    X, y = make_blobs(300, centers=[[0, 0], [2, 0]], random_state=0)
    assert len(RBFNetwork(max_units=100, random_state=0).fit(X, y).widths_) < 30


def test_gradients_match_finite_differences():
    pattern, target = RNG.normal(size=(1, 4)), np.array([[0.0, 1]])
    start = np.concatenate([RNG.normal(size=8), RNG.normal(size=12), RNG.uniform(1, 2, 3)])

    def parts(flat):
        return flat[:8].reshape(4, 2), flat[8:20].reshape(3, 4), flat[20:]

    def error(flat):
        weights, centres, widths = parts(flat)
        responses = np.exp(-((pattern - centres) ** 2).sum(axis=1) / (2 * widths**2))
        return 0.5 * np.sum((target - expit(weights[0] + responses @ weights[1:])) ** 2)

    moved, rates = start.copy(), (1e-6, 2e-6, 3e-6)
    _descend(pattern, target, *parts(moved), rates, 0.0)
    assert (start - moved) / np.repeat(rates, [8, 12, 3]) == pytest.approx(approx_fprime(start, error), abs=1e-6)


def test_no_class_is_presented_twice_running():
    codes, rng, order = np.repeat([0, 1, 2], [7, 2, 4]), np.random.RandomState(0), []
    for _ in range(20):
        epoch = presentation_order(codes, rng, codes[order[-1]] if order else -1)
        assert set(epoch) == set(range(13))
        order += epoch.tolist()
    assert np.diff(codes[order]).all()


def test_pnn_is_density_times_prior_times_cost():
    X, y, query = RNG.normal(size=(9, 2)), np.array([0, 1, 0, 0, 1, 0, 1, 0, 0]), RNG.normal(size=2)
    densities = [multivariate_normal(query, 0.7**2).pdf(X[y == label]).mean() for label in (0, 1)]
    expected = np.array(densities) * [0.2, 0.8] * [3, 1]
    assert PNN(0.7, [0.2, 0.8], [3, 1]).fit(X, y).predict_proba([query])[0] == pytest.approx(expected / expected.sum())


def test_pnn_is_stable_in_high_dimensions():
    X, y = make_blobs(60, 5000, centers=3, random_state=0)
    assert PNN(sigma=0.01).fit(X[:30], y[:30]).score(X[30:], y[30:]) == 1


def test_two_stages_use_their_own_columns():
    labels, kinds = np.repeat(["a", "b"], 20), np.tile(["small", "large"], 20)
    X = np.column_stack([labels == "a", kinds == "large"]) + RNG.normal(0, 0.05, (40, 2))
    given = TwoStagePNN([0], [1]).fit(X, labels, kinds)
    assert (given.predict([[1, 0]])[0], given.predict_subclass([[1, 0]])[0], given.clustered_) == ("a", "small", False)
    found = TwoStagePNN([0], [1], n_subclasses=2).fit(X, labels)
    assert found.clustered_
    assert len(set(found.predict_subclass([[1, 0], [1, 1]]))) == 2


def test_the_blend_finds_the_block_that_matters():
    X, y = make_blobs(60, 3, centers=3, random_state=0)
    assert KernelBlend([3, 3, 3]).fit(np.hstack([RNG.normal(size=(60, 6)), X]), y).weights_[2] > 0.6


def test_the_blends_gradient_matches_finite_differences():
    points = RNG.normal(size=(3, 12, 1))
    arguments = (
        np.exp(-((points - points.swapaxes(1, 2)) ** 2)),
        np.eye(3)[np.arange(12) % 3] - 1 / 3,
        np.log([1, 2, 3]),
    )
    start = RNG.normal(size=4) / 3
    numeric = approx_fprime(start, lambda parameters: kernel_blend._loss(parameters, *arguments)[0])
    assert kernel_blend._loss(start, *arguments)[1] == pytest.approx(numeric, rel=1e-3, abs=1e-3)


def test_gradient_tuning_follows_the_true_gradient_and_lowers_the_error():
    rng = np.random.default_rng(0)
    samples, targets = rng.normal(size=(30, 3)), np.eye(2)[np.arange(30) % 2]
    parts = [rng.normal(size=size) for size in ((4, 3), (4,), (5, 2))]
    error, gradients = error_and_gradients(samples, targets, *parts)
    nudges = [1e-6 * rng.normal(size=each.shape) for each in parts]
    moved = error_and_gradients(samples, targets, *map(np.add, parts, nudges))[0]
    assert moved - error == pytest.approx(sum(map(np.vdot, gradients, nudges)), rel=1e-3)
    centres, widths, weights = tuned(samples, targets, parts[0], np.exp(parts[1]), parts[2])
    assert error_and_gradients(samples, targets, centres, np.log(widths), weights)[0] < error / 2
