"""Every feature through the page, the command line and Python, on a small and a large input."""

import shutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import chdir
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import dashcore
from benchmarks import Figures, inputs, timed
from benchmarks.browser import arrive, waited
from dashcore.features import descriptor
from dashcore.formats.export import png
from dashcore.formats.source import as_file
from dashcore.pfc.pictures import enlarged
from dashcore.preparation import prepare
from dashcore.reading.batch import read_batch
from dashcore.reading.naming import label_batch, name_samples
from dashcore.reading.sources import read_pixels
from dashcore.recognition.comparison import compare
from dashcore.recognition.model import Model
from dashcore.recognition.morphometry import Specimens
from dashcore.recognition.recipes import combinations
from dashcore.recognition.review import review
from dashcore.recognition.similarity import ShapeIndex
from dashcore.samples.labelled import Example
from dashcore.writers.enrolment import entries_by_name
from dashcore.writers.evaluation import evaluate
from tests.browser.driving import Visitor, chromium, serving
from tests.paper import form, paged
from tests.sheets import seeds


class Size(NamedTuple):
    pictures: int
    points: int
    writers: int
    photograph_width: int
    seeds: int
    forms: int


SIZES = {"small": Size(40, 500, 4, 400, 30, 2), "large": Size(2500, 50_000, 200, 4000, 1000, 20)}
_QUESTIONED = "questioned/writer 300/9.csv"


class Feature(NamedTuple):
    python: Callable[[], object]
    command: list[str]
    path: str
    on_page: Callable[[Visitor], float]


def _examples() -> list[Example]:
    return label_batch(read_batch(["pictures"]))[0]


def _teach() -> object:
    return review(Model(_examples()))


def _search() -> object:
    shapes = [example.shape for example in _examples()]
    return ShapeIndex(shapes).ranking(shapes[0])


def _evaluate() -> object:
    return evaluate(name_samples(read_batch(["writers"]), "writer")[0])


def _give(file: str, *choices: str, buttons: tuple[str, ...] = ()) -> Callable[[Visitor], float]:
    """The wait after the upload, and after each button that follows it."""

    def use(visitor: Visitor) -> float:
        for choice in choices:
            visitor.pick(choice)
        seconds = waited(visitor.upload({Path(file).name: Path(file).read_bytes()}))
        return seconds + sum(waited(visitor.press(button)) for button in buttons)

    return use


