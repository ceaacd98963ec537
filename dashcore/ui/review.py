"""The review step: the visitor's own page, with what was found on it outlined and open to correction."""

from collections.abc import Callable

import numpy as np
import streamlit as st

from dashcore.base.arrays import Floats
from dashcore.base.errors import InputError
from dashcore.base.memo import remembered
from dashcore.charts.evidence import sample_uri
from dashcore.charts.samples import edges_of, page_uri, wide_thumbnail_uri
from dashcore.finding.review import Mark, Review
from dashcore.reading.sources import read_page, require_shape
from dashcore.samples.origin import Bounds
from dashcore.samples.page import Page
from dashcore.samples.shape import Shape
from dashcore.ui import jobs, show
from dashcore.ui.components import Outline, outlined_page
from dashcore.ui.reviews import Reviews

Action = Callable[[Review, int | None, Floats | None], Review]
"""What comes of a click on a mark, or of a drag between two points of the page."""

_HOW = "Click an outline to drop or keep it. Drag round one that was missed, or drag a corner to correct a box."


def review_writing(reviews: Reviews, place: int, key: str) -> None:
    """Of the batch's part at `place`, if it is a page."""
    if (opened := opened_page(reviews, place)) is None:
        return
    page, _ = opened

    def act(review: Review, mark: int | None, drag: Floats | None) -> Review:
        if drag is not None:
            return review.with_box(page, Bounds.around(drag, page.origin.size), mark)
        return review if mark is None else review.toggled(mark)

    is_text = any(require_shape(each).kind == "handwriting" for each in reviews.batch.parts[place].samples)
    review = show_marks(reviews, place, opened, key, "block" if is_text else "signature", act)
    st.caption(_HOW)
    if is_text and review.samples:
        st.caption("What is compared, without print and ruling:")
        st.image(sample_uri(review.samples[0]), width="stretch", alt="The handwriting")
    elif kept := [(number, mark.shape) for number, mark in enumerate(review.marks, 1) if mark.is_kept]:
        st.caption("What is compared, without the print:")
        st.image([wide_thumbnail_uri(shape) for _, shape in kept], [str(number) for number, _ in kept], width=120)


def opened_page(reviews: Reviews, place: int) -> tuple[Page, str] | None:
    """The page and its picture. Only the one on show is held in memory."""
    if (part := reviews.page_at(place)) is None or (file := part.file) is None:
        return None
    number = part.page or 1
    return jobs.run("page on show", (file, number), lambda _: (page := read_page(file, number), page_uri(page)))


def show_marks(
    reviews: Reviews, place: int, opened: tuple[Page, str], key: str, noun: str, act: Action, drags_a_line: bool = False
) -> Review:
    (page, picture), review = opened, reviews.review_at(place)
    size = np.array(page.origin.size[::-1])
    outlines = [_outline(mark, size, is_traced=noun == "object") for mark in review.marks]
    gesture = outlined_page(f"{key} review", picture, page.origin.size, outlines, noun, drags_a_line)
    if gesture is None:
        return review
    try:
        changed = act(review, gesture.place, None if gesture.drag is None else np.reshape(gesture.drag, (2, 2)) * size)
    except InputError as error:
        st.toast(show.plain(error.reason), icon=":material/error:", duration="long")
        return review
    if changed is not review:
        reviews.changed[reviews.batch.parts[place]] = changed
    return st.rerun()


def _outline(mark: Mark, size: Floats, is_traced: bool) -> Outline:
    if mark.is_gone:
        return Outline(box=[], kept=False, word="", path="")
    box = ((mark.shape.bounds.corners[::2] + np.array([[0], [1]])) / size).ravel().round(5).tolist()
    word = "" if mark.is_kept else mark.aside_as
    return Outline(box=box, kept=mark.is_kept, word=word, path=_path(mark.shape) if is_traced else "")


@remembered
def _path(shape: Shape) -> str:
    return "".join(f"M{' '.join(map(str, edge.round().astype(int).ravel().tolist()))}z" for edge in edges_of(shape))
