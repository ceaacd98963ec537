import streamlit as st

from dashcore.reading.batch import Batch, sift
from dashcore.samples.shape import Sample
from dashcore.ui import jobs, picker, show, sources, stored, workspace, writers
from dashcore.writers.enrolment import entries_by_name
from dashcore.writers.gallery import Gallery, checked_entry, odd_ones_out
from dashcore.writers.quality import check_sample

SLOT = "enrol"
ONE, MANY = "One writer", "Many writers"
ADVISED = 5


def finish(markdown: str) -> None:
    show.flash(markdown)
    sources.state(SLOT).empty()
    st.session_state["signed"] = []
    st.rerun()


def collect(batch: Batch, signed: list[Sample], is_letter: bool) -> list[Sample]:
    """Drawings and photos come one at a time, and are kept until there are enough."""
    picked = sources.state(SLOT)
    picker.choose_one(batch, SLOT)
    current = [picker.corrected(sample, SLOT) for sample in batch.samples]
    if picked.way != sources.UPLOAD and st.button("Keep it, and do another", disabled=not current, width="stretch"):
        check_sample(current[0], is_letter)
        signed += current
        picked.empty()
        st.rerun()
    return [*signed, *current]


def enrol_one(gallery: Gallery) -> None:
    name = st.text_input("Writer's name", key="writer name", persist_state="session")
    symbol = st.text_input(
        "Letter", max_chars=8, placeholder="Leave empty for a signature", help="Any letter, in any script."
    ).strip()
    signed: list[Sample] = st.session_state.setdefault("signed", [])
    batch = picker.pick_batch(SLOT, ways=(sources.DRAW, sources.UPLOAD, sources.PHOTO))
    samples = collect(batch, signed, bool(symbol))
    checked, refusals = sift(lambda sample: checked_entry("someone", sample, symbol).sample, samples)
    if sources.state(SLOT).way == sources.UPLOAD:
        show.skipped(refusals, "enrol")
    if not symbol:
        st.progress(min(len(checked) / ADVISED, 1.0), f"{len(checked)} so far. Five or more, over two days, work best.")
    if checked:
        show.thumbnails(checked, [str(number + 1) for number in range(len(checked))], most=10, width=56)
    for place in [] if symbol or len(checked) > 20 else odd_ones_out(checked):
        st.warning(f"Number {place + 1} differs from the others. Is it by the same person, and their usual signature?")
        if checked[place] in signed and st.button(f"Leave out number {place + 1}"):
            signed.remove(checked[place])
            st.rerun()
    if st.button("Enrol", type="primary", disabled=not samples, width="stretch"):
        added = gallery.enrol(name, checked or samples, symbol)
        finish(f"Enrolled {show.counted(added, 'new sample')} of {show.plain(name)}.")
    if signed and st.button("Start again", on_click=signed.clear):
        st.rerun()


def enrol_many(gallery: Gallery) -> None:
    st.caption(
        "Give each writer a folder, use SVC2004's names (U1S1.TXT), or add a table with columns “file” and “writer”."
    )
    batch = picker.pick_batch(SLOT, ways=(sources.UPLOAD,))
    found = jobs.run("names", tuple(batch.samples), lambda _: entries_by_name(batch))
    entries, refusals = found or ([], [])
    show.skipped(refusals, "enrol")
    names = sorted({entry.owner for entry in entries})
    if entries:
        st.caption(
            f"{show.counted(len(entries), 'sample')} of {show.counted(len(names), 'writer')}: {show.listed(names)}"
        )
    if st.button("Enrol them all", type="primary", disabled=not entries, width="stretch"):
        added = gallery.enrol_all(entries)
        finish(f"Enrolled {show.counted(added, 'new sample')} of {show.counted(len(names), 'writer')}.")


def exchange(gallery: Gallery) -> None:
    with st.expander("Export or import the gallery"):
        st.caption("The file holds people's signatures. Keep it as safe as you would their passports.")
        show.download("Export", gallery.export, "gallery.db")
        if upload := st.file_uploader("Add the writers of an exported gallery", key=sources.state(SLOT).key("import")):
            finish(f"Imported {show.counted(gallery.import_from(upload), 'new sample')}.")


show.heading("Gallery", "Enrol the people whose signatures or letters you want to recognise.")
own = writers.own_gallery()
controls, results = st.columns([2, 3], gap="large")
with controls:
    how = show.switch("Enrol", [ONE, MANY], "enrolling")
    with show.problems():
        enrol_one(own) if how == ONE else enrol_many(own)
    with show.problems():
        exchange(own)
    st.caption(workspace.whereabouts())
with results:
    if counts := own.writers():
        show.verdict(f"{show.counted(len(counts), 'writer')}, {show.counted(sum(counts.values()), 'sample')}")
        stored.cards(own.store, own.store.entries(), "owner", "writer")
    else:
        st.info("Your gallery is empty. These generated writers, who do not exist, are kept apart from it.")
        stored.cards(None, writers.generated_gallery().store.entries(), "owner", "writer")
