import json
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import dashcore
from dashcore.formats.curve_file import encode_curve
from dashcore.generated.photos import photo, scratches
from dashcore.generated.signatures import signature
from dashcore.pfc.baselines import against_baselines
from dashcore.pfc.contest import Contest
from dashcore.pfc.fitting import as_ink, rms_error
from dashcore.pfc.pictures import fill_damage, from_grid, psnr
from dashcore.pfc.repair import repair_trial
from dashcore.pfc.segments import fit_segments, segment_costs
from tests.making import TRIANGLE, named

INK = signature(0, 0)


def error(curve, ink=INK):
    return rms_error(ink, curve.ink.points)


def test_nodes_are_kept_exactly_and_no_segment_spans_a_pen_lift():
    curve = dashcore.reconstruct(INK, 50)
    assert len(curve.nodes) == 50
    assert error(curve) < 0.002
    assert {end for stroke in INK.strokes for end in (stroke.start, stroke.stop - 1)} <= set(curve.nodes)
    assert np.array_equal(curve.ink.stroke, INK.stroke)
    for name, values in INK.channels.items():
        assert curve.ink.channels[name][curve.nodes] == pytest.approx(values[curve.nodes])
        assert np.abs(curve.ink.channels[name] - values).mean() < 0.02 * np.ptp(values)


def test_the_search_agrees_with_trying_every_choice():
    points = np.random.default_rng(1).normal(size=(22, 2)).cumsum(axis=0)

    def cost(nodes):
        return sum(fit_segments(column, np.array(nodes))[2].sum() for column in points.T)

    assert segment_costs(points, np.zeros(22, bool))[3, 9] == pytest.approx(cost([3, 12]), rel=1e-5)
    best = min(cost([0, *inner, 21]) for inner in combinations(range(1, 21), 2))
    assert cost(dashcore.reconstruct(dashcore.Ink(*points.T), 4).nodes) == pytest.approx(best)


@given(
    st.lists(st.tuples(st.integers(-9, 9), st.integers(-9, 9), st.booleans()), min_size=1, max_size=70),
    st.integers(2, 80),
)
def test_any_ink_fits_within_any_budget(rows, nodes):
    x, y, lifts = np.transpose(rows)
    curve = dashcore.reconstruct(dashcore.Ink(x, y, np.cumsum(lifts), t=np.zeros(len(x))), nodes)
    assert len(curve.nodes) <= nodes
    assert len(curve.ink) == len(rows)


@pytest.mark.parametrize("nodes", [2, 3, 40, 900])
def test_a_long_recording_keeps_to_its_budget(nodes):
    turn = np.arange(6000) / 30
    assert len(dashcore.reconstruct(dashcore.Ink(turn + np.sin(turn), np.cos(turn), turn // 50), nodes).nodes) == nodes


@pytest.mark.parametrize("tolerance", [0.01, 0.001])
def test_a_tolerance_is_met_with_no_nodes_to_spare(tolerance):
    curve = dashcore.reconstruct(INK, tolerance=tolerance)
    assert error(curve) <= tolerance < error(dashcore.reconstruct(INK, len(curve.nodes) - 2))


def test_angles_wrap_round_and_time_never_runs_back():
    places = np.arange(60)
    ink = dashcore.Ink(places, places % 7, t=np.cumsum(places % 9 == 0) + places / 100, azimuth=(340 + places) % 360)
    rebuilt = dashcore.reconstruct(ink, 4).ink
    assert (rebuilt.azimuth - ink.azimuth + 180) % 360 == pytest.approx(180, abs=1e-3)
    assert (np.diff(rebuilt.t) >= 0).all()


def test_nodes_can_be_placed_for_other_channels():
    misses = [
        np.abs(dashcore.reconstruct(INK, 30, nodes_for=names).ink.pressure - INK.pressure).mean()
        for names in ("xy", ["pressure"])
    ]
    assert misses[1] < misses[0]


def test_a_contour_stays_closed():
    shape = dashcore.Shape(TRIANGLE)
    curve = dashcore.reconstruct(shape, 4)
    assert curve.ink.points[0].tolist() == curve.ink.points[-1].tolist()
    assert error(curve, as_ink(shape)) < 0.005


def test_the_file_alone_rebuilds_the_sample_and_its_numbers_are_counted(tmp_path):
    curve = dashcore.reconstruct(INK, 30)
    dashcore.save_curve(curve, tmp_path / "a.json")
    assert (
        dashcore.load_curve(tmp_path / "a.json").ink.digest
        == dashcore.read_ink(tmp_path / "a.json")[0].digest
        == curve.ink.digest
    )
    content = json.loads((tmp_path / "a.json").read_text())
    lists = [
        content["nodes"],
        content["stroke_starts"],
        *content["functions"],
        *(part for each in content["channels"].values() for part in each.values()),
    ]
    assert curve.stored_numbers == sum(map(len, lists))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "newer"),
        ({"nodes": [0, 5, 3]}, "damaged"),
        ({"functions": []}, "damaged"),
        ({"nodes": [0, 10**12]}, "limit"),
    ],
)
def test_bad_files_are_refused(change, cause):
    content = json.loads(encode_curve(dashcore.reconstruct(INK, 30))) | change
    with pytest.raises(dashcore.InputError, match=f"a.json: .*{cause}"):
        dashcore.load_curve(named("a.json", json.dumps(content)))


