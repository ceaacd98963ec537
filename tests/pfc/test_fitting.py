import json
import re
import zlib
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.ndimage import distance_transform_edt

import dashcore
from dashcore.formats.curve_file import encode_curve
from dashcore.generated.signatures import signature
from dashcore.imaging.drawing import draw_lines
from dashcore.pfc.baselines import against_baselines
from dashcore.pfc.contest import Contest
from dashcore.pfc.fitting import as_ink, rms_error
from dashcore.pfc.segments import PALETTE, fit_segments, segment_costs
from dashcore.samples.ink import draw_ink
from tests.making import TRIANGLE, disc, named

INK = signature(0, 0)


def error(curve, ink=INK):
    return rms_error(ink, curve.ink.points)


def test_nodes_are_kept_exactly_and_so_are_the_strokes():
    curve = dashcore.reconstruct(INK, 50)
    assert len(curve.nodes) == 50
    assert error(curve) < 0.002
    assert np.array_equal(curve.ink.stroke, INK.stroke)
    for name, values in INK.channels.items():
        assert curve.ink.channels[name][curve.nodes] == pytest.approx(values[curve.nodes])
        assert np.abs(curve.ink.channels[name] - values).mean() < 0.02 * np.ptp(values)


def test_the_search_agrees_with_trying_every_choice():
    points = np.random.default_rng(1).normal(size=(22, 2)).cumsum(axis=0)

    def cost(nodes):
        return sum(fit_segments(column, np.array(nodes))[2].sum() for column in points.T)

    assert segment_costs(points)[3, 9] == pytest.approx(cost([3, 12]), rel=1e-5)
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
        *(part for each in content["channels"].values() for part in each.values()),
    ]
    assert curve.stored_numbers == sum(map(len, lists))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 3}, "newer"),
        ({"nodes": [0, 5, 3]}, "damaged"),
        ({"functions": []}, "damaged"),
        ({"version": 1, "nodes": [0, 10**12]}, "limit"),
    ],
)
def test_bad_files_are_refused(change, cause):
    content = json.loads(encode_curve(dashcore.reconstruct(INK, 30))) | change
    if content["version"] == 1:
        del content["check"]
    with pytest.raises(dashcore.InputError, match=f"a.json: .*{cause}"):
        dashcore.load_curve(named("a.json", json.dumps(content)))


def test_baselines_gain_from_the_numbers_that_pfc_spends():
    table = against_baselines(INK, np.array([40])).set_index("Method")
    others = table.drop("PFC")
    assert (others["At equal nodes %"] > 3 * table["At equal nodes %"]["PFC"]).all()
    assert (others["At equal numbers %"] < others["At equal nodes %"]).all()


@pytest.mark.parametrize("writer", [2, 5])
def test_more_nodes_are_never_worse(writer):
    ink = signature(writer, 0)
    ink = dashcore.Ink(ink.x, ink.y, np.arange(len(ink)) // 25)
    errors = np.array([error(dashcore.reconstruct(ink, nodes), ink) for nodes in range(15, 32)])
    assert (errors[1:] <= errors[:-1] * 1.001).all()


def test_a_saved_model_opens_as_it_was_saved():
    saved = dashcore.reconstruct(INK, 20)
    reopened = dashcore.reconstruct(dashcore.read_ink(encode_curve(saved))[0])
    assert (reopened.nodes.tolist(), reopened.ink.digest) == (saved.nodes.tolist(), saved.ink.digest)


def test_a_changed_digit_is_noticed_and_a_changed_layout_is_none():
    data = encode_curve(dashcore.reconstruct(INK, 20))
    assert len(dashcore.load_curve(json.dumps(json.loads(data), indent=2).encode()).nodes) == 20
    for digit in list(re.finditer(rb"(?<![\d.])[1-8]", data))[::7]:
        with pytest.raises(dashcore.InputError):
            dashcore.read_ink(data[: digit.start()] + b"9" + data[digit.end() :])


def test_the_functions_that_files_name_by_their_places_stay_there():
    assert zlib.crc32(str([(each.family, float(each.s)) for each in PALETTE[:32]]).encode()) == 254722116


def test_a_scan_is_rebuilt_as_its_strokes():
    drawn = draw_ink(INK, 700, 5)
    rebuilt = dashcore.reconstruct(dashcore.Shape(drawn)).ink
    again = draw_lines((rebuilt.points[stroke] for stroke in rebuilt.strokes), drawn.shape, 5)
    off_the_ink, missed = (distance_transform_edt(~a)[b].max() for a, b in ((drawn, again), (again, drawn)))
    assert max(off_the_ink, missed) < 8
    assert len(rebuilt.strokes) < 20


def test_every_part_of_a_picture_is_rebuilt_with_its_holes():
    ink = dashcore.reconstruct(dashcore.Shape(np.hstack([TRIANGLE, disc(80) & ~disc(25)]))).ink
    assert [round(np.ptp(ink.x[stroke]), -1) for stroke in ink.strokes] == [150, 160, 50]


def test_a_contest_names_the_best_rival_and_how_it_does():
    figures = pd.Series({"PFC": 2.0, "PFC, two corners": 0.5, "Linear": 3.0, "Cubic": 2.001})
    assert Contest.of(figures) == (2.0, "Cubic", 2.001, "as well")
    assert Contest.of(figures, higher_wins=True) == (2.0, "Linear", 3.0, "better")
    assert Contest.of(figures.drop("Cubic")).outcome == "worse"
