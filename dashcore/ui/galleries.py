"""The visitor's gallery of writers, and the generated one."""

import streamlit as st

from dashcore.base.places import gallery_path
from dashcore.generated.catalogue import reference_handwriting, reference_signatures
from dashcore.storage.entries import Entry
from dashcore.ui import access, stored, workspace
from dashcore.writers.gallery import Gallery

OWN, GENERATED = "Your gallery", "Generated writers"


def own_gallery() -> Gallery:
    return workspace.opened(Gallery, gallery_path())


def generated_gallery() -> Gallery:
    return workspace.for_this_visit("generated writers", _generate)


def audience_gallery() -> Gallery:
    """For people who sign in passing. It ends with the visit."""
    return workspace.for_this_visit("audience", lambda: Gallery(None))


def _generate() -> Gallery:
    gallery = Gallery(None)
    signatures = [Entry(writer, "", ink, "signature") for writer, own in reference_signatures().items() for ink in own]
    gallery.enrol_all([*signatures, *(Entry(w, "", ink, "handwriting") for w, ink in reference_handwriting().items())])
    return gallery


def choose_gallery() -> Gallery | None:
    own = own_gallery()
    has_own = bool(own.writers())
    key = f"gallery {has_own}"  # Once there is a gallery of the visitor's own, that is the default.
    if wanted := st.session_state.pop("gallery to open", None):
        st.session_state[key] = wanted
    choice = st.radio("Among", [OWN, GENERATED], 0 if has_own else 1, horizontal=True, key=key, persist_state="session")
    if choice == GENERATED:
        return generated_gallery()
    stored.report_damage(own.damaged(), own.delete_damaged)
    if not has_own:
        st.info(
            "Your gallery is empty. Enrol some writers on the Gallery page."
            + f" {access.about_guests()}" * (not access.is_the_owner())
        )
    return own if has_own else None
