import streamlit as st

from dashcore.ui import galleries, questioning, show

BY_NAME, NOBODY = "Whoever the file names or a table say", "Nobody in particular"
INVITATION = "Give it a signature, a signed form or a whole pile, and say whose it should be. The answer appears here."
ABOUT = (
    "For a pile, put the writers' names in those of the files or folders. Or upload a table with them, "
    "with the column “writer”, and “file” or “page” or both."
)

show.heading("Verify", "Is this signature or handwriting really by the person it claims to be from?")
above = st.container()
controls, results = show.workbench()
with controls:
    gallery = galleries.choose_gallery()
    claims: dict[str, str | None] = {writer: writer for writer in (gallery.writers() if gallery else ())}
    claims |= {BY_NAME: None, NOBODY: ""}
    key = f"claim {id(gallery)}"
    claim = st.selectbox("Said to be by", claims, key=key, persist_state="session", help=ABOUT, disabled=not gallery)
    questioning.question(gallery, claims[claim], above, results, INVITATION)
