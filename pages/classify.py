from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dashcore.base.progress import Progress
from dashcore.charts import features, samples, scores
from dashcore.features import DESCRIPTORS
from dashcore.features.sizes import size_table
from dashcore.formats.source import as_file
from dashcore.generated.catalogue import drawing_samples
from dashcore.reading.batch import Part
from dashcore.reading.sheets import each_whole
from dashcore.recognition.batches import SoughtBy, Verdicts, count_by_class
from dashcore.recognition.builtin import BUILT_IN, builtin_model
from dashcore.recognition.library import content
from dashcore.recognition.model import Model, load_model
from dashcore.recognition.prediction import Namer, Prediction
from dashcore.recognition.recipes import WITH_SIZE
from dashcore.samples.shape import Sample, as_shape
from dashcore.ui import jobs, picker, show
from dashcore.ui.libraries import own_library
from dashcore.ui.shape_verdict import draw_reasons, say_verdict

_MOST_COUNTS = 12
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
    library = own_library()
    titles = [*TITLES, *(OWN + name for name in library.model_names()), FROM_FILE]
    title = st.selectbox("Model", titles, key="model", persist_state="session")
    if title in TITLES:
        return Choice(title, lambda _: builtin_model(TITLES[title]))
    if title != FROM_FILE:
        name = title.removeprefix(OWN)
        identity = content(library.trained_entries(name)), library.recipe(name)
        return Choice(identity, lambda progress: library.model(name, progress), name)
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
            own_library().correct(own_set, sample, label)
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


def show_sample(sample: Sample, prediction: Prediction, model: Namer, own_set: str | None) -> DeltaGenerator:
    """Returns its row of buttons."""
    draw_reasons(sample, say_verdict(model, sample, prediction))
    if isinstance(model, Model) and model.recipe == WITH_SIZE and not model.recipe.suits(sample):
        st.caption("This model also goes by size. The picture has no scale, so only the form was compared.")
    buttons = st.container(horizontal=True)
    if own_set is not None:
        with buttons:
            offer_correction(sample, model, own_set)
    if (details := st.expander("What else it could be", key="runners-up", on_change="rerun")).open:
        with details:
            show_details(sample, prediction, model)
    if (published := st.expander("What the published methods measure", key="published", on_change="rerun")).open:
        with published:
            show_published_features(sample, model)
    return buttons


def with_sizes(verdicts: Verdicts) -> pd.DataFrame:
    return verdicts.table.join(size_table(verdicts.batch.samples))


def show_all(verdicts: Verdicts, part: Part | None) -> None:
    batch, answers = verdicts.batch, verdicts.answers
    unknown, without = answers.count("unknown"), len(batch.reasons)
    counts = ", ".join(f"{count:,} × {name}" for name, count in count_by_class(answers).to_numpy()[:_MOST_COUNTS])
    detail = show.plain(counts) + " …" * (len({*answers}) > _MOST_COUNTS)
    detail += f"\n\n{show.counted(without, 'file or page', 'files or pages')} gave no verdict." * bool(without)
    show.verdict(
        f"{show.counted(len(answers), 'object')}: {len(answers) - unknown:,} named, {unknown:,} unknown", detail=detail
    )
    if part is not None and len(part.samples) > 1:
        answer_of = dict(zip(batch.samples, answers, strict=True))
        own, classes = [answer_of[each] for each in part.samples], sorted({*answers} - {"unknown"})
        show.chart(samples.labelled_objects([*map(as_shape, part.samples)], own, classes), "objects", "Each object")
    show.gallery(verdicts.table, batch.samples, "verdicts")
    show.skipped(batch.reasons, "classify")
    with st.container(horizontal=True):
        show.download_table("Download all verdicts", lambda: with_sizes(verdicts), "verdicts")
        show.download_table("Download the count by class", lambda: count_by_class(answers), "counts")


def show_verdicts(verdicts: Verdicts, part: Part | None, model: Namer, own_set: str | None) -> None:
    batch, predictions = verdicts
    if len(batch.samples) == 1 and not batch.reasons:
        with show_sample(batch.samples[0], predictions[0], model, own_set):
            show.download_table("Download the verdict", lambda: with_sizes(verdicts), "verdict")
        return
    show_all(verdicts, part)
    if part is not None and part.samples:
        st.divider()
        first, answers = batch.samples.index(part.samples[0]), verdicts.answers
        place = st.selectbox(
            "Look closer at",
            range(first, first + len(part.samples)),
            format_func=lambda place: f"{show.short_name(batch.samples[place])}: {answers[place]}",
        )
        show_sample(batch.samples[place], predictions[place], model, own_set)


def warn_if_behind(name: str) -> None:
    library = own_library()
    if library.is_behind(name):
        st.warning(f"This model is behind its set: “{show.plain(name)}” has changed since it was trained.")
        if st.button("Train it again"):
            library.train(name, library.recipe(name))
            st.rerun()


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
    model = None
    with results, show.problems():
        if choice is not None and choice.own_set is not None:
            warn_if_behind(choice.own_set)
        model = jobs.run("model", choice.identity, choice.load) if choice else None
    with source:
        first = {"Vowels": "Letter a", "Digits and letters alone": "Written 3"}.get(title, "Sketched triangle")
        batch = picker.pick_batch(
            default="Drawn star" if title == EVERYDAY else first,
            built_in=drawing_samples,
            list_skipped=False,
            splitting=each_whole if whole or model is None else SoughtBy(model),
        )
        part = picker.choose_part(batch)
    with results, show.problems():
        if choice is None or not batch.samples:
            show.skipped(batch.reasons, "classify")
            st.info("Upload a model file." if choice is None else "Give it a sample, and the verdict appears here.")
        elif model and (found := jobs.run("classify", (model, *batch.samples), partial(model.classify, batch.samples))):
            show_verdicts(Verdicts(batch, found), part, model, choice.own_set)


show.heading("Classify", "Draw or upload a figure, a digit or a letter. It says what it is, and why.")
main()
