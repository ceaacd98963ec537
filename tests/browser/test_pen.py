import io
import re

import numpy as np
import pandas as pd
import pytest
from PIL import Image

import dashcore
from dashcore.formats.curve_file import encode_curve
from dashcore.generated.signatures import signature
from tests.browser.driving import serving
from tests.making import encoded, svc_text


def recorded(user):
    """A row for each point that reached the server."""
    return pd.read_csv(io.BytesIO(user.download("Download the pen's movement")))


def test_the_pad_loses_no_point_of_a_fast_pen_and_keeps_pressure_and_tilt(visit, server):
    user = visit(server, "features").pick("Draw")
    device = user.page.context.new_cdp_session(user.page)
    points = user.on_pad([(50 + 5 * n, 200 + 100 * np.sin(n / 9)) for n in range(101)])
    for number, (x, y) in enumerate(points):
        kind = "mousePressed" if number == 0 else "mouseReleased" if number == 100 else "mouseMoved"
        pen = {
            "pointerType": "pen",
            "force": 0.2 + number / 200,
            "tiltX": 30,
            "button": "left",
            "buttons": int(number < 100),
        }
        device.send("Input.dispatchMouseEvent", {"type": kind, "x": x, "y": y, "clickCount": 1, **pen})
    movement = recorded(user.settle())
    assert len(movement) == 101
    assert movement["Pressure"][:100].tolist() == pytest.approx(0.2 + np.arange(100) / 200, abs=0.01)
    assert set(movement["Altitude, degrees"].round()) == {60}


def test_the_pad_times_each_point_by_its_event_not_by_its_arrival(visit, server):
    seconds = np.linspace(0, 2, 41)
    steady = dashcore.Ink(250 * seconds, 0 * seconds, np.zeros(41, int), seconds)
    movement = recorded(visit(server, "features").pick("Draw").sign(steady))
    assert movement["Speed"].tolist() == pytest.approx([250] * 11, rel=0.02)


def test_finger_strokes_undo_and_clear(visit, server):
    user = visit(server, "features", has_touch=True).pick("Draw").draw([(50, 50), (300, 300)], [(300, 50), (500, 90)])
    user.page.touchscreen.tap(*user.on_pad([(400, 300)])[0])
    movement = recorded(user.settle())
    assert (movement["Stroke"].value_counts().to_dict(), "Pressure" in movement) == ({1: 9, 2: 9, 3: 1}, False)
    assert recorded(user.press("Undo"))["Stroke"].max() == 2
    user.press("Clear").sees("Give it a sample").press("Undo").sees("How the pen moved")


def test_a_held_side_button_neither_draws_in_the_air_nor_loses_a_stroke(visit, server):
    user = visit(server, "features").pick("Draw")
    device = user.page.context.new_cdp_session(user.page)
    tip, side = 1, 2
    steps = [
        ("mousePressed", "left", tip),
        ("mouseMoved", "left", tip),
        ("mousePressed", "right", tip | side),
        ("mouseReleased", "left", side),
        ("mouseMoved", "right", side),
        ("mouseMoved", "right", side),
        ("mousePressed", "left", tip | side),
        ("mouseReleased", "right", tip),
        ("mouseReleased", "left", 0),
    ]
    for (kind, button, held), (x, y) in zip(steps, user.on_pad([(50 * n, 5 * n * n) for n in range(9)]), strict=True):
        event = {"type": kind, "x": x + 20, "y": y + 20, "button": button, "buttons": held, "pointerType": "pen"}
        device.send("Input.dispatchMouseEvent", event)
    assert recorded(user.settle())["Stroke"].value_counts().to_dict() == {1: 4, 2: 3}


def test_a_rejected_palm_leaves_no_stroke(visit, server):
    user = visit(server, "features", has_touch=True).pick("Draw")
    device = user.page.context.new_cdp_session(user.page)
    [(x, y)] = user.on_pad([(500, 350)])
    device.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
    device.send("Input.dispatchTouchEvent", {"type": "touchCancel", "touchPoints": []})
    assert recorded(user.draw([(50, 50), (300, 300)]))["Stroke"].value_counts().to_dict() == {1: 9}


def test_a_signature_is_reconstructed_and_its_model_rebuilds_it(visit, server):
    ink = signature(3, 1)
    user = visit(server, "reconstruct").pick("Upload").upload({"U1S1.TXT": svc_text(ink)}).sees(f"of {len(ink)} points")
    assert len(dashcore.load_curve(user.download("Model")).ink) == len(ink)
    user.pick("Replay").sees("Play").pick("Channels").sees("Seconds").pick("Errors").pick("Against others").sees(
        "the best other, does worse"
    )
    user.go("Rebuilding", "Repair").sees("it has no gaps").click_text("Test it: simulate gaps").sees("PFC fills in")
    user.go("Rebuilding", "Reconstruct").upload({"m.pfc.json": encode_curve(dashcore.reconstruct(ink, 20))})
    user.sees(f"A saved model, with 20 of {len(ink)} points")