def test_baselines_gain_from_the_numbers_that_pfc_spends():
    table = against_baselines(INK, np.array([40])).set_index("Method")
    others = table.drop("PFC")
    assert (others["At equal nodes %"] > 3 * table["At equal nodes %"]["PFC"]).all()
    assert (others["At equal numbers %"] < others["At equal nodes %"]).all()


def test_repair_fills_a_gap_and_keeps_what_was_recorded():
    kept = np.delete(np.arange(len(INK)), np.s_[20:25])
    repaired, added = dashcore.repair(
        dashcore.Ink.from_channels({name: each[kept] for name, each in INK.channels.items()}, INK.stroke[kept])
    )
    assert np.flatnonzero(added).tolist() == [20, 21, 22, 23, 24]
    assert np.array_equal(repaired.points[kept], INK.points[kept])
    assert np.abs(repaired.points - INK.points).max() < 0.01 * INK.diagonal


@pytest.mark.parametrize("damage", ["gaps", "sparse"])
def test_repair_is_measured_on_points_that_it_never_saw(damage):
    trial = repair_trial(INK, damage, 5)
    errors = trial.errors.set_index("Method")["RMS error %"]
    assert errors["PFC"] < 0.6 * errors["Straight lines"]
    x = INK.x + 1000
    x[trial.kept] = INK.x[trial.kept]
    assert np.array_equal(
        repair_trial(dashcore.Ink(x, INK.y, INK.stroke, INK.t), damage, 5).rebuilt["PFC"], trial.rebuilt["PFC"]
    )


@pytest.mark.parametrize("channels", [np.s_[...], np.s_[..., 0]], ids=["colour", "grey"])
def test_pictures_pass_through_their_nodes_and_damage_is_not_looked_at(channels):
    picture = photo("Flower")[::3, ::3][channels]
    attempts = from_grid(picture, 4)
    for name in ("PFC", "Bilinear", "Bicubic"):
        assert np.array_equal(attempts.rebuilt[name][::4, ::4], attempts.original[::4, ::4])
    assert attempts.scores["PSNR, dB"].min() > 20

    damaged = scratches(picture.shape, 2)
    filled = fill_damage(picture, damaged)
    assert np.array_equal(filled.rebuilt["PFC"], fill_damage(filled.given, damaged).rebuilt["PFC"])
    assert np.array_equal(filled.rebuilt["PFC"][~damaged], filled.original[~damaged])
    assert filled.scores["PSNR, dB"][0] > 19


def test_psnr():
    rebuilt = np.full((2, 2, 3), 25.5)
    rebuilt[0, 1] = 200
    assert psnr(np.zeros((2, 2, 3)), rebuilt, np.eye(2, dtype=bool)) == pytest.approx(20)


def test_a_contest_names_the_best_rival_and_how_it_does():
    figures = pd.Series({"PFC": 2.0, "PFC, two corners": 0.5, "Linear": 3.0, "Cubic": 2.001})
    assert Contest.of(figures) == (2.0, "Cubic", 2.001, "as well")
    assert Contest.of(figures, higher_wins=True) == (2.0, "Linear", 3.0, "better")
    assert Contest.of(figures.drop("Cubic")).outcome == "worse"
