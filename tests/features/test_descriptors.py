import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dashcore.features import DESCRIPTORS, densities, dgm, ndh, ring_wedge
from dashcore.features.pen import dynamics
from dashcore.generated.distortions import transformed
from dashcore.recognition.overview import relative_change
from dashcore.samples.ink import Ink
from dashcore.samples.shape import Shape
from tests.making import SQUARE, TRIANGLE, disc, polygon


@st.composite
def shapes(draw):
    """Irregular, with one corner clearly the farthest, since NDH takes its reference point there."""
    radii = np.array([190, *draw(st.lists(st.integers(60, 100), min_size=6, max_size=6))])
    radii[1:3] = 55, 125
    angles = np.arange(7) * 2 * np.pi / 7
    return Shape(polygon(200 + radii[:, None] * np.column_stack([np.cos(angles), np.sin(angles)]), 400))


CHANGES = {
    "move": lambda shape, amount: Shape(np.pad(shape.mask, ((int(90 * amount), 0), (7, 30)))),
    "scale": lambda shape, amount: transformed(shape, scale=0.7 + amount),
    "turn": lambda shape, amount: transformed(shape, 360 * amount),
    "quarter turn": lambda shape, _: Shape(np.rot90(shape.mask)),
    "mirror": lambda shape, _: Shape(shape.mask[:, ::-1]),
    "shear": lambda shape, amount: transformed(shape, shear=amount - 0.5),
    "stretch": lambda shape, _: Shape(np.repeat(shape.mask, 2, axis=1)),
}
CLAIMS = {
    "ring-wedge": ("move", "scale", "quarter turn"),
    "ring-wedge-straightened": ("move", "scale", "turn", "mirror", "shear"),
    "ndh": ("move", "scale", "turn"),
    "ndh-histogram": ("move", "scale", "turn", "mirror"),
    "ndh-pooled": ("move", "scale", "turn", "mirror"),
    "dgm": ("move", "scale", "turn", "mirror"),
    **dict.fromkeys(("quadrants", "quadrants-centres", "grid-4", "grid-8"), ("move", "scale", "stretch")),
}


def pixel_noise(key):
    """What resampling a mask may change. The outer rings of the spectrum measure the roughness of pixels too."""
    return {"ring-wedge": 0.16, "ring-wedge-straightened": 0.1, "grid-8": 0.1}.get(key, 0.05)


def largest_difference(key, first, second):
    before, after = (comparable(key, row) for row in DESCRIPTORS[key].table([first, second]))
    return np.abs(after - before).max()


def comparable(key, values):
    """Two wedges can tie for the largest, and a distance can lie on the edge between two bins."""
    if key == "ring-wedge":
        return np.concatenate([values[:8], np.sort(values[8:])])
    if key == "ndh-histogram":
        return np.cumsum(values)
    return np.log(values) if key == "dgm" else values


@pytest.mark.parametrize(("key", "change"), [(key, change) for key, changes in CLAIMS.items() for change in changes])
@given(shape=shapes(), amount=st.floats(0, 1))
def test_claimed_invariances_hold(key, change, shape, amount):
    assert largest_difference(key, shape, CHANGES[change](shape, amount)) < pixel_noise(key)


@pytest.mark.parametrize("key", CLAIMS)
def test_a_different_shape_is_well_beyond_the_noise(key):
    assert largest_difference(key, Shape(disc()), Shape(TRIANGLE)) > 1.8 * pixel_noise(key)


@given(shape=shapes(), amount=st.floats(0, 1))
def test_rings_ignore_any_turn(shape, amount):
    rings = [ring_wedge.ring_wedge(each)[:8] for each in (shape, transformed(shape, 360 * amount))]
    assert rings[0][:5] == pytest.approx(rings[1][:5], abs=0.08)
    assert rings[0][5:] == pytest.approx(rings[1][5:], abs=0.25)


@given(shapes())
def test_a_mirror_reverses_the_profile(shape):
    assert ndh.profile(Shape(shape.mask[::-1]))[:0:-1] == pytest.approx(ndh.profile(shape)[1:], abs=0.02)


