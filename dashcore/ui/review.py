"""The review step: the visitor's own page, with what was found on it outlined and open to correction."""

from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

import numpy as np
import streamlit as st

from dashcore.base.errors import InputError
from dashcore.charts.evidence import sample_uri
from dashcore.charts.samples import page_uri, wide_thumbnail_uri
from dashcore.finding.finder import Finder
from dashcore.finding.objects import OBJECTS, ObjectFinder
from dashcore.finding.review import Review
from dashcore.reading.batch import Batch, Part
from dashcore.reading.sources import read_page, require_shape
from dashcore.samples.origin import Bounds
from dashcore.samples.page import Page
from dashcore.ui import jobs, show
from dashcore.ui.components import Outline, outlined_page

_HOW = "Click an outline to drop or keep it. Drag round one that was missed, or drag a corner to correct a box."


@dataclass
class Reviews:
    """What one picker last read, and the visitor's corrections to it."""

    batch: Batch = field(default_factory=Batch)
    finder: Finder = OBJECTS
    changed: WeakKeyDictionary[Part, Review] = field(default_factory=WeakKeyDictionary)

    def corrected(self) -> Batch:
        return self.batch.corrected({part: review.samples for part, review in self.changed.items()})

    def page_at(self, place: int) -> Part | None:
        return next((part for part in self.batch.parts[place : place + 1] if part.is_a_whole_page), None)


def review_writing(reviews: Reviews, place: int, key: str) -> None:
    """Of the batch's part at `place`, if it is a page."""
    if (opened := _opened(reviews, place)) is None:
        return
    is_text = any(require_shape(each).kind == "handwriting" for each in reviews.batch.parts[place].samples)
    review = _outlines(reviews, place, *opened, key, "block" if is_text else "signature")
    if is_text and review.samples:
        st.caption("What is compared, without print and ruling:")
        st.image(sample_uri(review.samples[0]), width="stretch", alt="The handwriting")
    elif kept := [(number, mark.shape) for number, mark in enumerate(review.marks, 1) if mark.is_kept]:
        st.caption("What is compared, without the print:")
        st.image([wide_thumbnail_uri(shape) for _, shape in kept], [str(number) for number, _ in kept], width=120)


def review_objects(reviews: Reviews, place: int, key: str) -> None:
    if (part := reviews.page_at(place)) is None:
        return
    panel = st.expander("Correct what was found", key=f"{key} panel", on_change="rerun")
    with panel, show.problems():
        if not panel.open or (opened := _opened(reviews, place)) is None:
            return
        page, picture = opened
        before = _outlines(reviews, place, page, picture, key, "object").finder
        if (finder := _ask_settings(before, f"{key} {id(part)}")) != before:
            reviews.changed[part] = Review.of(finder, part.name, finder.find(page))
            st.rerun()


def _opened(reviews: Reviews, place: int) -> tuple[Page, str] | None:
    """Only the page on show is held in memory."""
    if (part := reviews.page_at(place)) is None or (file := part.file) is None:
        return None
    number = part.page or 1
    return jobs.run("page on show", (file, number), lambda _: (page := read_page(file, number), page_uri(page)))


def _outlines(reviews: Reviews, place: int, page: Page, picture: str, key: str, noun: str) -> Review:
    part = reviews.batch.parts[place]
    review = reviews.changed.get(part) or Review.of(reviews.finder, part.name, [*map(require_shape, part.samples)])
    size = np.tile(page.origin.size[::-1], 2)
    outlines = [
        Outline(box=((shape.bounds.corners[::2].ravel() + np.array([0, 0, 1, 1])) / size).tolist(), kept=is_kept)
        for shape, is_kept in review.marks
    ]
    gesture = outlined_page(f"{key} review", picture, outlines, noun)
    st.caption(_HOW)
    if gesture is None:
        return review
    try:
        if gesture.box is not None:
            bounds = Bounds.around(np.multiply(gesture.box, size).reshape(2, 2), page.origin.size)
            reviews.changed[part] = review.with_box(page, bounds, gesture.place)
        elif gesture.place is not None:
            reviews.changed[part] = review.toggled(gesture.place)
    except InputError as error:
        st.toast(show.plain(error.reason), icon=":material/error:", duration="long")
        return review
    return st.rerun()


def _ask_settings(before: Finder, key: str) -> Finder:
    if not isinstance(before, ObjectFinder):
        return before
    invert = st.toggle("Swap object and background", before.invert, key=f"{key} invert")
    if not st.toggle("Set the threshold myself", before.threshold is not None, key=f"{key} manual"):
        return ObjectFinder(None, invert)
    about = "Lower it to take in fainter parts. Raise it to leave out shadows."
    threshold = st.slider("Threshold", 0.02, 0.98, before.threshold or 0.4, 0.02, key=f"{key} threshold", help=about)
    return ObjectFinder(threshold, invert)
