from dataclasses import replace
from pathlib import Path

import streamlit as st

from dashcore.base.errors import InputError
from dashcore.finding.objects import objects_in
from dashcore.generated.catalogue import silhouette_set
from dashcore.reading.batch import Batch
from dashcore.reading.naming import told_classes
from dashcore.recognition.library import Library, content, examples
from dashcore.recognition.model import Model, load_model
from dashcore.recognition.review import Review, review
from dashcore.samples.labelled import Example, identity
from dashcore.samples.shape import Shape
from dashcore.storage.entries import Entry, clean_name
from dashcore.ui import jobs, picker, show, sources, stored, workspace

SLOT = "teach"
TYPED, NAMED = "One class for all", "From folders, file names or a table"


def choose_set(library: Library) -> str:
    if "set to open" in st.session_state:
        st.session_state["set name"] = st.session_state.pop("set to open")
    names = library.set_names() or ["My shapes"]
    about = "A set holds the classes that one model tells apart. Type a new name to start another."
    name = st.selectbox("Set", names, accept_new_options=True, key="set name", persist_state="session", help=about)
    return clean_name(name or names[0], "set")


def label_samples(batch: Batch, classes: list[str]) -> list[Example]:
    told = jobs.run("classes", tuple(batch.samples), lambda _: told_classes(batch))
    if told is None:
        return []
    named, unlabelled = told
    if named and st.radio("Classes", [NAMED, TYPED]) == NAMED:
        show.skipped(unlabelled, "labels")
        names = sorted({example.label for example in named})
        st.caption(f"{len(names)} classes: {show.listed(names)}")
        return named
    label = st.text_input(
        "Class", key="class name", persist_state="session", placeholder="What is it? For example: oak leaf"
    )
    if classes:
        st.caption(f"So far: {show.listed(classes)}")
    return [Example(sample, label) for sample in batch.samples]


def add_samples(library: Library, name: str, entries: list[Entry]) -> Batch:
    """Returns what is waiting to be added."""
    st.markdown("**Add samples**")
    batch = picker.pick_batch(SLOT, ways=(sources.UPLOAD, sources.DRAW, sources.PHOTO))
    form = st.container()  # Above the preview, where a laptop's screen still shows it.
    sample, split = picker.choose_one(batch, SLOT), False
    if isinstance(sample, Shape):
        show.thumbnails([sample], ["What it saw"])
        split = len(objects_in(sample)) > 1 and st.toggle(
            "Each separate object is a sample", value=len(batch.samples) == 1
        )
    with form:
        labelled = label_samples(batch, sorted({entry.tag for entry in entries}))
    if form.button(
        "Add to the set", type="primary" if labelled else "secondary", disabled=not labelled, width="stretch"
    ):
        pieces = [
            replace(each, sample=piece)
            for each in labelled
            for piece in (objects_in(each.sample) if split and isinstance(each.sample, Shape) else [each.sample])
        ]
        with form.spinner("Adding"):
            added = library.add(name, pieces)
        repeated = f" {len(pieces) - added} were there already." if added < len(pieces) else ""
        show.flash(f"Added {show.counted(added, 'sample')}.{repeated}")
        sources.state(SLOT).empty()
        st.rerun()
    return batch


def manage_set(library: Library, name: str, entries: list[Entry]) -> None:
    with st.expander("Rename, delete or import a set"):
        new_name = st.text_input("Name of the set", name, disabled=not entries)
        with st.container(horizontal=True):
            if st.button("Rename the set", disabled=not entries):
                st.session_state["set to open"] = library.rename(name, new_name)
                st.rerun()
            if st.popover("Delete the set", disabled=not entries).button(
                "Delete it and its model for good", type="primary"
            ):
                library.delete(name)
                jobs.forget_all()
                st.rerun()
        upload = st.file_uploader("Add the samples of a .model file to this set", key=sources.state(SLOT).key("model"))
        if upload is not None:
            added = library.add(name, [each for each in load_model(upload).examples if each.label])
            show.flash(f"Added {show.counted(added, 'sample')}.")
            sources.state(SLOT).empty()
            st.rerun()


