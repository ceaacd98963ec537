from datetime import date

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dashcore.charts.samples import wide_thumbnail_uri
from dashcore.reading.batch import Batch, sift
from dashcore.samples.shape import Sample
from dashcore.storage.entries import Entry, clean_name
from dashcore.ui import galleries, jobs, picker, show, sources, stored, workspace
from dashcore.ui.enrolling import settle_names
from dashcore.ui.naming import edit_writers
from dashcore.writers.advice import ADVISED, advise
from dashcore.writers.enrolment import entries_of, named_entries
from dashcore.writers.gallery import Gallery, exported_entries, finder_for
from dashcore.writers.matchers import Writing
from dashcore.writers.panel import usable

SLOT = "enrol"
ONE, MANY = "One writer", "Many writers"
SHOWN = 24


def store(gallery: Gallery, entries: list[Entry]) -> None:
    added, names = gallery.enrol_all(entries), {entry.owner for entry in entries}
    whose = show.plain(min(names)) if len(names) == 1 else show.counted(len(names), "writer")
    repeated = f" {len(entries) - added} were there already." if added < len(entries) else ""
    show.flash(f"Enrolled {show.counted(added, 'new sample')} of {whose}.{repeated}")


def start_afresh() -> None:
    sources.state(SLOT).empty()
    st.session_state.update({"signed": [], "left out": set(), f"{SLOT} edits": {}})


def collect(batch: Batch, kind: Writing) -> list[Sample]:
    """Drawings and photos come one at a time, and are kept until there are enough."""
    picked, signed = sources.state(SLOT), st.session_state.setdefault("signed", [])
    is_upload = picked.way_on_show == sources.UPLOAD
    if not is_upload and st.button("Keep it, and do another", disabled=not batch.samples, width="stretch"):
        signed += usable(batch.samples, kind)
        picked.empty()
        st.rerun()
    found, refusals = sift(lambda sample: usable([sample], kind), batch.samples)
    if picked.way_on_show != sources.DRAW:
        show.skipped(refusals, "unusable")
    left_out = st.session_state.setdefault("left out", set())
    return [sample for each in [signed, *found] for sample in each if sample.digest not in left_out]


def show_advice(gallery: Gallery, samples: list[Sample], name: str) -> None:
    """On the references that the writer will have, the stored ones included."""
    known = [entry for entry in gallery.store.entries() if entry.owner == name and entry.kind == "signature"]
    together = [*samples, *(entry.sample for entry in known)]
    days = {"today", *(entry.added for entry in known if entry.added < date.today().isoformat())}
    if (advice := jobs.run(f"{SLOT}: advice", tuple(together), lambda _: advise(together, days))) is None:
        return
    st.progress(
        min(len(together) / ADVISED, 1.0), f"{len(together)} so far. As references they are **{advice.grade}**."
    )
    st.caption(" ".join(advice.hints))
    for sample in (each for each in advice.odd if each in samples):
        number = samples.index(sample) + 1
        st.warning(f"Number {number} differs from the others ({show.plain(sample.name)}). Is it their usual signature?")
        st.button(f"Leave out number {number}", on_click=st.session_state["left out"].add, args=(sample.digest,))


def enrol_one(gallery: Gallery, preview: DeltaGenerator) -> None:
    name = st.text_input("Writer's name", key="writer name", persist_state="session").strip()
    symbol = st.text_input(
        "Letter", max_chars=8, placeholder="Leave empty for a signature", help="Any letter, in any script."
    ).strip()
    kind: Writing = "letter" if symbol else "signature"
    batch = picker.pick_batch(SLOT, ways=(sources.DRAW, sources.UPLOAD, sources.PHOTO), finder=finder_for([kind]))
    samples = collect(batch, kind)
    entries = settle_names(gallery, entries_of(name, samples, symbol), SLOT) if name and samples else []
    if st.button("Enrol", type="primary", disabled=not samples or entries is None, width="stretch"):
        clean_name(name, "writer")
        store(gallery, entries or [])
        start_afresh()
        st.rerun()
    if st.session_state["signed"] or st.session_state["left out"]:
        st.button("Start again", on_click=start_afresh)
    with preview:
        if samples:
            show.verdict(f"{show.counted(len(samples), kind)} to enrol")
            shown = samples[:SHOWN]
            st.image([*map(wide_thumbnail_uri, shown)], [str(number + 1) for number in range(len(shown))], width=120)
        if samples and not symbol:
            show_advice(gallery, samples, entries[0].owner if entries else "")
        picker.choose_one(batch, SLOT) if symbol else picker.choose_page(batch, SLOT)


def enrol_many(gallery: Gallery, preview: DeltaGenerator) -> None:
    st.caption("Give each writer a folder, put their name in each file's, or add a table with “file” and “writer”.")
    batch = picker.pick_batch(SLOT, ways=(sources.UPLOAD,), finder=finder_for(["signature", "letter"]))
    with preview:
        rows = edit_writers(batch, SLOT)
        found, refusals = jobs.run(f"{SLOT}: entries", tuple(rows), lambda _: named_entries(rows)) or ([], [])
        show.skipped(refusals, "left-out")
        picker.choose_page(batch, SLOT)
    names = sorted({entry.owner for entry in found})
    if found:
        st.caption(
            f"{show.counted(len(found), 'sample')} of {show.counted(len(names), 'writer')}: {show.listed(names)}"
        )
    entries = settle_names(gallery, found, SLOT) if found else None
    if st.button("Enrol them all", type="primary", disabled=not entries, width="stretch") and entries:
        store(gallery, entries)
        start_afresh()
        st.rerun()


def exchange(gallery: Gallery) -> None:
    with st.expander("Export or import the gallery"):
        st.caption("The file holds people's signatures. Keep it as safe as you would their passports.")
        show.download("Export", gallery.export, "gallery.db")
        importing = sources.state("import")
        upload = st.file_uploader("Add the writers of an exported gallery", key=importing.key("file"))
        if upload is None or not (read := jobs.run("import: file", upload.file_id, lambda _: exported_entries(upload))):
            return
        found, damaged = read
        for each in damaged[:3]:
            st.warning(show.plain(each), icon=":material/warning:")
        st.caption(f"{show.counted(len(found), 'sample')} of {show.listed(sorted({entry.owner for entry in found}))}")
        entries = settle_names(gallery, found, "import")
        if st.button("Import", type="primary", disabled=not entries) and entries:
            store(gallery, entries)
            importing.empty()
            st.rerun()


show.heading("Gallery", "Enrol the people whose signatures or letters you want to recognise.")
own = galleries.own_gallery()
controls, results = st.columns([2, 3], gap="large")
waiting = results.container()
with controls:
    how = show.switch("Enrol", [ONE, MANY], "enrolling")
    with show.problems():
        enrol_one(own, waiting) if how == ONE else enrol_many(own, waiting)
    with show.problems():
        exchange(own)
    st.caption(workspace.whereabouts())
with results:
    stored.report_damage(own.damaged(), own.delete_damaged)
    if counts := own.writers():
        show.verdict(f"{show.counted(len(counts), 'writer')}, {show.counted(sum(counts.values()), 'sample')}")
        stored.cards(own.store, own.store.entries(), "owner", "writer")
    else:
        st.info("Your gallery is empty. These generated writers, who do not exist, are kept apart from it.")
        stored.cards(None, galleries.generated_gallery().store.entries(), "owner", "writer")
