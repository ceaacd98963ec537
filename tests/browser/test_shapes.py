import io
import re

import pandas as pd
import pytest
from playwright.sync_api import expect

import dashcore
from dashcore.generated.catalogue import silhouette_set
from dashcore.generated.signatures import signature
from tests.browser.driving import serving
from tests.making import SQUARE, TRIANGLE, png, set_files, write_files, zipped

EXAMPLES = silhouette_set(5, 8)
TRIANGLE_STROKE = [(120, 320), (300, 60), (480, 320), (145, 328)]


def test_a_drawn_triangle_is_a_triangle_and_follows_to_other_pages(visit, server):
    user = visit(server).press("Name a shape", "link").pick("Draw").draw(TRIANGLE_STROKE).sees("It is a triangle")
    user.sees("3 corners").click_text("Use another model").choose("Model", "Geometric shapes, by a").sees(
        "It is triangle"
    )
    user.click_text("What the published methods measure").sees("This model goes by these")
    user.go("Rebuilding", "Reconstruct").sees("of 25 points")
    assert user.page.locator("polyline").count() == 1


def test_a_batch_goes_on_past_a_bad_file(visit, server):
    user = (
        visit(server, "classify")
        .pick("Upload")
        .upload({"a.png": png(TRIANGLE), "empty.png": b"", "b.png": png(SQUARE)})
    )
    user.sees("2 named")
    assert "empty.png: The file is empty" in user.text
    assert pd.read_csv(io.BytesIO(user.download("Download all verdicts")))["Verdict"].tolist() == [
        "triangle",
        "square",
        "no verdict",
    ]
    user.choose("Which of the", "a.png").click_text("Correct what was found").press("Least size").click_text(
        "Swap object and background"
    )
    assert user.page.get_by_test_id("stAlertContentError").count() == 0


def test_a_photo_can_be_taken(visit, server):
    user = visit(server, "classify").pick("Photo")
    user.page.wait_for_function("document.querySelector('video')?.currentTime > 1")
    user.press("Take Photo").sees("Download the verdict")


def test_a_zip_is_compared_and_a_cell_leads_to_its_samples(visit, server):
    user = visit(server, "compare").pick("Upload").upload({"set.zip": zipped(set_files(EXAMPLES))})
    user.sees("40 samples of 5 classes").click_point("confusion").sees(re.compile(r"\d × family 01, called family 01"))
    user.pick("By class").pick("Decision regions").pick("Inside the model").choose("Method", "Decision tree")
    user.sees("The first fold's tree").pick("Robustness").sees("Rotation, degrees")

    report = user.download("Download the report").decode()
    user.go("Shapes", "Features").go("Shapes", "Compare", wait=False).sees("Rotation, degrees")
    assert "Cancel" not in user.text
    user.page.set_content(report)
    user.sees("Classifier comparison")
    assert user.page.locator(".main-svg").count() >= 10


def test_a_table_shows_its_roles_and_takes_changes(visit, server):
    rows = "".join(f"{n},{n * 3 % 7},{n * 2 % 5 + n // 20},{'ab'[n // 20]}\n" for n in range(40))
    user = visit(server, "compare").pick("Upload").sees("A table of features is welcome")
    user.upload({"t.csv": "Specimen ID,length,width,class\n" + rows}).sees("40 samples of 2 classes")
    user.click_cell(330, 0, 40, clicks=2).page.get_by_role("option", name="feature").click()
    user.sees("0.0 % errors")


def test_a_comparison_survives_a_page_change_and_can_be_cancelled(visit, tmp_path):
    # On a server of its own, where no other visitor has the result already.
    with serving(tmp_path) as address:
        user = visit(address).go("Shapes", "Compare", wait=False).press("Cancel").sees("Cancelled")
        user.page.get_by_role("button", name="Start again").click()
        user.page.get_by_role("button", name="Cancel").wait_for()
        user.go("Rebuilding", "Playground").go("Shapes", "Compare").sees("210 samples of 7 classes")


def test_features_of_a_sample_and_of_a_folder(visit, server, tmp_path):
    user = visit(server, "features")
    user.page.get_by_role("slider", name="Rotate").press("End")
    user.settle().sees("almost the same").choose("Features", "Densities, 4×4").sees(
        re.compile("(somewhat|very) different")
    )
    user.click_text("Set a second sample beside it").sees("of the two samples")
    user.pick("A labelled set").pick("Upload").click_text("Choose a whole folder")
    user.page.locator("input[type=file]").set_input_files(write_files(tmp_path / "set", set_files(EXAMPLES[:16])))
    user.sees("16 samples in 2 classes").settle().click_point("map").sees(re.compile(r"family 0\d: set/family"))


def test_the_papers_are_rerun(visit, server):
    user = visit(server, "papers").sees("The paper reports 3.75 %")
    user.pick("Handwritten vowels").sees("of the cases converge").pick("Upload")
    user.pick("Irregular shapes").upload({"set.zip": zipped(set_files(EXAMPLES))}).sees("come from clustering")


def test_similar_shapes_are_found(visit, server):
    visit(server, "find_similar").sees("Most alike: family 03")


def test_teaching_survives_a_restart_and_takes_corrections(visit, tmp_path):
    with serving(tmp_path) as address:
        user = visit(address, "teach").upload({"set.zip": zipped(set_files(EXAMPLES))}).press("Add to the set")
        user.press("Edit").fill("Name of the class", "oak").press("Rename").press("Train").sees(
            "right on held-out samples"
        )
        assert "oak" in dashcore.load_model(user.download("Download the model")).classes
    with serving(tmp_path) as address:
        user = (
            visit(address, "teach")
            .press("Try it")
            .pick("Upload")
            .upload({"new.png": png(silhouette_set(1, 12)[-1].shape)})
        )
        user.sees("It is oak").pick("Draw").draw(TRIANGLE_STROKE).sees("Unknown")
        user.press("Wrong? Correct it").choose("It really is", "tent").press("Add it to the set").sees("It is tent")


def test_an_audience_signs_and_nothing_of_it_is_stored(visit, tmp_path):
    with serving(tmp_path) as address:
        user = visit(address, "present").pick("Signing").fill("Name", "Ana")
        for attempt in range(3):
            user.sees(f"sign {3 - attempt} more").sign(signature(0, attempt)).press("Remember it")
        user.press("Next person").sign(signature(0, 9)).sees("Written by Ana")
        user.press("Next person").sign(signature(1, 0)).sees("Nobody here")
    assert dashcore.Gallery(tmp_path / "gallery.db").writers() == {}


@pytest.mark.parametrize("path", ["classify", "present"])
def test_on_a_phone_the_verdict_is_in_view_after_drawing(visit, server, path):
    user = visit(server, path)
    user.page.set_viewport_size({"width": 390, "height": 760})
    (user.pick("Draw") if path == "classify" else user.settle()).draw(TRIANGLE_STROKE)
    expect(user.page.get_by_text("It is a triangle")).to_be_in_viewport(ratio=1)
