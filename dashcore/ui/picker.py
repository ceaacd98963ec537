"""The one sample picker."""

from collections.abc import Callable, Mapping
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dashcore.finding.finder import Finder
from dashcore.finding.objects import OBJECTS
from dashcore.formats.deep_pictures import Picture
from dashcore.formats.pen.pad import pad_ink
from dashcore.formats.source import File
from dashcore.generated.catalogue import single_samples
from dashcore.generated.photos import PHOTOS, photo
from dashcore.reading.batch import Batch, Part
from dashcore.reading.folders import list_files
from dashcore.reading.sheets import Splitting, each_whole, every_object, sheets_as_objects
from dashcore.reading.sources import read_pixels
from dashcore.samples.ink import Ink
from dashcore.samples.shape import Sample
from dashcore.ui import jobs, review, show, sources
from dashcore.ui.components import pad
from dashcore.ui.object_review import review_objects
from dashcore.ui.sources import BUILT_IN, DRAW, FILE_HELP, PHOTO, UPLOAD, WAYS, Picked, state

_SPLITTINGS: dict[str, Splitting] = {
    "A sample or a sheet, as it looks": sheets_as_objects,
    "One sample": each_whole,
    "A sheet of samples": every_object,
}


def pick_batch(
    slot: str = "sample",
    default: str = "",
    pen_only: bool = False,
    ways: tuple[str, ...] = WAYS,
    finder: Finder = OBJECTS,
    first_way: str | None = None,
    list_skipped: bool = True,
    built_in: Callable[[], Mapping[str, Sample]] = single_samples,
    wide_pad: DeltaGenerator | None = None,
    splitting: Splitting = each_whole,
) -> Batch:
    """Everything that was picked, with the visitor's corrections. Empty while nothing is, or it is being read.

    `wide_pad` is a place as wide as the page, for a pad that suits lines of text.
    """
    picked = state(slot)
    way = picked.way_on_show = sources.choose_way(picked, ways, first_way)
    if way == BUILT_IN:
        samples = {name: s for name, s in built_in().items() if isinstance(s, Ink) or not pen_only}
        batch = Batch.of([samples[sources.choose_built_in(picked, "Generated sample", list(samples), default)]])
    elif way == DRAW:
        with wide_pad or st.container():
            strokes = pad(picked.key("pad"), picked.strokes, is_wide=wide_pad is not None)
        if not sources.is_a_secure_page():
            st.caption("Over plain HTTP, the browser gives fewer points. `dashcore serve --network` gives them all.")
        if strokes != picked.strokes:
            picked.strokes, picked.drawing = strokes, Batch.of([pad_ink(strokes)] if strokes else [])
        batch = picked.drawing
    else:
        files = sources.upload(picked, FILE_HELP) if way == UPLOAD else sources.photograph(picked)
        batch = sources.read(picked, files, finder) or Batch()
    batch = as_reviewed(picked, batch, finder, splitting)
    if list_skipped:
        show.skipped(batch.skipped if batch.samples else batch.reasons, slot)
    return batch


def as_reviewed(picked: Picked, batch: Batch, finder: Finder, splitting: Splitting) -> Batch:
    proposed: Batch | None = batch
    if finder == OBJECTS and batch.parts:
        request = *batch.samples, *batch.reasons, splitting
        proposed = jobs.run(f"{picked.slot}: split", request, partial(splitting, batch))
    reviews = picked.reviews
    reviews.batch, reviews.proposed = (batch, proposed) if proposed else (Batch(), Batch())
    reviews.finder, reviews.splitting = finder, splitting
    return reviews.corrected()


def choose_splitting(slot: str) -> Splitting:
    """For a set."""
    about = "By default, a picture counts as a sheet unless the others of its class show that its parts are one thing."
    title = st.selectbox("Each picture is", _SPLITTINGS, key=f"{slot} splitting", persist_state="session", help=about)
    return _SPLITTINGS[title]


def choose_part(batch: Batch, slot: str = "sample") -> Part | None:
    """One picture or pen sample of the batch, with its review step. A blank page can be chosen too."""
    choices = [(place, part) for place, part in enumerate(batch.parts) if part.samples or part.is_a_whole_page]
    if not choices:
        return None
    picked = state(slot)
    if len(choices) > 1:
        picked.chosen = st.selectbox(
            f"Which of the {len(choices):,}?",
            range(len(choices)),
            picked.chosen % len(choices),
            lambda number: choices[number][1].name,
            key=picked.key(f"which {id(picked.reviews.batch)}"),
        )
    place, part = choices[picked.chosen % len(choices)]
    review_objects(picked.reviews, place, picked.key("objects"))
    return part


def choose_one(batch: Batch, slot: str = "sample") -> Sample | None:
    samples = part.samples if (part := choose_part(batch, slot)) else ()
    if len(samples) < 2:
        return next(iter(samples), None)
    key = state(slot).key(f"object {hash(tuple(samples))}")
    return samples[
        st.selectbox("Which object?", range(len(samples)), 0, lambda n: samples[n].name, key, persist_state="session")
    ]


def choose_page(batch: Batch, slot: str) -> None:
    """The review step for any page of a batch of writing."""
    picked, pages = state(slot), [place for place, part in enumerate(batch.parts) if part.is_a_whole_page]
    if not pages:
        return

    def title(place: int) -> str:
        return f"{batch.parts[place].name}: {len(batch.parts[place].samples)} found"

    key = picked.key(f"page {id(picked.reviews.batch)}")
    place = (
        st.selectbox("Check a page", pages, format_func=title, key=key, persist_state="session")
        if pages[1:]
        else pages[0]
    )
    review.review_writing(picked.reviews, place, picked.key("signatures"))


def pick_sample(
    slot: str = "sample", default: str = "", pen_only: bool = False, splitting: Splitting = each_whole
) -> Sample | None:
    return choose_one(pick_batch(slot, default, pen_only, splitting=splitting), slot)


def pick_picture(slot: str = "picture") -> tuple[Picture, bool] | None:
    """The pixels themselves, for the one page that does not look for a shape in them; and whether they are built in."""
    picked = state(slot)
    way = sources.choose_way(picked, (BUILT_IN, UPLOAD, PHOTO))
    if way == BUILT_IN:
        name = st.selectbox("Photograph", PHOTOS, key="photograph", persist_state="session")
        st.caption(f"By {PHOTOS[name][1]}, CC BY 2.0, as shipped with scikit-learn.")
        return Picture(photo(name)), True
    files = sources.upload(picked, "A grey or colour picture.") if way == UPLOAD else sources.photograph(picked)
    listed = list_files(files)
    show.skipped([each for each in listed if not isinstance(each, File)], slot)
    if not (found := [each for each in listed if isinstance(each, File)]):
        return None
    last, key = len(found) - 1, picked.key(f"file {hash(files)}")
    place = (
        st.selectbox("Which file?", range(len(found)), last, lambda n: found[n].name, key, persist_state="session")
        if last
        else 0
    )
    picture = jobs.run(f"{slot}: pixels", (files, place), lambda _: read_pixels(found[place]))
    return None if picture is None else (picture, False)
