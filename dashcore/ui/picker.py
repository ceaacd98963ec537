"""The one sample picker. What was picked is kept apart from the widgets, so that it survives a page change."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from uuid import uuid4
from weakref import WeakKeyDictionary

import streamlit as st

from dashcore.arrays import Array
from dashcore.errors import InputError
from dashcore.files.batch import Batch, read_batch, reread
from dashcore.files.folders import list_files
from dashcore.files.labels import label_batch
from dashcore.files.pen.pad import PadStroke, pad_ink
from dashcore.files.reading import require_picture
from dashcore.files.source import File, as_file
from dashcore.ink import Ink
from dashcore.labelled import Example, Measured, classes_of
from dashcore.samples.catalogue import SETS, single_samples
from dashcore.samples.photos import PHOTOS, photo
from dashcore.shape import Sample, Shape
from dashcore.ui import jobs, show
from dashcore.ui.mask_editor import Edit, edit_mask
from dashcore.ui.pad import pad
from dashcore.ui.pen_editor import Reading, ask_reading, preview

BUILT_IN, UPLOAD, DRAW, PHOTO = WAYS = ("Built-in", "Upload", "Draw", "Photo")
_FILE_HELP = "Pictures (PNG, JPEG and the like), pen recordings (tables, InkML, JSON and more), or a ZIP of them."
_SET_HELP = "Give each class a folder, name the files like apple-1.png, or add a table with columns “file” and “label”."


@dataclass
class Picked:
    """One picker's state."""

    slot: str
    way: str | None = None
    built_in: str | None = None
    files: dict[str, tuple[File, ...]] = field(default_factory=dict)
    strokes: list[PadStroke] = field(default_factory=list)
    drawing: Batch = field(default_factory=Batch)
    chosen: int = 0
    reading: Reading = field(default_factory=Reading)
    edits: WeakKeyDictionary[Sample, Edit] = field(default_factory=WeakKeyDictionary)
    serial: str = field(default_factory=lambda: uuid4().hex)

    def key(self, widget: str) -> str:
        return f"{self.slot} {widget} {self.serial}"

    def empty(self) -> None:
        """Widgets cannot be emptied, so they get new keys."""
        self.files, self.strokes, self.drawing, self.serial = {}, [], Batch(), uuid4().hex
        self.reading = Reading()
        jobs.forget(f"read {self.slot}")
        jobs.forget(f"reread {self.slot}")


@dataclass(frozen=True)
class PickedSet:
    examples: list[Example]
    identity: tuple[object, ...]
    """Equal for as long as the set is the same, which lets jobs tell when to start again."""
    generated: bool
    measured: list[Measured] = field(default_factory=list)


def state(slot: str = "sample") -> Picked:
    return st.session_state.setdefault(f"picked {slot}", Picked(slot))


def pick_batch(slot: str = "sample", default: str = "", pen_only: bool = False, ways: tuple[str, ...] = WAYS) -> Batch:
    """Everything that was picked. Empty while there is nothing yet, or it is still being read."""
    picked = state(slot)
    way = _choose_way(picked, ways)
    if way == BUILT_IN:
        samples = {name: s for name, s in single_samples().items() if isinstance(s, Ink) or not pen_only}
        return Batch([samples[_choose_built_in(picked, "Generated sample", list(samples), default)]])
    if way == DRAW:
        strokes = pad(picked.key("pad"), picked.strokes)
        if strokes != picked.strokes:
            picked.strokes, picked.drawing = strokes, Batch([pad_ink(strokes)] if strokes else [])
        return picked.drawing
    batch = _read(picked, _upload(picked, _FILE_HELP) if way == UPLOAD else _photograph(picked)) or Batch()
    show.skipped(batch.skipped, slot)
    return batch


def choose_one(batch: Batch, slot: str = "sample") -> Sample | None:
    """One sample of the batch, with the visitor's corrections to its mask."""
    if not batch.samples:
        return None
    picked, samples = state(slot), batch.samples
    if len(samples) > 1:
        picked.chosen = st.selectbox(
            f"Which of the {len(samples):,} samples?",
            range(len(samples)),
            picked.chosen % len(samples),
            lambda place: samples[place].name,
            key=picked.key(f"which {id(batch)}"),
        )
    sample = samples[picked.chosen % len(samples)]
    if isinstance(sample, Shape) and sample in batch.files:
        picked.edits[sample] = edit_mask(sample, batch.files[sample], picked.edits.get(sample), picked.key("mask"))
    return corrected(sample, slot)


def corrected(sample: Sample, slot: str = "sample") -> Sample:
    edit = state(slot).edits.get(sample)
    return sample if edit is None or edit.shape is None else edit.shape


def pick_sample(slot: str = "sample", default: str = "", pen_only: bool = False) -> Sample | None:
    return choose_one(pick_batch(slot, default, pen_only), slot)


