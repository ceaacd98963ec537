import numpy as np
import pytest

import dashcore
from dashcore.formats.pen.pad import pad_ink
from tests.making import named
from tests.reading.formats import PEN_FILES


@pytest.mark.parametrize("kind", PEN_FILES)
def test_each_format_gives_the_same_strokes(kind):
    [ink] = dashcore.read_ink(named("sample", PEN_FILES[kind]))
    assert (ink.points.tolist(), ink.stroke.tolist()) == ([[1, 2], [3, 5], [6, 9], [10, 14]], [0, 0, 1, 1])
    if kind in ("hwr", "InkML", "Quick Draw", "pairs", "SVG"):
        assert ink.t is None
    else:
        assert ink.t == pytest.approx([0, 0.01, 0.02, 0.03])


def test_svc_angles_are_in_degrees():
    [ink] = dashcore.read_ink(PEN_FILES["SVC2004 task 2"].encode())
    assert (ink.azimuth[0], ink.altitude[0], ink.pressure.tolist()) == (90, 45, [7, 8, 7, 8])


def test_inkml_second_differences():
    [ink] = dashcore.read_ink(b"""<ink><trace>100 200,'10'20,"1"-2,3-5,* *,!7!8</trace></ink>""")
    assert ink.points.tolist() == [[100, 200], [110, 220], [121, 238], [135, 251], [152, 259], [7, 8]]


def inkml(channels, trace, source="tablet"):
    """`channels` maps each name to its unit, its resolution and the resolution's unit."""
    declared = "".join(f'<channel name="{name}" units="{unit}"/>' for name, (unit, _, _) in channels.items())
    properties = "".join(
        f'<channelProperty channel="{name}" name="resolution" value="{value}" units="{unit}"/>'
        for name, (_, value, unit) in channels.items()
    )
    text = f"""<ink><context><inkSource xml:id="{source}"><traceFormat>{declared}</traceFormat>
        <channelProperties>{properties}</channelProperties></inkSource></context><trace>{trace}</trace></ink>"""
    return dashcore.read_ink(text.encode())[0]


SQUARE = dict.fromkeys("XY", ("cm", 1000, "1/cm"))


@pytest.mark.parametrize(
    ("source", "x", "y", "height"),
    [
        ("tablet", (300, "1/in"), (400, "1/in"), 30),
        ("tablet", (0.04, "mm"), (0.03, "mm"), 30),
        ("inkSrc0", (300, "1/in"), (400, "1/in"), 40),
    ],
)
def test_inkml_axes_are_brought_to_one_scale_unless_office_has_done_so(source, x, y, height):
    ink = inkml({"X": ("dev", *x), "Y": ("dev", *y)}, "0 0,30 40", source)
    assert ink.points[1] == pytest.approx([30, height])


def test_inkml_time_and_tilt_follow_their_resolution():
    channels = SQUARE | {"T": ("s", 1000, "1/s")} | dict.fromkeys(("OTx", "OTy"), ("deg", 100, "1/deg"))
    ink = inkml(channels, "0 0 0 3000 0,5 5 8 0 100")
    assert np.array([ink.t, ink.azimuth, ink.altitude]) == pytest.approx(np.array([[0, 0.008], [0, 90], [60, 89]]))


def test_inkml_angles_that_are_always_zero_were_not_sensed():
    channels = SQUARE | dict.fromkeys(("OA", "OE"), ("deg", 1000, "1/deg"))
    assert list(inkml(channels, "0 0 0 0,5 5 0 0").channels) == ["x", "y"]
    ink = inkml(channels, "0 0 0 45000,5 5 0 50000")
    assert (ink.azimuth.tolist(), ink.altitude.tolist()) == ([0, 0], [45, 50])


