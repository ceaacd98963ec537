from collections import Counter
from datetime import date
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dashcore.charts.samples import wide_thumbnail_uri
from dashcore.reading.batch import Batch
from dashcore.storage.entries import Entry, clean_name
from dashcore.ui import galleries, jobs, picker, show, sources, stored, workspace
from dashcore.ui.enrolling import settle_names, store
from dashcore.ui.kinds import choose_kind
from dashcore.ui.naming import edit_writers
from dashcore.writers.advice import advise, advise_on_handwriting
from dashcore.writers.enrolment import entries_of, named_entries, usable_entries
from dashcore.writers.gallery import Gallery, exported_entries
from dashcore.writers.kinds import KINDS, finder_for
from dashcore.writers.verdict import Writing

SLOT = "enrol"
ONE, MANY = "One writer", "Many writers"
UNNAMED = "?"
SHOWN = 24
NOUNS = {
    "signature": ["signature"],
    "letter": ["letter"],
    "handwriting": ["piece of handwriting", "pieces of handwriting"],
}
SENTENCE = "my brother packs five boxes of quince jam and walks down to the lazy river"


def start_afresh() -> None:
    sources.state(SLOT).empty()
    st.session_state.update({"signed": [], "left out": set(), f"{SLOT} edits": {}})


def collect(batch: Batch, symbol: str, kind: Writing | None) -> list[Entry]:
    """Drawings and photos come one at a time, and are kept until there are enough. They have no writer yet."""
    picked, signed = sources.state(SLOT), st.session_state.setdefault("signed", [])
    is_upload = picked.way_on_show == sources.UPLOAD
    if not is_upload and st.button("Keep it, and do another", disabled=not batch.samples, width="stretch"):
        entries_of(UNNAMED, batch.samples, symbol, kind)
        signed += batch.samples
        picked.empty()
        st.rerun()
    samples = [
        each for each in [*signed, *batch.samples] if each.digest not in st.session_state.setdefault("left out", set())
    ]
    found = jobs.run(
        f"{SLOT}: usable", (*samples, symbol, kind), lambda _: usable_entries(UNNAMED, samples, symbol, kind)
    )
    entries, refusals = found or ([], [])
    if picked.way_on_show != sources.DRAW:
        show.skipped(refusals, "unusable")
    return entries


def show_advice(gallery: Gallery, new: list[Entry], name: str) -> None:
    """On the references that the writer will have, the stored ones included."""
    kind, samples = new[-1].kind, [entry.sample for entry in new]
    known = [entry for entry in gallery.store.entries() if entry.owner == name]
    together = [entry.sample for entry in [*new, *known] if entry.kind == kind]
    days = {"today", *(entry.added for entry in known if entry.added < date.today().isoformat())}
    review = partial(advise, days=days) if kind == "signature" else advise_on_handwriting
    if (advice := jobs.run(f"{SLOT}: advice", (*together, kind), lambda _: review(together))) is None:
        return
    st.progress(min(advice.share, 1.0), f"{len(together)} so far. As references they are **{advice.grade}**.")
    st.caption(" ".join(advice.hints))
    for sample in (each for each in advice.odd if each in samples):
        number = samples.index(sample) + 1
        st.warning(f"Number {number} differs from the others ({show.plain(sample.name)}). Is it their usual signature?")
        st.button(f"Leave out number {number}", on_click=st.session_state["left out"].add, args=(sample.digest,))


def enrol_one(gallery: Gallery, above: DeltaGenerator, preview: DeltaGenerator) -> None:
    name = st.text_input("Writer's name", key="writer name", persist_state="session").strip()
    kind, symbol = choose_kind(KINDS, "enrolled kind"), ""
    if kind == "letter":
        symbol = st.text_input("Which letter?", "a", max_chars=8, help="Any letter, in any script.").strip()
    ways, wide_pad = (sources.DRAW, sources.UPLOAD, sources.PHOTO), above if kind == "handwriting" else None
    batch = picker.pick_batch(SLOT, ways=ways, finder=finder_for(kind), wide_pad=wide_pad)
    if wide_pad and sources.state(SLOT).way_on_show == sources.DRAW:
        wide_pad.caption(f"Write a sentence or two at your usual pace, such as: {SENTENCE}")
    found = collect(batch, symbol, kind)
    owned = [entry._replace(owner=clean_name(name, "writer")) for entry in found] if name else []
    entries = settle_names(gallery, owned, SLOT) if owned else []
    if st.button("Enrol", type="primary", disabled=not found or entries is None, width="stretch"):
        clean_name(name, "writer")
        store(gallery, entries or [])
        start_afresh()
        st.rerun()
    if st.session_state["signed"] or st.session_state.get("left out"):
        st.button("Start again", on_click=start_afresh)
    with preview:
        if found:
            counts = Counter(entry.kind for entry in found)
            show.verdict(
                " and ".join(show.counted(count, *NOUNS[each]) for each, count in counts.items()) + " to enrol"
            )
            shown = [wide_thumbnail_uri(entry.sample) for entry in found[:SHOWN]]
            st.image(shown, [str(number + 1) for number in range(len(shown))], width=120)
        if found and not symbol:
            show_advice(gallery, found, entries[0].owner if entries else "")
        picker.choose_one(batch, SLOT) if symbol else picker.choose_page(batch, SLOT)


def enrol_many(gallery: Gallery, preview: DeltaGenerator) -> None:
    st.caption("Give each writer a folder, put their name in each file's, or add a table with “file” and “writer”.")
    kind = choose_kind(KINDS[:2], "kind of many")
    batch = picker.pick_batch(SLOT, ways=(sources.UPLOAD,), finder=finder_for(kind, KINDS))
    with preview:
        rows = edit_writers(batch, SLOT, kind)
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


show.heading("Gallery", "Enrol the people whose signatures or handwriting you want to recognise.")
own = galleries.own_gallery()
above = st.container()
controls, results = show.workbench()
waiting = results.container()
with controls:
    how = show.switch("Enrol", [ONE, MANY], "enrolling")
    with show.problems():
        enrol_one(own, above, waiting) if how == ONE else enrol_many(own, waiting)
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