FEATURES = {
    "classify": Feature(
        lambda: dashcore.builtin_model("drawings").classify(Path("pictures").glob("*/*")),
        ["classify", "pictures", "-m", "drawings"],
        "classify",
        _give("pictures.zip", "Upload"),
    ),
    "teach and score": Feature(
        _teach,
        ["train", "pictures", "-o", "pictures.model"],
        "teach",
        _give("pictures.zip", buttons=("Add to the set", "Train")),
    ),
    "find similar": Feature(_search, [], "find_similar", _give("pictures.zip", "Upload")),
    "features": Feature(
        lambda: descriptor("ndh").table([example.shape for example in _examples()]),
        ["features", "pictures", "--features", "ndh"],
        "features",
        _give("pictures.zip", "A labelled set", "Upload"),
    ),
    "compare": Feature(
        lambda: compare(_examples(), combinations(["ring-wedge-straightened"], ["auto", "rbf", "mlp", "tree"])),
        ["compare", "pictures"],
        "compare",
        _give("pictures.zip", "Upload"),
    ),
    "measure a sheet": Feature(
        lambda: Specimens.measured([Example(each, "") for each in dashcore.read_shapes("sheet.png")]).table,
        ["measure", "sheet.png"],
        "measure",
        _give("sheet.png", "Upload"),
    ),
    "name a sheet": Feature(
        lambda: dashcore.builtin_model("drawings").classify(dashcore.read_shapes("sheet.png")),
        ["classify", "sheet.png", "-m", "drawings"],
        "classify",
        _give("sheet.png", "Upload"),
    ),
    "reconstruct": Feature(
        lambda: dashcore.reconstruct(dashcore.read_ink("pen.csv")[0]).ink,
        ["reconstruct", "pen.csv"],
        "reconstruct",
        _give("pen.csv", "Upload"),
    ),
    "repair": Feature(
        lambda: dashcore.repair(dashcore.read_ink("pen.csv")[0]),
        ["repair", "pen.csv"],
        "repair",
        _give("pen.csv", "Upload"),
    ),
    "enlarge": Feature(
        lambda: enlarged(read_pixels(as_file("photo.jpg")).pixels, 2),
        ["enlarge", "photo.jpg", "-o", "enlarged"],
        "rebuild_pictures",
        _give("photo.jpg", "Upload"),
    ),
    "evaluate": Feature(
        _evaluate,
        ["evaluate", "writers", "--references", "5"],
        "evaluate",
        _give("writers.zip", "Upload"),
    ),
    "enrol": Feature(
        lambda: dashcore.Gallery("python.db").enrol_all(entries_by_name(read_batch(["writers"]))[0]),
        ["enrol", "writers", "-g", "command.db"],
        "gallery",
        _give("writers.zip", "Many writers", buttons=("Enrol them all",)),
    ),
    "identify": Feature(
        lambda: dashcore.Gallery("python.db").identify(_QUESTIONED),
        ["identify", _QUESTIONED, "-g", "command.db"],
        "identify",
        _give(_QUESTIONED, "Upload"),
    ),
    "verify": Feature(
        lambda: dashcore.Gallery("python.db").verify("writer 300", _QUESTIONED),
        ["verify", "writer 300", _QUESTIONED, "-g", "command.db"],
        "verify",
        _give(_QUESTIONED, "Upload"),
    ),
    "check a pile": Feature(
        lambda: [
            *map(partial(dashcore.Gallery("python.db").verify, "writer 300"), dashcore.find_signatures("forms.pdf"))
        ],
        ["verify", "writer 300", "forms.pdf", "-g", "command.db"],
        "verify",
        _give("forms.pdf", "Upload"),
    ),
    "group": Feature(lambda: dashcore.group("writers"), ["group", "writers"], "group", _give("writers.zip", "Upload")),
}


def every_feature(_: Path) -> Figures:
    """In seconds. A command's time includes its start; Python's and a page's do not."""
    prepare()
    yield "--help", _command(["--help"])
    for title, size in SIZES.items():
        with TemporaryDirectory() as folder, chdir(folder), serving(folder) as address, chromium() as browser:
            _write_inputs(size)
            for name, feature in FEATURES.items():
                visitor = arrive(browser, address, feature.path)
                yield f"{name}, {title}, page", feature.on_page(visitor)
                if visitor.page.get_by_test_id("stAlertContentError").count():
                    raise RuntimeError(visitor.text)
                visitor.page.close()
                if feature.command:
                    yield f"{name}, {title}, command", _command(feature.command)
                yield f"{name}, {title}, Python", timed(feature.python)[0]


def _command(arguments: list[str]) -> float:
    command = [sys.executable, "-m", "dashcore", *arguments]
    return timed(partial(subprocess.run, command, capture_output=True, check=True))[0]


def _write_inputs(size: Size) -> None:
    inputs.write_pictures(Path("pictures"), size.pictures)
    inputs.write_signatures(Path("writers"), size.writers, range(5))
    inputs.write_signatures(Path("questioned"), 1, range(9, 10))
    inputs.write_recording(Path("pen.csv"), size.points)
    inputs.write_photograph(Path("photo.jpg"), size.photograph_width)
    Path("sheet.png").write_bytes(png(~seeds(size.seeds, 60)))
    Path("forms.pdf").write_bytes(paged([form(300, 10 + number) for number in range(size.forms)]))
    for folder in ("pictures", "writers"):
        shutil.make_archive(folder, "zip", folder)
