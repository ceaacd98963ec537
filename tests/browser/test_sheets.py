import io
import re

import pandas as pd
import pytest
from PIL import Image

from dashcore.generated.catalogue import silhouette_set
from tests.browser.driving import serving
from tests.making import encoded
from tests.sheets import sheet

EXAMPLES = silhouette_set(3, 5)
PIXELS = [sheet([each.shape.box() for each in EXAMPLES[5 * n : 5 * n + 5]]) for n in range(3)]
SHEETS = {
    f"{name}.png": encoded(Image.fromarray(each)) for name, each in zip(["oak", "ash", "elm"], PIXELS, strict=True)
}


def place(x, y):
    return x / PIXELS[0].shape[1], y / len(PIXELS[0])


def test_sheets_are_taught_measured_compared_and_deleted(visit, tmp_path):
    with serving(tmp_path) as address:
        user = visit(address, "teach").choose("Set", "A new set").fill("Name of the new set", "Leaves")
        user.upload(SHEETS | {"dot.csv": "x,y\n1,1\n1,1"}).sees("Set aside: 1 ruler, 1 label")
        user.pick("Scale").drag_on_the_page(place(100, 420), place(1100, 420)).sees(
            re.compile(r"A pixel is 0\.(1|099)")
        )
        user.click_text("The other pictures have the same scale").press("Add to the set").sees("single dot")
        user.sees("Go by size too").press("Train").sees("right on held-out samples")

        table = pd.read_csv(io.BytesIO(user.go("Shapes", "Measure").download("Download the measurements")))
        assert table["Area"].sum() == pytest.approx(sum((each[:350] < 100).sum() for each in PIXELS) / 100, rel=0.03)
        user.pick("Mean outlines").pick("Map of shapes").sees("of the variance")
        user.go("Shapes", "Compare").sees("15 samples of 3 classes")
        user.go("Shapes", "Find similar").sees(re.compile(r"From \w+\.png, object \d"))

        user.go("Shapes", "Teach").press("Edit").press("Delete this class").press("Delete 5 samples for good")
        user.upload({"yew.png": SHEETS["ash.png"]}).fill("Class", "yew").press("Add to the set").press("Try it")
        user.sees("This model is behind its set").press("Train it again").upload({"s.png": SHEETS["ash.png"]})
        user.sees("5 × yew")


def test_objects_are_dropped_joined_split_and_relabelled(visit, server):
    user = visit(server, "classify").pick("Upload").upload({"oak.png": SHEETS["oak.png"]}).sees("5 objects:")
    user.press("Keep object 5").sees("4 objects:")
    user.pick("Join").drag_on_the_page(place(20, 20), place(640, 340)).sees("3 objects:")
    user.pick("Split").press("Keep object 1").sees("4 objects:")
    user.pick("Draw round").drag_on_the_page(place(100, 560), place(600, 660)).sees("5 objects:")
    user.pick("Relabel").fill("Its class", "holly").press("Keep object 3").sees("1 × holly")
    user.go("Shapes", "Features").sees("Which object?").go("Shapes", "Classify").sees("1 × holly")
    assert "holly" in pd.read_csv(io.BytesIO(user.download("Download all verdicts")))["Verdict"].tolist()
    user.press("Undo my corrections").sees("Set aside: 1 ruler, 1 label")
