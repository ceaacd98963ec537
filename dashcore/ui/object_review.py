"""The review step for a picture of objects, and its tools."""

from dataclasses import dataclass

import numpy as np
import streamlit as st

from dashcore.base.arrays import Floats
from dashcore.base.errors import InputError
from dashcore.finding.finder import Finder
from dashcore.finding.objects import ObjectFinder
from dashcore.finding.review import KnownLength, Review
from dashcore.reading.batch import Part
from dashcore.reading.sheets import aside_in_words
from dashcore.samples.origin import Bounds
from dashcore.samples.page import Page
from dashcore.samples.shape import Shape
from dashcore.storage.entries import clean_name
from dashcore.ui import show
from dashcore.ui.review import Action, opened_page, show_marks
from dashcore.ui.reviews import Reviews

DROP, JOIN, SPLIT, ADD, RELABEL, SCALE = "Drop", "Join", "Split", "Draw round", "Relabel", "Scale"
_HOW = {
    DROP: "Click an object to drop it, or to take it back. Drag round several to drop them all.",
    JOIN: "Drag a box round the parts of one object.",
    SPLIT: "Click an object to part it at its necks, or drag a line across it to cut it there.",
    ADD: "Drag a box round an object that was missed.",
    RELABEL: "Type a class, then click its objects or drag round them.",
    SCALE: "Type a length that you know, such as a stretch of the ruler. Then drag from its one end to the other.",
}


@dataclass(frozen=True)
class _Tool:
    name: str
    page: Page
    label: str

    def __call__(self, review: Review, mark: int | None, drag: Floats | None) -> Review:
        bounds = None if drag is None else Bounds.around(drag, self.page.origin.size)
        chosen = review.within(bounds) if bounds else [mark] if mark is not None else []
        if self.name == JOIN:
            return review.joining(chosen)
        if self.name == RELABEL:
            return review.labelled(chosen, clean_name(self.label, "class"))
        if self.name == SPLIT:
            if (place := mark if drag is None else review.at(*drag.mean(axis=0))) is None:
                raise InputError("The middle of the line must lie on the object that it is to cut.")
            return review.splitting(place, drag)
        if bounds is None:
            return review.toggled(chosen[0])
        return review.with_box(self.page, bounds) if self.name == ADD else review.dropped(chosen)


def review_objects(reviews: Reviews, place: int, key: str) -> None:
    """It is open wherever the guess could be wrong: on a sheet, and where something was set aside."""
    if reviews.page_at(place) is None:
        return
    part = reviews.proposed.parts[place]
    is_a_guess = len(part.samples) > 1 or any(each.what != "speck" for each in part.aside)
    st.caption(_found_in_words(reviews.corrected().parts[place]))
    panel = st.expander("Correct what was found", is_a_guess, key=f"{key} panel {is_a_guess}", on_change="rerun")
    with panel, show.problems():
        if panel.open and (opened := opened_page(reviews, place)) is not None:
            _offer_tools(reviews, place, opened, key)


def _found_in_words(part: Part) -> str:
    aside = f" Set aside: {aside_in_words(part.aside)}." if part.aside else ""
    scale = next((each.mm_per_pixel for each in part.samples if isinstance(each, Shape)), None)
    size = f"A pixel is {scale:.3g} mm." if scale else "It has no scale, so sizes are in pixels."
    return f"Found {show.counted(len(part.samples), 'object')}.{aside} {size}"


def _offer_tools(reviews: Reviews, place: int, opened: tuple[Page, str], key: str) -> None:
    part, (page, _) = reviews.batch.parts[place], opened
    tool = st.pills("Tool", _HOW, default=DROP, required=True, key=f"{key} tool", label_visibility="collapsed") or DROP
    st.caption(_HOW[tool])
    label = st.text_input("Its class", key=f"{key} class", persist_state="session") if tool == RELABEL else ""
    millimetres = _ask_length(reviews, part, key) if tool == SCALE else 0

    def mark_length(review: Review, _: int | None, drag: Floats | None) -> Review:
        if drag is not None and np.ptp(drag, axis=0).any():
            reviews.lengths[part] = KnownLength(drag, millimetres, page.origin.size)
        return review

    act: Action = mark_length if tool == SCALE else _Tool(tool, page, label)
    review = show_marks(reviews, place, opened, key, "object", act, drags_a_line=tool in (SPLIT, SCALE))
    own_key = f"{key} {id(part)} {st.session_state.setdefault(f'{key} restarts', 0)}"
    with st.container(horizontal=True):
        with st.popover("Least size and contrast"):
            about = "Anything shorter is set aside. Specks that are this long become objects. At 0, it decides."
            least = st.number_input(
                "Least size, in pixels", 0, None, review.least_size, 5, key=f"{own_key} least", help=about
            )
            finder = _ask_contrast(review.finder, own_key)
        starts_again = st.button(
            "Undo my corrections", disabled=not (part in reviews.changed or part in reviews.lengths)
        )
    if starts_again:
        reviews.changed.pop(part, None)
        reviews.lengths.pop(part, None)
        st.session_state[f"{key} restarts"] += 1
    elif finder != review.finder:
        reviews.find_again(place, page, finder)
    elif least != review.least_size:
        reviews.changed[part] = review.with_least_size(least)
    else:
        return
    st.rerun()


def _ask_length(reviews: Reviews, part: Part, key: str) -> float:
    marked = reviews.lengths.get(part)
    before = marked.millimetres if marked else 100.0
    millimetres = st.number_input("Known length, in mm", 0.001, None, before, 10.0, "%g", key=f"{key} {id(part)} mm")
    shares = reviews.shares_lengths
    if len(reviews.batch.parts) > 1:
        about = "For pictures of the same size, from the same scanner or the same distance."
        shares = st.checkbox("The other pictures have the same scale", shares, key=f"{key} shared", help=about)
    if marked and millimetres != before:
        reviews.lengths[part] = KnownLength(marked.ends, millimetres, marked.page_size)
    elif shares == reviews.shares_lengths:
        return millimetres
    reviews.shares_lengths = shares
    return st.rerun()


def _ask_contrast(before: Finder, key: str) -> Finder:
    if not isinstance(before, ObjectFinder):
        return before
    st.caption("These search the picture afresh, and so undo your other corrections to it.")
    invert = st.toggle("Swap object and background", before.invert, key=f"{key} invert")
    if not st.toggle("Set the threshold myself", before.threshold is not None, key=f"{key} manual"):
        return ObjectFinder(None, invert)
    about = "Lower it to take in fainter parts. Raise it to leave out shadows."
    threshold = st.slider("Threshold", 0.02, 0.98, before.threshold or 0.4, 0.02, key=f"{key} threshold", help=about)
    return ObjectFinder(threshold, invert)
