import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dashcore.charts.evidence import excerpt_uri
from dashcore.recognition.builtin import builtin_model
from dashcore.samples.shape import Sample
from dashcore.ui import evidence, galleries, jobs, picker, show, sources
from dashcore.ui.shape_verdict import draw_reasons, say_verdict
from dashcore.writers.pile import Inquiry, check_pooled

SLOT = "stage"
DRAWINGS, SIGNING = "Drawings", "Signing"
ENOUGH = 3


def next_person() -> None:
    sources.state(SLOT).empty()
    st.session_state["signer"] = ""


def name_the_drawing(drawing: Sample | None) -> None:
    if drawing is None:
        show.verdict("Draw something", "nothing", "A star, a house, a heart, an arrow, a digit, a letter…")
        return
    model = builtin_model("drawings")
    draw_reasons(drawing, say_verdict(model, drawing, model.classify([drawing])[0]), 290)


def name_the_signer(signature: Sample | None, buttons: DeltaGenerator) -> None:
    gallery = galleries.audience_gallery()
    name = buttons.text_input(
        "Name", key="signer", placeholder="Your name", label_visibility="collapsed", width=170
    ).strip()
    if buttons.button("Remember it", disabled=not (name and signature)) and signature:
        gallery.enrol(name, signature, kind="signature")
        sources.state(SLOT).empty()
        st.rerun()
    known = gallery.writers()
    if name and (lacking := ENOUGH - known.get(name, 0)) > 0:
        show.verdict(
            f"{show.plain(name)}, sign {show.counted(lacking, 'more time')}",
            "result",
            "Press **Remember it** after each.",
        )
    elif signature is None or not known:
        advice = "Sign, and it says who you are. Or try to forge someone." if known else "Type your name, and sign."
        show.verdict("Who is signing?", "nothing", advice)
    else:
        inquiry, request = Inquiry(gallery, kind="signature"), (signature, gallery.store.revision)
        if check := jobs.run(f"{SLOT}: who", request, lambda _: check_pooled(inquiry, [signature], "")):
            best = check.matches[0]
            show.verdict(show.plain(check.headline), evidence.MOODS[check.verdict], show.plain(best.main_reason))
            st.image(excerpt_uri(best.references[0]), f"The nearest signature, by {show.plain(best.writer)}", width=360)
    st.caption(f"It knows: {show.listed([*known]) or 'nobody yet'}. Signatures are forgotten when you close this tab.")


with st.container(horizontal=True, vertical_alignment="center"):
    st.title("Present", anchor=False, width="content")
    job = show.switch("Show", [DRAWINGS, SIGNING], "presenting")
pad, answer = st.container(key="stage").columns(2, gap="medium")
with pad:
    drawn = next(iter(picker.pick_batch(SLOT, ways=(sources.DRAW,)).samples), None)
    row = st.container(horizontal=True)
    row.button("Next person", type="primary", icon=":material/arrow_forward:", on_click=next_person)
with answer, show.problems():
    name_the_drawing(drawn) if job == DRAWINGS else name_the_signer(drawn, row)
