from collections.abc import Callable
from typing import NamedTuple

import streamlit as st

from dashcore.base.errors import InputError
from dashcore.base.progress import Progress, part
from dashcore.charts import features, samples, scores
from dashcore.features import DESCRIPTORS
from dashcore.formats.source import as_file
from dashcore.reading.batch import Batch, sift
from dashcore.recognition.batches import objects_for, prediction_table
from dashcore.recognition.builtin import BUILT_IN, builtin_model
from dashcore.recognition.library import content
from dashcore.recognition.model import Model, Prediction, load_model
from dashcore.samples.shape import Shape, as_shape
from dashcore.ui import jobs, picker, show, workspace

FROM_FILE = "From a model file…"
OWN = "Your model: "


class Choice(NamedTuple):
    identity: object
    load: Callable[[Progress], Model]
    own_set: str | None = None


def choose_model() -> Choice | None:
    library = workspace.library()
    built_in = {each.title: name for name, each in BUILT_IN.items()}
    titles = [*built_in, *(OWN + name for name in library.model_names()), FROM_FILE]
    wanted = st.session_state.pop("model to open", None)
    if wanted is not None:
        st.session_state["model"] = OWN + wanted
    title = st.selectbox("Model", titles, key="model", persist_state="session")
    if title in built_in:
        return Choice(title, lambda _: builtin_model(built_in[title]))
    if title != FROM_FILE:
        name = title.removeprefix(OWN)
        return Choice(content(library.trained_entries(name)), lambda progress: library.model(name, progress), name)
    if upload := st.file_uploader("A .model file saved from the Teach page"):
        st.session_state["model file"] = upload.file_id, as_file(upload)
    if "model file" not in st.session_state:
        return None
    identity, file = st.session_state["model file"]
    return Choice(identity, lambda progress: load_model(file, progress))


def say_verdict(prediction: Prediction) -> None:
    if prediction.known:
        show.verdict(f"It is: {show.plain(prediction.label)}, with {show.chance(prediction.confidence)} confidence")
    else:
        show.verdict("Unknown: it resembles none of the classes")
        st.caption(f"If it has to be one of them, the best guess is {show.plain(prediction.label)}.")


def offer_correction(shape: Shape, model: Model, own_set: str) -> None:
    with st.popover("Wrong? Correct it"):
        label = st.selectbox(
            "It really is", model.classes, None, accept_new_options=True, placeholder="Choose or type a class"
        )
        if st.button("Add it to the set, and learn again", disabled=not label) and label:
            workspace.library().correct(own_set, shape, label)
            show.flash(f"Added to “{show.plain(own_set)}” as {show.plain(label)}.")
            st.rerun()


def explain(shape: Shape, prediction: Prediction, model: Model, own_set: str | None) -> None:
    seen, chances = st.columns(2)
    with seen:
        show.chart(samples.mask_and_outline(shape, 250), "mask", "The mask and outline that were found")
        st.caption("What it saw: the object in grey, and its outline in blue.")
    with chances:
        show.chart(
            scores.probabilities(prediction.probabilities, prediction.known), "classes", "The confidence in each class"
        )
        st.caption("The most alike of the samples it learnt from:")
        nearest = [neighbour.example for neighbour in prediction.nearest]
        show.thumbnails([each.shape for each in nearest], [each.label or "no class" for each in nearest], width=72)
    if own_set is not None:
        offer_correction(shape, model, own_set)
    st.caption(f"About this model: {model.description}")

    is_used = DESCRIPTORS[model.recipe.features].readable
    key = model.recipe.features if is_used else "ring-wedge-straightened"
    descriptor = DESCRIPTORS[key]
    st.markdown(f"**{descriptor.title}**")
    st.caption(
        descriptor.about + ("" if is_used else " Paper 1's RBF network, in the list of models, goes by these alone.")
    )
    drawn, values = st.columns([2, 3])
    with drawn:
        show.chart(features.on_shape(key, shape).update_layout(height=260), "spectrum", "The features, drawn in place")
    with values:
        show.chart(features.values(descriptor, {"": descriptor.table([shape])[0]}, 260), "values", "The feature values")


def show_picture(picture: Shape, model: Model, own_set: str | None, whole: bool) -> None:
    objects = [picture] if whole else objects_for(model, [picture])
    predictions = model.classify(objects)
    answers = [prediction.answer for prediction in predictions]
    place = 0
    if len(objects) > 1:
        show.verdict(f"{len(objects)} objects: {show.listed(answers)}")
        show.chart(
            samples.labelled_objects(picture, objects, answers, model.classes), "objects", "Each object, outlined"
        )
        place = st.selectbox(
            "Look closer at", range(len(objects)), format_func=lambda n: f"Object {n + 1}: {answers[n]}"
        )
    say_verdict(predictions[place])
    explain(objects[place], predictions[place], model, own_set)
    show.download_table("Download the verdict", lambda: prediction_table(predictions), "verdict")


def show_batch(batch: Batch, model: Model, whole: bool) -> None:
    chosen = tuple(batch.samples)

    def classify(progress: Progress) -> tuple[list[Shape], list[Prediction], list[InputError]]:
        pictures, refusals = sift(as_shape, chosen)
        objects = pictures if whole else objects_for(model, pictures, part(progress, 0, 0.2))
        return objects, model.classify(objects, part(progress, 0.2, 1)), refusals

    if result := jobs.run("classify", (model, chosen, whole), classify):
        objects, predictions, refusals = result
        unknown = sum(not prediction.known for prediction in predictions)
        show.verdict(
            f"All {show.counted(len(predictions), 'object')}: {len(predictions) - unknown:,} named, {unknown:,} unknown"
        )
        show.skipped(refusals, "classify")
        table = prediction_table(predictions)
        show.gallery(table, objects, "verdicts")
        show.download_table("Download all verdicts", lambda: table, "verdicts")
        st.divider()


def main() -> None:
    controls, results = st.columns([2, 3], gap="large")
    with controls:
        choice = choose_model()
        batch = picker.pick_batch(default="Letter a" if st.session_state["model"] == "Vowels" else "Sketched triangle")
        sample = picker.choose_one(batch)
        about_whole = "Otherwise, separate objects in a picture are named one by one."
        whole = st.toggle("Each picture is one object", key="whole", persist_state="session", help=about_whole)
    with results, show.problems():
        if choice is None or sample is None:
            st.info("Upload a model file." if choice is None else "Give it a sample, and the verdict appears here.")
        elif model := jobs.run("model", choice.identity, choice.load):
            if len(batch.samples) > 1:
                show_batch(batch, model, whole)
                st.caption(show.plain(sample.name))
            show_picture(as_shape(sample), model, choice.own_set, whole)


show.heading("Classify", "Give it a filled shape, an outline or a letter, and it says what it is.")
main()