def pick_picture(slot: str = "sample") -> Array | None:
    """The pixels themselves, for the one page that does not look for a shape in them."""
    picked = state(slot)
    way = _choose_way(picked, (BUILT_IN, UPLOAD, PHOTO))
    if way == BUILT_IN:
        name = st.selectbox("Photograph", PHOTOS)
        st.caption(f"By {PHOTOS[name][1]}, CC BY 2.0, as shipped with scikit-learn.")
        return photo(name)
    files = _upload(picked, "A grey or colour picture.") if way == UPLOAD else _photograph(picked)
    listed = [file for file in list_files(files) if isinstance(file, File)]
    if not listed:
        return None
    file = (
        st.selectbox("Which file?", listed, len(listed) - 1, lambda file: file.name) if len(listed) > 1 else listed[0]
    )
    return require_picture(file)


def pick_set(
    slot: str = "set",
    built_in: Mapping[str, Callable[[], list[Example]]] = SETS,
    need_classes: bool = True,
    allow_tables: bool = False,
) -> PickedSet | None:
    picked = state(slot)
    if _choose_way(picked, (BUILT_IN, UPLOAD)) == BUILT_IN:
        name = _choose_built_in(picked, "Generated set", list(built_in), next(iter(built_in)))
        found = PickedSet(built_in[name](), (name,), generated=True)
    else:
        files = _upload(picked, _SET_HELP)
        st.caption(_SET_HELP if need_classes else _FILE_HELP)
        if (batch := _read(picked, files)) is None:
            return None
        identity = (files, picked.reading)
        if (
            labelled := jobs.run(f"label {slot}", (identity, need_classes), lambda _: label_batch(batch, need_classes))
        ) is None:
            return None
        examples, skipped = labelled
        show.skipped(skipped, slot)
        if not (examples or (allow_tables and batch.measured)):
            show.problem(InputError(f"None of the files gave a sample with a class. {_SET_HELP}"))
            return None
        found = PickedSet(examples, identity, False, [] if examples else batch.measured)
    classes = classes_of(found.examples or found.measured)
    size = show.counted(len(found.examples or found.measured), "sample")
    st.caption(
        f"{size} in {show.counted(len(classes), 'class', 'classes')}: {show.listed(classes)}" if need_classes else size
    )
    return found


def _choose_way(picked: Picked, ways: tuple[str, ...]) -> str:
    if len(ways) == 1:
        return ways[0]
    default = picked.way if picked.way in ways else ways[0]
    key = f"{picked.slot} way {ways}"
    way = st.segmented_control(
        "Source", ways, default=default, required=True, key=key, label_visibility="collapsed", width="stretch"
    )
    if way != default:
        picked.way = way
    return way or default


def _choose_built_in(picked: Picked, label: str, names: list[str], default: str) -> str:
    """Until the visitor chooses, each page shows the sample that suits it."""
    key = picked.key(f"built-in {default}")

    def remember() -> None:
        picked.built_in = st.session_state[key]

    return st.selectbox(
        label, names, names.index(picked.built_in if picked.built_in in names else default), key=key, on_change=remember
    )


def _upload(picked: Picked, help: str) -> tuple[File, ...]:
    place = st.container()
    whole_folder = st.toggle("Choose a whole folder", key=picked.key("folder"))
    key = picked.key(f"upload {whole_folder}")

    def remember() -> None:
        picked.files[UPLOAD] = tuple(as_file(upload) for upload in st.session_state[key] or ())
        picked.chosen = -1

    label = "A folder" if whole_folder else "Files or a ZIP"
    on_show = place.file_uploader(
        label, accept_multiple_files="directory" if whole_folder else True, key=key, help=help, on_change=remember
    )
    files = picked.files.get(UPLOAD, ())
    if files and not on_show:
        st.caption(f"Still using {show.plain(files[0].name) if len(files) == 1 else f'your {len(files):,} files'}.")
    return files


def _photograph(picked: Picked) -> tuple[File, ...]:
    key = picked.key("camera")

    def remember() -> None:
        photo = st.session_state[key]
        picked.files[PHOTO] = (File.of_bytes("Your photo", photo.getvalue()),) if photo else ()

    st.camera_input("Show the object against a plain background", key=key, on_change=remember)
    return picked.files.get(PHOTO, ())


def _read(picked: Picked, files: tuple[File, ...]) -> Batch | None:
    batch = jobs.run(f"read {picked.slot}", files, lambda progress: read_batch(files, progress)) if files else None
    if batch is None:
        return None
    key = picked.key("reading")
    picked.reading, place = ask_reading(batch, picked.reading, key)
    columns, flip = dict(picked.reading.columns), picked.reading.flip
    result = jobs.run(f"reread {picked.slot}", (files, picked.reading), lambda _: reread(batch, columns, flip))
    if result is not None and place is not None:
        preview(result, place, key)
    return result
