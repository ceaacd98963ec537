import io
import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import dashcore
from dashcore.formats.export import to_csv
from dashcore.formats.repaired_table import repaired_table
from dashcore.generated.signatures import signature
from dashcore.pfc.repair import doubtful_lifts, repair_trial, without_doubtful_lifts
from dashcore.samples.motion import steady_times
from tests.making import named, svc_text, workbook
from tests.reading.formats import PEN_FILES

INK = signature(0, 0)
LOST = np.s_[20:25]
TABLE = pd.DataFrame(
    {"stroke": INK.stroke, "x": INK.x, "y": -INK.y, "time (ms)": 1.7e12 + 1000 * INK.t, "p": INK.pressure, "note": "n"}
).round(3)


def without(ink, rows):
    kept = np.delete(np.arange(len(ink)), rows)
    return dashcore.Ink.from_channels({name: each[kept] for name, each in ink.channels.items()}, ink.stroke[kept])


def with_empty_rows(table, empty=""):
    holed = table.astype(object)
    holed.loc[holed.index[LOST], [each for each in ("x", "y", "p") if each in table]] = empty
    return holed


def stays_near_its_neighbours(ink, rate):
    repaired, added = dashcore.repair(ink, rate)
    assert np.array_equal(repaired.points[~added], ink.points)
    assert len(repaired.strokes) == len(ink.strokes)
    before, steps = np.cumsum(~added)[added] - 1, np.linalg.norm(np.diff(ink.points, axis=0), axis=1)
    assert (ink.stroke[before] == ink.stroke[before + 1]).all()
    reach = 2 * steps[before] + 1.5 * np.array([*steps[:1], *steps, *steps[-1:]])[np.add.outer(before, [0, 2])].min(
        axis=1, initial=np.inf
    )
    assert (np.linalg.norm(repaired.points[added] - ink.points[before], axis=1) <= reach + 1e-9).all()


@pytest.mark.parametrize("rate", [None, 400])
@pytest.mark.parametrize("kind", PEN_FILES)
def test_every_readers_samples_stay_on_their_line(kind, rate):
    stays_near_its_neighbours(dashcore.read_ink(PEN_FILES[kind].encode())[0], rate)


@given(
    st.lists(
        st.tuples(
            *[st.integers(-20, 20)] * 2, st.sampled_from([0, 1e-6, 0.01, 0.01, 0.05, 2, -0.01]), st.integers(0, 7)
        ),
        min_size=1,
        max_size=40,
    ),
    st.sampled_from([None, 100]),
    st.booleans(),
)
def test_so_does_any_ink_under_any_clock(rows, rate, has_a_clock):
    x, y, t, lifts = np.cumsum([(*row[:3], row[3] == 0) for row in rows], axis=0).T
    stays_near_its_neighbours(dashcore.Ink(x, y, lifts, t if has_a_clock else None), rate)


@pytest.mark.parametrize("has_a_clock", [True, False])
def test_a_gap_is_filled_where_the_pen_went(has_a_clock):
    turn = np.arange(200) / 30
    ink = dashcore.Ink(np.cos(turn), np.sin(turn), t=np.arange(200) / 100 if has_a_clock else None)
    repaired, added = dashcore.repair(without(ink, LOST))
    assert np.flatnonzero(added).tolist() == [20, 21, 22, 23, 24]
    assert np.abs(repaired.points - ink.points).max() < 0.002


@pytest.mark.parametrize("rate", [30, 60, 200])
def test_a_complete_recording_with_a_pause_gets_nothing_unless_its_rate_is_raised(rate):
    steps = np.arange(60)
    ink = dashcore.Ink(np.maximum(steps - 30, 0), np.minimum(steps, 30), t=steps / rate + (steps > 30))
    assert not dashcore.repair(ink).added.any()
    raised = dashcore.repair(ink, 2 * rate).ink
    assert (len(raised), np.minimum(np.abs(raised.x), np.abs(raised.y - 30)).max() < 0.3) == (118, True)