def test_unipen_segments_are_samples():
    text = '.WRITER_ID w7\n.SEGMENT CHARACTER 0 OK "a"\n.SEGMENT CHARACTER 2:0-2:0 ? "b"\n' + PEN_FILES["UNIPEN"]
    assert [(ink.writer, ink.label, len(ink)) for ink in dashcore.read_ink(text.encode())] == [
        ("w7", "a", 2),
        ("w7", "b", 1),
    ]


def test_quick_draw_has_a_labelled_sample_a_line():
    assert [ink.label for ink in dashcore.read_ink((PEN_FILES["Quick Draw"] * 3).encode())] == ["zigzag"] * 3


@pytest.mark.parametrize("backdrop", ["", '<rect width="100" height="100" fill="white"/>'])
def test_a_filled_svg_is_a_picture_with_its_holes(backdrop):
    ring = '<path fill-rule="evenodd" fill="red" d="M10 10H90V90H10ZM30 30H70V70H30Z"/>'
    mask = dashcore.read_shape(f"<svg>{backdrop}{ring}</svg>".encode()).mask
    rows, columns = np.nonzero(mask)
    assert mask.sum() / (np.ptp(rows) * np.ptp(columns)) == pytest.approx(0.75, abs=0.01)


def test_illustrators_harmless_entities_are_read():
    text = '<!DOCTYPE svg [<!ENTITY ns_svg "http://www.w3.org/2000/svg">]><svg xmlns="&ns_svg;"><circle r="9"/></svg>'
    assert dashcore.read_shape(text.encode()).mask.mean() == pytest.approx(np.pi / 4, abs=0.06)


DOUBLING = "".join(f'<g id="g{n + 1}"><use href="#g{n}"/><use href="#g{n}"/></g>' for n in range(30))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("9\n1 2 3 1\n4 5 6 1\n", "cut short"),
        ("2\n1 2 3 1\n4 5\n", "Line 3 has 2 values"),
        ("<ink>\n<trace>1 2, 3 4</ink>", "broken at line 2"),
        ("<ink><trace>1 2, three 4</trace></ink>", "not a point"),
        ("<ink></ink>", "no point"),
        ('[{"x": 1,\n"y": 2', "broken or cut short at line 2"),
        ('{"name": "Ana"}', "no pen strokes"),
        ('{"x": [1, NaN], "y": [1, 2]}', "Point 2"),
        ('<!DOCTYPE ink [<!ENTITY a SYSTEM "secret.txt">]><ink><trace>&a;</trace></ink>', "entities"),
        ('<!DOCTYPE ink [<!ENTITY a "1 2,"><!ENTITY b "&a;&a;">]><ink><trace>&b;</trace></ink>', "entities"),
        ('<svg><image href="secret.png" width="9" height="9"/></svg>', "linked files are not read"),
        (f'<svg><circle id="g0" r="1"/>{DOUBLING}</svg>', "limit"),
        ('<svg><g id="a"><use href="#a"/></g></svg>', "limit"),
        ("<ink>" + "<traceGroup>" * 500 + "</traceGroup>" * 500 + "</ink>", "limit"),
    ],
    ids=lambda value: value[:25],
)
def test_a_bad_file_is_named_with_the_cause(text, cause):
    with pytest.raises(dashcore.InputError, match=f"sample: .*{cause}"):
        dashcore.read_ink(named("sample", text))


def test_the_pad_keeps_only_what_the_device_senses():
    mouse = pad_ink([{"pointer": "mouse", "points": [[0, 0, 5000, 0.5, 0, 0], [3, 4, 5020, 0.5, 0, 0]]}])
    assert (mouse.t.tolist(), mouse.pressure, mouse.azimuth) == ([0, 0.02], None, None)
    pen = pad_ink([{"pointer": "pen", "points": [[0, 0, 0, 0.2, 30, 0], [3, 4, 8, 0.6, 0, 45]]}])
    assert np.array([pen.pressure, pen.azimuth, pen.altitude]) == pytest.approx(
        np.array([[0.2, 0.6], [0, 90], [60, 45]])
    )
