"""Correcting what was taken for the object of a picture."""

from dataclasses import dataclass, field

import streamlit as st

from dashcore.base.errors import naming
from dashcore.charts.samples import picture_uri
from dashcore.finding.segmentation import Correction, find_object
from dashcore.formats.source import File
from dashcore.reading.sources import require_picture
from dashcore.samples.shape import Shape, split_shape
from dashcore.ui import show


@dataclass(frozen=True)
class Edit:
    correction: Correction = field(default_factory=Correction)
    only: int | None = None
    shape: Shape | None = None
    """None while nothing is changed."""


def edit_mask(original: Shape, file: File, edit: Edit | None, key: str) -> Edit:
    edit, key = edit or Edit(), f"{key} {id(original)}"
    panel = st.expander("Correct what was found", key=f"{key} panel", on_change="rerun")
    if not panel.open:
        return edit
    with panel, show.problems(), naming(original.name):
        picture = require_picture(file)
        step = -(-max(picture.shape) // 400)
        st.image(picture_uri(picture[::step, ::step]), "Your picture")
        correction = _ask_correction(edit.correction, key)
        is_default = correction == Correction()
        shape = original if is_default else Shape(find_object(picture, correction), original.name)
        objects = split_shape(shape)
        only = None
        if len(objects) > 1:
            show.thumbnails(objects, [str(number + 1) for number in range(len(objects))], width=48)
            kept = edit.only if edit.only is not None and edit.only < len(objects) else None
            only = st.selectbox(
                "Keep only one object",
                range(len(objects)),
                kept,
                lambda n: f"Object {n + 1}",
                key=f"{key} only",
                placeholder="Keep them all",
            )
        if (correction, only) != (edit.correction, edit.only):
            return Edit(correction, only, objects[only] if only is not None else None if is_default else shape)
    return edit


def _ask_correction(before: Correction, key: str) -> Correction:
    invert = st.toggle("Swap object and background", before.invert, key=f"{key} invert")
    threshold = None
    if st.toggle("Set the threshold myself", before.threshold is not None, key=f"{key} manual"):
        about = "Lower it to take in fainter parts. Raise it to leave out shadows."
        threshold = st.slider(
            "Threshold", 0.02, 0.98, before.threshold or 0.4, 0.02, key=f"{key} threshold", help=about
        )
    across, down = (
        st.slider(label, 0.0, 1.0, (float(start), float(end)), 0.01, "percent", key=f"{key} {label}")
        for label, (start, end) in (("Crop, left to right", before.across), ("Crop, top to bottom", before.down))
    )
    return Correction(across, down, threshold, invert)