def test_circle():
    circle = Shape(disc(190, 400))
    assert dgm.ratios(circle) == pytest.approx([2 * np.pi, 2 * np.pi, 1, np.pi, np.pi, 1 / (4 * np.pi)], rel=0.015)
    assert ndh.profile(circle) == pytest.approx(np.sin(np.pi * np.arange(64) / 64), abs=0.01)
    assert ndh.histogram(circle) == pytest.approx(np.diff(2 / np.pi * np.arcsin(np.linspace(0, 1, 17))), abs=0.01)
    assert densities.densities(circle) == pytest.approx([np.pi / 4] * 4, abs=0.01)
    assert densities.centres(circle)[3] == pytest.approx([4 / (3 * np.pi)] * 2, abs=0.01)
    # Next to the zero frequency, a square grid cannot be cut into equal wedges.
    assert 10 ** ring_wedge.ring_wedge(circle)[8:] == pytest.approx([1 / 8] * 8, abs=0.035)


def test_square():
    square = Shape(np.pad(np.ones((400, 400), bool), 5))
    assert dgm.ratios(square) == pytest.approx([4 * 2**0.5, 8, 2**0.5, 2, 4, 1 / 16], rel=0.01)
    assert ndh.profile(square)[::16] == pytest.approx([0, 0.5**0.5, 1, 0.5**0.5], abs=0.01)
    assert densities.densities(square, 4) == pytest.approx(np.ones(16))
    rings, wedges = 10 ** ring_wedge.ring_wedge(square).reshape(2, 8)
    assert (rings.sum(), wedges.sum()) == pytest.approx((1, 1))
    assert wedges[0] == pytest.approx(wedges[4], rel=0.02)
    assert wedges[0] > 2 * wedges[2]


def test_densities_tell_a_letter_from_its_turned_twin():
    assert densities.densities(Shape(TRIANGLE)) == pytest.approx(
        densities.densities(Shape(TRIANGLE[::-1, ::-1]))[::-1], abs=1e-5
    )
    assert np.ptp(densities.densities(Shape(TRIANGLE))) > 0.3


@pytest.mark.parametrize("key", [key for key in DESCRIPTORS if "strokes" not in key])
def test_degenerate_shapes_give_numbers(key):
    centroid_on_edge = SQUARE & ~polygon([(70, 0), (130, 0), (130, 108), (70, 108)])
    masks = [np.ones((1, 1)), np.ones((1, 60)), np.eye(40), np.ones((2, 2)), np.ones((300, 2)), centroid_on_edge]
    table = DESCRIPTORS[key].table([Shape(mask).with_scale(0.1) for mask in masks])
    assert table.shape == (6, len(DESCRIPTORS[key].names))
    assert np.isfinite(table).all()


def test_speed_skips_pen_lifts_and_survives_repeated_times():
    movement = dynamics(Ink([0, 1, 2, 3, 90, 90], [0, 0, 0, 0, 0, -2], [0, 0, 0, 0, 1, 1], [0, 0.1, 0.1, 0.3, 1, 1.1]))
    assert movement["Speed"].tolist() == pytest.approx([10, 10, 10, 10, 20, 20])
    assert movement["Direction, degrees"].tolist() == [0, 0, 0, 0, 90, 90]


SYMMETRIC = {
    "right triangle": polygon([(40, 340), (40, 60), (360, 340)], 400),
    "rectangle": polygon([(40, 120), (360, 120), (360, 280), (40, 280)], 400),
    "house": polygon([(80, 340), (80, 170), (200, 50), (320, 170), (320, 340)], 400),
}


@pytest.mark.parametrize("name", SYMMETRIC)
@pytest.mark.parametrize("key", [key for key, changes in CLAIMS.items() if "turn" in changes])
def test_a_tie_between_corners_changes_nothing(key, name):
    shape = Shape(SYMMETRIC[name])
    changed = [transformed(shape, *change) for change in ((25, 1), (90, 1), (140, 1), (0, 0.5))]
    assert max(relative_change(DESCRIPTORS[key], shape, each) for each in changed) < 0.12


def test_each_descriptor_says_what_it_ignores():
    for key, changes in CLAIMS.items():
        said = {"turn": "turning", "mirror": "mirroring", "shear": "slant"}
        assert {change for change, word in said.items() if word in DESCRIPTORS[key].ignores} == set(changes) & set(said)