def test_repeated_stamps_are_not_spread_across_a_lift():
    ink = dashcore.Ink(range(8), range(8), [0] * 5 + [1] * 3, [0, 0.01, 0.02, 0.02, 0.02, 2, 2.01, 2.02])
    assert steady_times(ink)[:5] == pytest.approx(np.arange(5) / 100)


def test_wacoms_stamps_count_seconds_within_a_stroke():
    rows = "".join(f"{n // 50},{n},{n},{1722443386312.649 + n // 50 * 1900 + n % 50 * 0.004:.3f}\n" for n in range(100))
    [ink] = dashcore.read_ink(f"idx,SPLINE_X,SPLINE_Y,SENSOR_TIMESTAMP\n{rows}".encode())
    assert ink.t[[1, 49, 50]] == pytest.approx([0.004, 0.196, 1.9], abs=1e-3)


@pytest.mark.parametrize("empty", ["", "NaN", "NA"])
def test_rows_without_a_position_are_gaps_and_the_table_is_kept(empty):
    file = named("a.csv", with_empty_rows(TABLE, empty).to_csv(index=False))
    [ink] = dashcore.read_ink(file)
    table = pd.read_csv(io.StringIO(to_csv(repaired_table(file, ink, *dashcore.repair(ink)))))
    assert np.flatnonzero(table.pop("added")).tolist() == [20, 21, 22, 23, 24]
    pd.testing.assert_frame_equal(table.drop(table.index[LOST]), TABLE.drop(TABLE.index[LOST]))
    assert (table[["x", "y"]] - TABLE[["x", "y"]]).abs().max().max() < 0.01 * INK.diagonal


def test_bare_empty_rows_are_lifts_until_the_user_says_otherwise():
    [ink] = dashcore.read_ink(with_empty_rows(TABLE[["x", "y"]][:60], "NaN").to_csv(index=False).encode())
    assert (len(ink.strokes), doubtful_lifts(ink).sum(), len(dashcore.repair(without_doubtful_lifts(ink)).ink)) == (
        2,
        1,
        60,
    )


SHORT = TABLE.drop(TABLE.index[LOST])
FILES = {
    "decimal commas": (SHORT.to_csv(index=False, sep=";", decimal=","), -1),
    "Excel": (workbook([[*SHORT], *SHORT.to_numpy().tolist()]), -1),
    "JSON": (json.dumps(SHORT.to_dict("records")), -1),
    "SVC2004": (svc_text(without(INK, LOST)), -20),
}


@pytest.mark.parametrize("kind", FILES)
@pytest.mark.parametrize("flip", [False, True])
def test_added_rows_are_in_the_files_own_units_and_direction(kind, flip):
    [ink] = dashcore.read_ink(file := named("a", FILES[kind][0]))
    ink = ink.flipped() if flip else ink
    [again] = dashcore.read_ink(to_csv(repaired_table(file, ink, *dashcore.repair(ink))).encode())
    assert np.abs(again.y / FILES[kind][1] - INK.y).max() < 0.01 * INK.diagonal
    assert (again.stroke.tolist(), again.t) == (INK.stroke.tolist(), pytest.approx(INK.t, abs=0.002))


@pytest.mark.parametrize("damage", ["gaps", "sparse"])
def test_repair_is_measured_on_points_that_it_never_saw(damage):
    trial = repair_trial(INK, damage, 5)
    errors = trial.errors.set_index("Method")["RMS error %"]
    assert errors["PFC"] < min(0.6 * errors["Straight lines"], errors["Cubic spline"])
    x = INK.x + 1000
    x[trial.kept] = INK.x[trial.kept]
    assert np.array_equal(
        repair_trial(dashcore.Ink(x, INK.y, INK.stroke, INK.t), damage, 5).rebuilt["PFC"], trial.rebuilt["PFC"]
    )
