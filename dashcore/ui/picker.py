"""The one sample picker."""

import streamlit as st

from dashcore.base.arrays import Array
from dashcore.formats.pen.pad import pad_ink
from dashcore.formats.source import File
from dashcore.generated.catalogue import single_samples
from dashcore.generated.photos import PHOTOS, photo
from dashcore.reading.batch import Batch
from dashcore.reading.folders import list_files
from dashcore.reading.sources import require_picture
from dashcore.samples.ink import Ink
from dashcore.samples.shape import Sample, Shape
from dashcore.ui import jobs, show, sources
from dashcore.ui.mask_editor import edit_mask
from dashcore.ui.pad import pad
from dashcore.ui.sources import BUILT_IN, DRAW, FILE_HELP, PHOTO, UPLOAD, WAYS, state


def pick_batch(slot: str = "sample", default: str = "", pen_only: bool = False, ways: tuple[str, ...] = WAYS) -> Batch:
    """Everything that was picked. Empty while there is nothing yet, or it is still being read."""
    picked = state(slot)
    way = sources.choose_way(picked, ways)
    if way == BUILT_IN:
        samples = {name: s for name, s in single_samples().items() if isinstance(s, Ink) or not pen_only}
        return Batch([samples[sources.choose_built_in(picked, "Generated sample", list(samples), default)]])
    if way == DRAW:
        strokes = pad(picked.key("pad"), picked.strokes)
        if strokes != picked.strokes:
            picked.strokes, picked.drawing = strokes, Batch([pad_ink(strokes)] if strokes else [])
        return picked.drawing
    batch = (
        sources.read(picked, sources.upload(picked, FILE_HELP) if way == UPLOAD else sources.photograph(picked))
        or Batch()
    )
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
    way = sources.choose_way(picked, (BUILT_IN, UPLOAD, PHOTO))
    if way == BUILT_IN:
        name = st.selectbox("Photograph", PHOTOS)
        st.caption(f"By {PHOTOS[name][1]}, CC BY 2.0, as shipped with scikit-learn.")
        return photo(name)
    files = sources.upload(picked, "A grey or colour picture.") if way == UPLOAD else sources.photograph(picked)
    listed = [file for file in list_files(files) if isinstance(file, File)]
    if not listed:
        return None
    last = len(listed) - 1
    place = st.selectbox("Which file?", range(len(listed)), last, lambda n: listed[n].name) if last else 0
    return jobs.run(f"decode {slot}", (files, place), lambda _: require_picture(listed[place]))