def show_suspects(result: Review, library: Library, name: str) -> None:
    entries = library.entries(name)
    stored_as = dict(zip(map(identity, examples(entries)), entries, strict=True))
    suspects = [each for each in result.suspects if identity(each.example) in stored_as]
    if not suspects:
        return
    st.warning(
        f"{show.counted(len(suspects), 'label')} may be wrong. Check, then train again.",
        icon=":material/warning:",
    )
    grid = st.grid(4, min_column_width=150)
    for number, (example, likely, _) in enumerate(suspects[:8]):
        with grid.container(border=True):
            show.thumbnails([example.shape], [f"Filed as {example.label}"])
            st.caption(show.plain(show.short_name(example.shape)))
            if st.button(f"Move to {show.plain(likely)}", key=f"suspect {number}"):
                library.sets.move([stored_as[identity(example)]], tag=likely)
                st.rerun()


def show_score(entries: list[Entry]) -> Review | None:
    try:
        result = jobs.run("review", content(entries), lambda progress: review(examples(entries), progress=progress))
    except InputError:
        st.info("It is trained. For a score, it needs samples to hold back: give each class three or more.")
        return None
    if result is not None:
        show.verdict(result.verdict)
        st.caption(result.trial.folds.description)
        for note in result.trial.folds.notes:
            st.caption(show.plain(note))
    return result


def show_training(library: Library, name: str, entries: list[Entry]) -> None:
    trained = library.trained_entries(name)
    is_current, ready = content(trained) == content(entries), len({entry.tag for entry in entries}) > 1
    if st.button("Train", type="primary", disabled=is_current or not ready, width=160):
        library.train(name)
        st.rerun()
    if not ready:
        st.caption("Add a second class to train. One drawing or three pictures a class are a start.")
    elif trained and not is_current:
        st.caption("The set has changed since this model was trained.")
    model: Model | None = (
        jobs.run("train", content(trained), lambda progress: library.model(name, progress)) if trained else None
    )
    if model is None:
        return
    result = show_score(trained)
    st.markdown(model.description)
    with st.container(horizontal=True):
        if st.button("Try it", icon=":material/arrow_forward:", icon_position="right"):
            st.session_state["model to open"] = name
            sources.state().turn_to(sources.state(SLOT).way or sources.UPLOAD)
            st.switch_page(Path(__file__).with_name("classify.py"))
        show.download("Download the model", model.to_bytes, f"{name}.model")
    if result is not None and result.suspects:
        show_suspects(result, library, name)


def show_example() -> None:
    st.info("Your set is empty. Until you add to it, here is an example with generated shapes.")
    entries = [Entry("", example.label, example.shape) for example in silhouette_set(3, 6)]
    show_score(entries)
    stored.cards(None, entries, "tag", "class")


def main() -> None:
    library = workspace.library()
    controls, results = show.workbench()
    with controls:
        name = choose_set(library)
        entries = library.entries(name)
        waiting = Batch()
        with show.problems():
            waiting = add_samples(library, name, entries)
        with show.problems():
            manage_set(library, name, entries)
        st.caption(workspace.whereabouts())
    with results, show.problems():
        stored.report_damage(library.damaged(), library.delete_damaged)
        if entries:
            with st.container():
                show_training(library, name, entries)
            stored.cards(library.sets, entries, "tag", "class")
        elif waiting.samples:
            st.info(
                f"{show.counted(len(waiting.samples), 'sample')} read. Check the class, and press **Add to the set**."
            )
            show.thumbnails(waiting.samples, most=12)
        else:
            show_example()


show.heading("Teach", "Give it a few samples of each kind of shape, then press Train.")
main()