def test_columns_are_assigned_over_a_preview_and_hold_for_that_file_alone(visit, server):
    rows = "".join(f"{n};{n * n};{7 * n}\n" for n in range(30))
    user = visit(server, "reconstruct").pick("Upload").upload({"pen.csv": "a;b;c\n" + rows}).sees("headed x and y")
    user.choose("x", "3: c").choose("y", "2: b").click_text("Flip y").sees("of 30 points")
    assert dashcore.read_ink(user.download(re.compile("CSV$")))[0].points[-1].tolist() == [203, -841]
    user.choose("y", "None").sees("headed x and y").upload({"next.csv": "x;y;z\n" + rows}).sees("of 30 points")
    assert dashcore.read_ink(user.download(re.compile("CSV$")))[0].points[-1].tolist() == [29, 841]


def test_pictures_and_the_playground(visit, server):
    flawed = np.full((300, 1100), 120, np.uint8)
    flawed[148:152, 400:600] = 0
    user = visit(server, "rebuild_pictures").sees("Enlarged to 1,280 × 854").pick("Mend flaws").sees("simulated damage")
    user.pick("Upload").upload({"a.png": encoded(Image.fromarray(flawed))}).drag_on_the_page((0.33, 0.5), (0.6, 0.5))
    assert np.array_equal(Image.open(io.BytesIO(user.download("Download the mended"))), np.full_like(flawed, 120))
    user.pick("The paper's two corners").sees("becomes 6.00").go("Rebuilding", "Playground")
    user.choose("Example", "2ˣ from seven").choose("h", "h from four nodes, MHR")
    before = re.findall("at most .* off", user.text)
    assert re.findall("at most .* off", user.go("Shapes", "Teach").go("Rebuilding", "Playground").text) == before != []


def test_writers_are_known_after_a_restart_and_a_deep_link_to_a_cold_server(visit, tmp_path):
    with serving(tmp_path) as address:
        user = visit(address, "identify").sees("Written by Generated writer A").go("Writers", "Gallery")
        first = {f"{n}.txt": svc_text(signature(11, n)) for n in range(5)}
        user.fill("Writer's name", "U1").pick("Upload").upload(first).press("Enrol").sees("Enrolled 5 new samples")
        others = {f"U{u}S{s}.TXT": svc_text(signature(10 + u, s)) for u in range(2, 6) for s in range(1, 6)}
        user.pick("Many writers").upload(others).press("Enrol them all").sees("5 writers, 25 samples")
    with serving(tmp_path) as address:
        user = visit(address, "identify").pick("Upload")
        for u in range(1, 6):
            user.upload({f"U{u}S11.TXT": svc_text(signature(10 + u, 11))}).sees(f"Written by U{u}")
        user.click_text("Compare with").sees("nearest is U5").go("Writers", "Verify").sees("Refused")
        user.go("Writers", "Evaluate").pick("Your gallery").sees("comes first in 100.0%")
        user.go("Writers", "Gallery").press("Edit").press("Delete this writer").press("for good").sees(
            "4 writers, 20 samples"
        )


def test_guided_enrolment_points_out_the_odd_signature(visit, server):
    user = visit(server, "gallery")
    for writer, attempt in ((0, 0), (0, 1), (3, 0)):
        user.sign(signature(writer, attempt)).press("Keep it")
    user.sees("Number 3 differs").press("Leave out number 3").sees("2 so far")
    user.draw([(100, 100), (101, 101)]).press("Keep it").sees("only a dot")


def test_flipping_one_upload_does_not_flip_the_next(visit, tmp_path):
    first, second = (svc_text(signature(writer, 0)) for writer in range(2))
    with serving(tmp_path) as address:
        user = visit(address, "gallery").fill("Writer's name", "Ana").pick("Upload").upload({"1.txt": first})
        user.click_text("Upside down?").click_text("Flip y").press("Enrol").sees("1 writer, 1 sample")
        user.upload({"2.txt": second}).click_text("The same person").press("Enrol").sees("1 writer, 2 samples")
    expected = [dashcore.read_ink(first.encode())[0].flipped(), *dashcore.read_ink(second.encode())]
    stored = dashcore.Gallery(tmp_path / "gallery.db").samples("Ana")
    assert {ink.digest for ink in stored} == {ink.digest for ink in expected}
