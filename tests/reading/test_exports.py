"""Strokes as real programs save them."""

import json

import numpy as np
import pytest

import dashcore
from tests.making import named, workbook

STROKES = [[(100 + 5 * n, 50 + n * n) for n in range(6)], [(200 + 4 * n, 90 - 3 * n) for n in range(6)]]
SLIP = [(400, 300 + 5 * n) for n in range(5)]
PIECES = [stroke[n : n + 2] for stroke in STROKES for n in range(5)]


def pad(*strokes, **last):
    found = [{"penColor": "black", "points": [{"x": x, "y": y} for x, y in stroke]} for stroke in strokes]
    return json.dumps([*found[:-1], found[-1] | last])


def paths(strokes, colour="black", width=2):
    lines = (" ".join(f"{x},{y}" for x, y in stroke) for stroke in strokes)
    return "".join(f'<path fill="none" stroke="{colour}" stroke-width="{width}" d="M{line}"/>' for line in lines)


def unipen(heading, scale=1):
    return heading + "".join(".PEN_DOWN\n" + "".join(f"{x} {-y * scale}\n" for x, y in each) for each in STROKES)


RULING = paths([[(0, y), (500, y)] for y in range(0, 400, 40)], "#aac")
SAME = {
    "pieces in JSON": pad(*PIECES),
    "pieces in SVG": f"<svg>{paths(PIECES)}</svg>",
    "erased": pad(*STROKES, SLIP, SLIP[::2], compositeOperation="destination-out"),
    "painted over in white": pad(*STROKES, SLIP, SLIP, penColor="rgb(255, 255, 255)"),
    "painted over in SVG": f"<svg>{paths([*STROKES, SLIP])}{paths([SLIP], 'white', 9)}</svg>",
    "backdrop and ruling": f'<svg><rect width="500" height="400" fill="#ffe"/>{RULING}{paths(STROKES)}</svg>',
    "an unused mask": f'<svg><mask id="m"><rect width="500" height="400"/></mask>{paths(STROKES)}</svg>',
    "(0, 0) between strokes": json.dumps(
        [{"X": x, "Y": y, "IsEmpty": not x} for x, y in [*STROKES[0], (0, 0), *STROKES[1]]]
    ),
    "SigComp2011.hwr": "".join(
        f"{x} {-y} {p}\r\n" for each in STROKES for x, y, p in [*((*p, 9) for p in each), (5, 5, 0)]
    ),
    "UNIPEN's resolutions": unipen(".X_POINTS_PER_INCH 254\n.Y_POINTS_PER_MM 20\n", 2),
}


@pytest.mark.parametrize("kind", SAME)
def test_each_export_gives_the_strokes_that_were_written(kind):
    [ink] = dashcore.read_ink(named(kind, SAME[kind]))
    assert [ink.points[stroke] for stroke in ink.strokes] == [pytest.approx(np.array(each)) for each in STROKES]


def test_clocks_that_restart_run_on():
    strokes = [[{"x": x, "y": y, "t": 10 * n} for n, (x, y) in enumerate(stroke)] for stroke in STROKES]
    steps = np.diff(dashcore.read_ink(json.dumps(strokes).encode())[0].t)
    assert (np.delete(steps, 5), steps[5] > 0.05) == (pytest.approx([0.01] * 10), True)


def test_unipens_rate_is_its_clock_and_a_question_mark_delineates_what_follows():
    text = ".POINTS_PER_SECOND 200\n" + "".join(unipen(f'.SEGMENT WORD ? OK "{word}"\n') for word in ("to", "be"))
    inks = dashcore.read_ink(text.encode())
    assert [(ink.label, len(ink.strokes), ink.t[1]) for ink in inks] == [
        (w, 2, pytest.approx(0.005)) for w in ("to", "be")
    ]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"elements": [{"x": 9, "y": 9, "points": stroke} for stroke in STROKES]}),
        json.dumps([{"left": 40, "points": stroke} for stroke in STROKES]),
        json.dumps({"strokes": STROKES[:1], "undone": STROKES[1:]}),
        json.dumps([{"x": x, "y": y, "drag": n > 0} for stroke in STROKES for n, (x, y) in enumerate(stroke)]),
        "".join("LM=6\n" + "".join(f"{x} {y}\n" for x, y in stroke) + "ID=leaf\n" for stroke in STROKES),
    ],
    ids=["Excalidraw", "placed", "two drawings", "an unknown flag", "TPS"],
)
def test_an_unknown_layout_is_refused(text):
    with pytest.raises(dashcore.InputError, match="layout that is not known"):
        dashcore.read_ink(text.encode())


@pytest.mark.parametrize(
    ("data", "x"),
    [
        (b'{"x": [1.234, 900, 5], "y": [1, 2, 3]}', [1.234, 900, 5]),
        (workbook([["x", "y"], [1.234, 1], [900, 2], ["5,5", 3]]), [1.234, 900, 5.5]),
        (b'x,y\n"1,200",0.5\n"1,350",2.25\n', [1200, 1350]),
        (b"x;y\n1.200;0,5\n1.350;2,25\n", [1200, 1350]),
        (b"x;y\n1,200;0,5\n900;2,25\n", [1.2, 900]),
    ],
    ids=["JSON", "Excel", "beside points", "beside commas", "a decimal beside commas"],
)
def test_numbers_stay_numbers(data, x):
    assert dashcore.read_ink(data)[0].x.tolist() == x


@pytest.mark.parametrize(
    "content",
    [
        '<mask id="m"><rect width="100" height="100"/></mask><path d="M50 10 90 90 10 90Z"/>',
        '<clipPath id="c"><path d="M50 10 90 90 10 90Z"/></clipPath><rect width="99" height="99" clip-path="url(#c)"/>',
        '<mask id="m"><path fill="#fff" d="M50 10 90 90 10 90Z"/></mask><circle r="200" mask="url(#m)"/>',
    ],
)
def test_a_filled_svg_is_drawn_as_a_browser_draws_it(content):
    assert dashcore.read_shape(f'<svg viewBox="0 0 100 100">{content}</svg>'.encode()).box().mean() == pytest.approx(
        0.5, abs=0.01
    )
