"""Renews the pictures in docs/pictures, from generated samples."""

import io
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from dashcore.generated.catalogue import silhouette_set
from tests.browser.driving import KEYS, Visitor, chromium, serving
from tests.making import set_files, zipped

FOLDER = Path(__file__).parents[2] / "docs" / "pictures"
STAR = [
    (205, 345),
    (262, 190),
    (305, 48),
    (345, 200),
    (402, 350),
    (275, 250),
    (142, 158),
    (300, 150),
    (462, 152),
    (330, 255),
    (215, 338),
]
SCENES = {
    "home": lambda user: user.open(""),
    "classify": lambda user: user.open("classify").choose("Generated sample", "Drawn house"),
    "present": lambda user: user.open("present").draw(STAR),
    "measure": lambda user: user.open("measure"),
    "compare": lambda user: user.open("compare"),
    "reconstruct": lambda user: user.open("reconstruct"),
    "verify": lambda user: user.open("verify").choose("Generated sample", "Forgery of writer A"),
    "teach": lambda user: (
        user.open("teach")
        .upload({"shapes.zip": zipped(set_files(silhouette_set(3, 12)))})
        .press("Add to the set")
        .press("Train")
    ),
}

if __name__ == "__main__":
    with TemporaryDirectory() as home, serving(home) as address, chromium() as browser:
        user = Visitor(browser.new_page(base_url=address, viewport={"width": 1280, "height": 720}), KEYS[address])
        for name, set_up in SCENES.items():
            set_up(user).page.get_by_role("heading", level=1).click()
            picture = Image.open(io.BytesIO(user.settle().page.screenshot()))
            picture.quantize(dither=Image.Dither.NONE).save(FOLDER / f"{name}.png", optimize=True)
