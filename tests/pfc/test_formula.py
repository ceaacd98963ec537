import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dashcore.base.errors import InputError
from dashcore.pfc.combinations import COMBINATIONS
from dashcore.pfc.formula import NAMED_FORMS, between, through
from dashcore.pfc.functions import FAMILIES, LINEAR, ModellingFunction

NODES = np.array([[-1.5, -1], [1.25, 3.15], [4.4, 6.8], [8, 7]])
exponents = st.floats(0.2, 4)


@pytest.mark.parametrize("family", FAMILIES)
@given(s=exponents)
def test_each_function_rises_strictly_from_0_to_1(family, s):
    gamma = ModellingFunction(family, s)(np.linspace(0, 1, 101))
    assert (gamma[0], gamma[-1]) == (0, 1)
    assert (np.diff(gamma) > 0).all()


@pytest.mark.parametrize(
    ("family", "f"),
    [
        ("sin", lambda u: np.sin(np.pi * u / 2)),
        ("cos", lambda u: 1 - np.cos(np.pi * u / 2)),
        ("cot", lambda u: 1 / np.tan(np.pi / 2 - np.pi * u / 4)),
        ("log", lambda u: np.log2(1 + u)),
        ("arccos", lambda u: 1 - 2 / np.pi * np.arccos(u)),
        ("arccot", lambda u: 2 - 4 / np.pi * np.arctan(1 / u)),
    ],
)
def test_functions_are_what_their_names_say(family, f):
    assert ModellingFunction(family, 1.7)(0.3) == pytest.approx(f(0.3**1.7))
    assert ModellingFunction(f"{family}-power", 1.7)(0.3) == pytest.approx(f(0.3) ** 1.7)


@pytest.mark.parametrize("combination", COMBINATIONS)
@given(family=st.sampled_from(list(FAMILIES)), s=exponents)
def test_a_curve_passes_through_its_nodes(combination, family, s):
    assert through(NODES, NODES[:, 0], ModellingFunction(family, s), combination).tolist() == NODES[:, 1].tolist()


@given(st.dictionaries(st.integers(-50, 50), st.floats(-99, 99), min_size=2))
def test_the_plainest_choice_is_linear_interpolation(nodes):
    xs = sorted(nodes)
    x = np.linspace(xs[0], xs[-1], 50)
    assert through(list(nodes.items()), x) == pytest.approx(np.interp(x, xs, [nodes[each] for each in xs]), abs=1e-9)


def operator(x, y):
    """The Hurwitz-Radon matrix that maps the vector x to y."""
    if len(x) == 1:
        return np.array([y / x])
    return np.array([[y[0], y[1]], [y[1], -y[0]]]) @ np.array([[x[0], x[1]], [x[1], -x[0]]]) / (x @ x)


@pytest.mark.parametrize(("combination", "size"), [("two-node-mhr", 2), ("four-node-mhr", 4)])
@given(alpha=st.floats(0, 1))
def test_the_mhr_form_equals_the_matrix_method(combination, size, alpha):
    (x_odd, y_odd), (x_even, y_even) = NODES[:size:2].T, NODES[1:size:2].T
    c = alpha * x_odd + (1 - alpha) * x_even
    y = (alpha * operator(x_odd, y_odd) + (1 - alpha) * operator(x_even, y_even)) @ c
    assert through(NODES, c[0], LINEAR, combination) == pytest.approx(y[0])


def test_product_and_mean_in_four_dimensions():
    first, second, point = [0, 0, 0, 10], [1, 2, 4, 20], [[0.5, 0.5, 3]]
    assert between(first, second, point, form="product") == pytest.approx(20 - 10 * 0.5 * 0.75 * 0.25)
    assert between(first, second, point, *NAMED_FORMS["bilinear"], h=4) == pytest.approx(15 + 1)
    assert between([0, 7, 10], [1, 7, 20], [[0.25, 7]]) == pytest.approx(12.5)


def test_extrapolation_and_repeated_nodes():
    assert through([[0, 0], [1, 1], [1, 1]], [-1, 3], ModellingFunction("power", 2)).tolist() == [-3, -3]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([[1, 1], [1, 2], [3, 3]], 2), "different y"),
        (([[1, 1], [1, 1]], 2), "two different nodes"),
        (([[0, 1], [1, 2]], 0.5, LINEAR, "two-node"), "divides by"),
        (([[1, 1], [2, 2]], 1.5, LINEAR, "four-node"), "four nodes"),
        ((NODES, 9, ModellingFunction("power", 0.5)), "not defined"),
        ((NODES, -3, ModellingFunction("arcsin")), "not defined"),
        ((NODES, -9, ModellingFunction("tan")), "not defined"),
        ((NODES, np.nan), "must be a number"),
    ],
)
def test_what_is_undefined_is_explained(arguments, cause):
    with pytest.raises(InputError, match=cause):
        through(*arguments)
