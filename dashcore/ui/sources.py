"""The ways to bring samples. What was brought is kept apart from the widgets, so that it survives a page change."""

from dataclasses import dataclass, field
from urllib.parse import urlsplit
from uuid import uuid4

import streamlit as st

from dashcore.finding.finder import Finder
from dashcore.finding.objects import OBJECTS
from dashcore.formats.pen.pad import PadStroke
from dashcore.formats.source import File, as_file
from dashcore.reading.batch import Batch, read_batch, reread
from dashcore.ui import jobs, show
from dashcore.ui.pen_editor import Reading, ask_reading, preview
from dashcore.ui.reviews import Reviews

BUILT_IN, UPLOAD, DRAW, PHOTO = WAYS = ("Built-in", "Upload", "Draw", "Photo")
TAUGHT = "Taught"
FILE_HELP = "Pictures (PNG, JPEG and the like), PDFs, pen recordings (tables, InkML, JSON and more), or a ZIP of them."


@dataclass
class Picked:
    """One picker's state."""

    slot: str
    way: str | None = None
    """Of the visitor's own choice."""
    way_on_show: str = ""
    built_in: str | None = None
    taught: str | None = None
    files: dict[str, tuple[File, ...]] = field(default_factory=dict)
    strokes: list[PadStroke] = field(default_factory=list)
    drawing: Batch = field(default_factory=Batch)
    chosen: int = 0
    uploads: int = 0
    """How often the files have changed. What was said about some files never holds for the next."""
    reading: Reading = field(default_factory=Reading)
    reviews: Reviews = field(default_factory=Reviews)
    serial: str = field(default_factory=lambda: uuid4().hex)

    def key(self, widget: str) -> str:
        return f"{self.slot} {widget} {self.serial}"

    def turn_to(self, way: str, built_in: str | None = None) -> None:
        """As if the visitor had chosen it. What they brought is kept."""
        self.way, self.built_in, self.serial = way, built_in, uuid4().hex

    def empty(self) -> None:
        """Widgets cannot be emptied, so they get new keys."""
        self.files, self.strokes, self.drawing, self.serial = {}, [], Batch(), uuid4().hex
        self.reading, self.reviews = Reading(), Reviews()
        jobs.forget_all(f"{self.slot}: ")
        jobs.forget("page on show")


def state(slot: str = "sample") -> Picked:
    return st.session_state.setdefault(f"picked {slot}", Picked(slot))


def choose_way(picked: Picked, ways: tuple[str, ...], first: str | None = None) -> str:
    """`first` is the way until the visitor chooses one."""
    if len(ways) == 1:
        return ways[0]
    default = picked.way if picked.way in ways else first or ways[0]
    key = picked.key(f"way {ways} {first}")
    way = st.segmented_control(
        "Source", ways, default=default, required=True, key=key, label_visibility="collapsed", width="stretch"
    )
    if way != default:
        picked.way = way
    return way or default


def choose_built_in(picked: Picked, label: str, names: list[str], default: str) -> str:
    """Until the visitor chooses, each page shows the sample that suits it."""
    key = picked.key(f"built-in {default}")

    def remember() -> None:
        picked.built_in = st.session_state[key]

    return st.selectbox(
        label, names, names.index(picked.built_in if picked.built_in in names else default), key=key, on_change=remember
    )


def upload(picked: Picked, help: str) -> tuple[File, ...]:
    place = st.container()
    whole_folder = st.toggle("Choose a whole folder", key=picked.key("folder"))
    key = picked.key(f"upload {whole_folder}")

    def remember() -> None:
        picked.files[UPLOAD] = tuple(as_file(upload) for upload in st.session_state[key] or ())
        picked.chosen, picked.reading, picked.uploads = -1, Reading(), picked.uploads + 1

    label = "A folder" if whole_folder else "Files or a ZIP"
    on_show = place.file_uploader(
        label, accept_multiple_files="directory" if whole_folder else True, key=key, help=help, on_change=remember
    )
    files = picked.files.get(UPLOAD, ())
    if files and not on_show:
        st.caption(f"Still using {show.plain(files[0].name) if len(files) == 1 else f'your {len(files):,} files'}.")
    return files


def photograph(picked: Picked) -> tuple[File, ...]:
    key = picked.key("camera")

    def remember() -> None:
        photo = st.session_state[key]
        picked.files[PHOTO] = (File.of_bytes("Your photo", photo.getvalue()),) if photo else ()

    if is_a_secure_page():
        st.camera_input("Show the object against a plain background", key=key, on_change=remember)
    else:
        st.file_uploader("Take a photo, against a plain background", "image", key=key, on_change=remember)
    return picked.files.get(PHOTO, ())


def is_a_secure_page() -> bool:
    """Browsers lend the camera to no other. A tablet's file chooser offers it all the same."""
    address = urlsplit(st.context.url or "http://localhost")
    return address.scheme == "https" or address.hostname in ("localhost", "127.0.0.1", "::1")


def read(picked: Picked, files: tuple[File, ...], finder: Finder = OBJECTS) -> Batch | None:
    """What each finder made of the files is kept, so that corrections outlast a visit to a page that seeks another."""
    name = f"{picked.slot}: {finder}"
    if not files:
        jobs.forget_all(f"{picked.slot}: ")
        return None
    if (batch := jobs.run(name, files, lambda progress: read_batch(files, progress, finder))) is None:
        return None
    key = picked.key(f"reading {picked.uploads}")
    picked.reading, place = ask_reading(batch, picked.reading, key)
    columns, flip = dict(picked.reading.columns), picked.reading.flip
    result = jobs.run(f"{name} again", (files, picked.reading), lambda _: reread(batch, columns, flip))
    if result is not None and place is not None:
        preview(result, place, key)
    return result
