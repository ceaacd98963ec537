"""Free handwriting on the pad and on pages, all generated."""

import io

import pandas as pd
from PIL import Image

import dashcore
from dashcore.generated.handwriting import TEXTS, handwriting
from dashcore.recognition.library import Library
from tests.browser.driving import serving
from tests.making import encoded
from tests.paper import note


def test_people_write_a_sentence_and_one_is_known_by_other_words(visit, tmp_path):
    with serving(tmp_path) as address:
        user = visit(address, "gallery").pick("Handwriting")
        for writer, name in enumerate(["Ana", "Bo"]):
            user.fill("Writer's name", name).sign(handwriting(writer, TEXTS[0][:36]), 3, 1300)
            user.sees("1 piece of handwriting to enrol").sees("more words").press("Enrol")
        user.go("Writers", "Identify").pick("Draw").sign(handwriting(1, TEXTS[1][:30]), 3, 1300)
        user.sees("Written by Bo").sees("taken as handwriting").sees("Most alike").sees("Slant")
        user.press("Clear").sign(handwriting(1, "wall"), 3, 200).sees("Not sure").sees("too little writing")
        user.pick("Signature").sees("No signature is enrolled")


def test_pages_are_grouped_named_and_enrolled_and_shapes_become_a_set(visit, tmp_path):
    files = {f"{n}.png": encoded(Image.fromarray(note(3 * (n // 2), TEXTS[n % 2]))) for n in range(4)}
    with serving(tmp_path) as address:
        user = visit(address, "group").sees("4 groups among 12").choose("Generated pile", "Shapes")
        user.fill("Group 1", "oak").fill("Group 2", "ash").press("Save 2 named groups")
        user.pick("Upload").upload(files).sees("2 groups among 4").fill("Group 1", "Ana")
        user.go("Writers", "Gallery").go("Writers", "Group").fill("Group 2", "Bo")
        table = pd.read_csv(io.BytesIO(user.download("Download the groups"))).set_index("File")["Group"]
        user.press("Enrol 2 writers").go("Writers", "Identify")
        user.upload({"new.png": encoded(Image.fromarray(note(3, TEXTS[2])))}).sees(f"Written by {table['2.png']}")
    assert dashcore.Gallery(tmp_path / "gallery.db").writers() == {"Ana": 2, "Bo": 2}
    assert {entry.tag for entry in Library(tmp_path).entries("My groups")} == {"oak", "ash"}
