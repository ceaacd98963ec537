from collections.abc import Callable
from typing import NamedTuple

import streamlit as st

from dashcore.base.errors import InputError
from dashcore.base.progress import Progress, part
from dashcore.charts import features, samples, scores
from dashcore.features import DESCRIPTORS
from dashcore.formats.source import as_file
from dashcore.generated.catalogue import drawing_samples
from dashcore.reading.batch import Batch, sift
from dashcore.recognition.batches import drawable, objects_for, prediction_table
from dashcore.recognition.builtin import BUILT_IN, builtin_model
from dashcore.recognition.library import content
from dashcore.recognition.model import Model, load_model
from dashcore.recognition.prediction import Namer, Prediction
from dashcore.samples.shape import Sample, as_shape
from dashcore.ui import jobs, picker, show, workspace
from dashcore.ui.shape_verdict import draw_reasons, say_verdict

FROM_FILE = "From a model file…"
OWN = "Your model: "
EVERYDAY = "Figures, digits and letters"
TITLES = {EVERYDAY: "drawings", "Figures alone": "figures", "Digits and letters alone": "characters"}
TITLES |= {each.title: name for name, each in BUILT_IN.items()}


class Choice(NamedTuple):
    identity: object
    load: Callable[[Progress], Namer]
    own_set: str | None = None


def choose_model() -> Choice | None:
    library = workspace.library()
    titles = [*TITLES, *(OWN + name for name in library.model_names()), FROM_FILE]
    title = st.selectbox("Model", titles, key="model", persist_state="session")
    if title in TITLES:
        return Choice(title, lambda _: builtin_model(TITLES[title]))
    if title != FROM_FILE:
        name = title.removeprefix(OWN)
        return Choice(content(library.trained_entries(name)), lambda progress: library.model(name, progress), name)
    if upload := st.file_uploader("A .model file saved from the Teach page"):
        st.session_state["model file"] = upload.file_id, as_file(upload)
    if "model file" not in st.session_state:
        return None
    identity, file = st.session_state["model file"]
    return Choice(identity, lambda progress: load_model(file, progress))


def offer_correction(sample: Sample, model: Namer, own_set: str) -> None:
    with st.popover("Wrong? Correct it"):
        label = st.selectbox(
            "It really is", model.classes, None, accept_new_options=True, placeholder="Choose or type a class"
        )
        if st.button("Add it to the set, and learn again", disabled=not label) and label:
            workspace.library().correct(own_set, sample, label)
            show.flash(f"Added to “{show.plain(own_set)}” as {show.plain(label)}.")
            st.rerun()


def show_details(sample: Sample, prediction: Prediction, model: Namer) -> None:
    if prediction.known:
        show.chart(scores.probabilities(prediction.probabilities), "classes", "The confidence in each class")
    if nearest := [each.example for each in prediction.nearest if each.example.label and prediction.known]:
        st.caption("The most alike of the samples it learnt from:")
        show.thumbnails([each.shape for each in nearest], [each.label for each in nearest], width=72)
    st.caption(f"About this model: {model.description}")


def show_published_features(sample: Sample, model: Namer) -> None:
    used = model.recipe.features if isinstance(model, Model) else None
    keys = [key for key, each in DESCRIPTORS.items() if each.readable]
    key = st.selectbox("Features", keys, keys.index(used) if used in keys else 1, lambda each: DESCRIPTORS[each].title)
    descriptor, shape = DESCRIPTORS[key], as_shape(sample)
    st.caption(f"{descriptor.about} This model {'goes by these' if key == used else 'does not use them'}.")
    drawn, values = st.columns([2, 3])
    with drawn:
        show.chart(features.on_shape(key, shape).update_layout(height=260), "spectrum", "The features, drawn in place")
    with values:
        show.chart(features.values(descriptor, {"": descriptor.table([shape])[0]}, 260), "values", "The feature values")


def show_picture(picture: Sample, model: Namer, own_set: str | None, whole: bool) -> None:
    objects = [picture] if whole else objects_for(model, [picture])
    predictions = model.classify(objects)
    answers = [prediction.answer for prediction in predictions]
    place = 0
    if len(objects) > 1:
        show.verdict(f"{len(objects)} objects: {show.listed(answers)}")
        outlined = samples.labelled_objects(
            as_shape(picture), [*map(as_shape, objects)], answers, sorted({*answers} - {"unknown"})
        )
        show.chart(outlined, "objects", "Each object, outlined")
        place = st.selectbox(
            "Look closer at", range(len(objects)), format_func=lambda n: f"Object {n + 1}: {answers[n]}"
        )
    sample, prediction = objects[place], predictions[place]
    draw_reasons(sample, say_verdict(model, sample, prediction))
    with st.container(horizontal=True):
        if own_set is not None:
            offer_correction(sample, model, own_set)
        show.download_table("Download the verdict", lambda: prediction_table(predictions), "verdict")
    if (details := st.expander("What else it could be", key="runners-up", on_change="rerun")).open:
        with details:
            show_details(sample, prediction, model)
    if (published := st.expander("What the published methods measure", key="published", on_change="rerun")).open:
        with published:
            show_published_features(sample, model)


def show_batch(batch: Batch, model: Namer, whole: bool) -> None:
    chosen = tuple(batch.samples)

    def classify(progress: Progress) -> tuple[list[Sample], list[Prediction], list[InputError]]:
        pictures, refusals = sift(drawable, chosen)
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
    controls, results = show.workbench()
    with controls:
        if (wanted := st.session_state.pop("model to open", None)) is not None:
            st.session_state["model"] = OWN + wanted
        title, source = st.session_state.get("model", EVERYDAY), st.container()
        with st.expander("Use another model", expanded=title != EVERYDAY):
            choice = choose_model()
            about_whole = "Otherwise, separate objects in a picture are named one by one."
            whole = st.toggle("Each picture is one object", key="whole", persist_state="session", help=about_whole)
        with source:
            first = {"Vowels": "Letter a", "Digits and letters alone": "Written 3"}.get(title, "Sketched triangle")
            batch = picker.pick_batch(default="Drawn star" if title == EVERYDAY else first, built_in=drawing_samples)
            sample = picker.choose_one(batch)
    with results, show.problems():
        if choice is None or sample is None:
            st.info("Upload a model file." if choice is None else "Give it a sample, and the verdict appears here.")
        elif model := jobs.run("model", choice.identity, choice.load):
            if len(batch.samples) > 1:
                show_batch(batch, model, whole)
                st.caption(show.plain(sample.name))
            show_picture(sample, model, choice.own_set, whole)


show.heading("Classify", "Draw or upload a figure, a digit or a letter. It says what it is, and why.")
main()
