from functools import partial
from itertools import count
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dashcore.base.errors import InputError
from dashcore.features.sizes import has_a_scale
from dashcore.generated.catalogue import silhouette_set
from dashcore.reading.batch import Batch, sift
from dashcore.reading.naming import told_classes
from dashcore.reading.sheets import each_whole
from dashcore.recognition.batches import count_by_class
from dashcore.recognition.library import Library, content, examples, teachable
from dashcore.recognition.model import Model, load_model
from dashcore.recognition.recipes import AUTO, WITH_SIZE
from dashcore.recognition.review import Review, review
from dashcore.samples.labelled import Example, identity
from dashcore.storage.entries import Entry, clean_name
from dashcore.ui import jobs, picker, set_picker, show, sources, stored, workspace
from dashcore.ui.libraries import own_library

SLOT, NEW = "teach", "A new set…"
TYPED, NAMED = "One class for all", "From folders, file names or a table"


def choose_set(library: Library) -> str:
    if "set to open" in st.session_state:
        st.session_state["set name"] = st.session_state.pop("set to open")
    names = library.set_names() or ["My shapes"]
    about = "A set holds the classes that one model tells apart."
    name = st.selectbox("Set", [*names, NEW], key="set name", persist_state="session", help=about)
    if name == NEW:
        unused = next(each for number in count(2) if (each := f"My shapes {number}") not in names)
        name = st.text_input("Name of the new set", placeholder=unused, key="new set", persist_state="session")
        name = name.strip() or unused
    return clean_name(name, "set")


def label_samples(batch: Batch, classes: list[str]) -> list[Example]:
    own_labels = {name: label for part in batch.parts for name, label in part.labels.items()}
    told = jobs.run(f"{SLOT}: classes", (*batch.samples, *own_labels.items()), lambda _: told_classes(batch))
    if told is None:
        return []
    named, unlabelled = told
    if named and st.radio("Classes", [NAMED, TYPED]) == NAMED:
        show.skipped(unlabelled, "labels")
        counts = [f"{label} ({size:,})" for label, size in count_by_class([each.label for each in named]).to_numpy()]
        st.caption(f"{show.counted(len(counts), 'class', 'classes')}: {show.listed(counts)}")
        return named
    label = st.text_input(
        "Class", key="class name", persist_state="session", placeholder="What is it? For example: oak leaf"
    )
    if classes:
        st.caption(f"So far: {show.listed(classes)}")
    return [Example(sample, own_labels.get(sample.name, label)) for sample in batch.samples]


def add_samples(library: Library, name: str, entries: list[Entry], beside: DeltaGenerator) -> Batch:
    """Returns what is waiting to be added, which is shown `beside` the controls."""
    st.markdown("**Add samples**")
    source, form, settings = st.container(), st.container(), st.container()
    is_drawn = sources.state(SLOT).way == sources.DRAW
    with settings:
        splitting = each_whole if is_drawn else picker.choose_splitting(SLOT)
    with source:
        batch = picker.pick_batch(SLOT, ways=(sources.UPLOAD, sources.DRAW, sources.PHOTO), splitting=splitting)
    with beside:
        if batch.samples and not is_drawn:
            st.info(f"{show.counted(len(batch.samples), 'sample')} read. Check them, and press **Add to the set**.")
        if (part := picker.choose_part(batch, SLOT)) and not is_drawn:
            show.thumbnails(part.samples, most=12)
    with form:
        labelled = label_samples(batch, sorted({entry.tag for entry in entries}))
    if form.button(
        "Add to the set", type="primary" if labelled else "secondary", disabled=not labelled, width="stretch"
    ):
        usable, refusals = sift(teachable, labelled)
        if not usable:
            raise refusals[0]
        with form.spinner("Adding"):
            added = library.add(name, usable)
        repeated = f" {len(usable) - added} were there already." if added < len(usable) else ""
        show.flash(f"Added {show.counted(added, 'sample')}.{repeated}")
        st.session_state["left out of the set"] = [*batch.skipped, *refusals]
        st.session_state["set to open"] = name
        set_picker.open_everywhere(name)
        sources.state(SLOT).empty()
        st.rerun()
    if batch.parts:
        st.session_state["left out of the set"] = []
    with form:
        show.skipped(st.session_state.get("left out of the set", []), "left-out")
    return batch


def manage_set(library: Library, name: str, entries: list[Entry]) -> None:
    with st.expander("Rename, delete or import a set"):
        new_name = st.text_input("Name of the set", name, disabled=not entries)
        with st.container(horizontal=True):
            if st.button("Rename the set", disabled=not entries):
                st.session_state["set to open"] = library.rename(name, new_name)
                st.rerun()
            if st.popover("Delete the set", disabled=name not in library.set_names()).button(
                "Delete it and its model for good", type="primary"
            ):
                library.delete_set(name)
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
                library.move([stored_as[identity(example)]], tag=likely)
                st.rerun()


def show_score(model: Model) -> Review | None:
    try:
        result = jobs.run("review", model, partial(review, model))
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
    recipe, ready = AUTO, len({entry.tag for entry in entries}) > 1
    if all(has_a_scale(entry.sample) for entry in entries):
        about = "Every sample has a scale, so large and small can be told apart. New pictures then need a scale too."
        by_size = st.toggle("Go by size too", library.recipe(name) == WITH_SIZE, key=f"by size {name}", help=about)
        recipe = WITH_SIZE if by_size else AUTO
    is_current = not library.is_behind(name) and recipe == library.recipe(name)
    if st.button("Train", type="primary", disabled=is_current or not ready, width=160):
        library.train(name, recipe)
        st.rerun()
    if not ready:
        st.caption("Add a second class to train. One drawing or three pictures a class are a start.")
    elif trained and library.is_behind(name):
        st.caption("The set has changed since this model was trained.")
    model: Model | None = (
        jobs.run("train", (content(trained), library.recipe(name)), lambda progress: library.model(name, progress))
        if trained
        else None
    )
    if model is None:
        return
    result = show_score(model)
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
    if model := jobs.run("example", None, lambda progress: Model(examples(entries), AUTO, progress)):
        show_score(model)
    stored.cards(None, entries, "tag", "class")


def main() -> None:
    library = own_library()
    controls, results = show.workbench()
    with controls:
        name = choose_set(library)
        entries = library.entries(name)
        waiting = Batch()
        with show.problems():
            waiting = add_samples(library, name, entries, results.container())
        with show.problems():
            manage_set(library, name, entries)
        st.caption(workspace.whereabouts())
    with results, show.problems():
        stored.report_damage(library.damaged(), library.delete_damaged)
        if entries:
            with st.container():
                show_training(library, name, entries)
            stored.cards(library, entries, "tag", "class")
        elif not waiting.samples:
            show_example()


show.heading("Teach", "Give it a few samples of each kind of shape, then press Train.")
main()
