from functools import partial

import numpy as np
import streamlit as st

from dashcore.charts import features as feature_charts
from dashcore.charts import samples, sets
from dashcore.features import DESCRIPTORS, Descriptor
from dashcore.features.pen import dynamics
from dashcore.generated.distortions import roughened, transformed
from dashcore.reading.sheets import sheets_as_objects
from dashcore.recognition.overview import Survey, feature_frame, relative_change, survey
from dashcore.samples.ink import Ink
from dashcore.samples.shape import Sample, Shape, as_shape
from dashcore.ui import jobs, picker, set_picker, show

ONE, SET = "One sample", "A labelled set"
SECOND = "Second sample"


def choose_descriptor() -> str:
    keys = [key for key, descriptor in DESCRIPTORS.items() if descriptor.readable]
    key = st.selectbox(
        "Features",
        keys,
        keys.index("ndh"),
        lambda key: DESCRIPTORS[key].title,
        key="descriptor",
        persist_state="session",
    )
    st.caption(DESCRIPTORS[key].about + f" It ignores {DESCRIPTORS[key].ignores}." * bool(DESCRIPTORS[key].ignores))
    return key


def distort(shape: Shape) -> Shape:
    with st.grid(2, min_column_width=130):
        degrees = st.slider("Rotate", -180, 180, 0, 5, "%d°", key="rotate", persist_state="session")
        scale = st.slider("Scale", 0.3, 2.0, 1.0, 0.1, "%.1f×", key="scale", persist_state="session")
        shear = st.slider("Shear", -1.0, 1.0, 0.0, 0.1, "%.1f", key="shear", persist_state="session")
        noise = st.slider("Noise", 0.0, 4.0, 0.0, 0.25, "%.2f %%", key="noise", persist_state="session")
    return roughened(transformed(shape, degrees, scale, shear), noise / 100, np.random.default_rng(0))


def describe_change(descriptor: Descriptor, before: Shape, after: Shape, subject: str) -> None:
    change = relative_change(descriptor, before, after)
    words = "almost the same" if change < 0.1 else "somewhat different" if change < 0.4 else "very different"
    show.verdict(f"The features {subject} {words}")
    st.caption(f"They differ by {change:.0%} of the usual difference between two of the built-in samples.")


def show_shapes(key: str, shapes: dict[str, Shape]) -> None:
    descriptor, versions = DESCRIPTORS[key], [shapes[title] for title in shapes if title != SECOND]
    # The two versions of one sample are drawn at one scale. A second sample has its own.
    reach = {
        title: max(max(each.box_size) for each in ([shapes[title]] if title == SECOND else versions))
        for title in shapes
    }
    for column, (title, shape) in zip(st.columns(len(shapes)), shapes.items(), strict=True):
        with column:
            st.markdown(f"**{title}**")
            drawing = feature_charts.on_shape(key, shape).update_layout(height=270)
            if not key.startswith("ring-wedge"):
                samples.to_scale(drawing, shape, reach[title])
            show.chart(drawing, f"on {title}", "The features, drawn on the shape")
            if key.startswith("ring-wedge"):
                st.image(
                    samples.thumbnail_uri(shape),
                    "The shape",
                    width=max(12, round(110 * max(shape.box_size) / reach[title])),
                )
    table = descriptor.table(list(shapes.values()))
    show.chart(feature_charts.values(descriptor, dict(zip(shapes, table, strict=True))), "values", "The feature values")
    frame = feature_frame(list(shapes.values()), descriptor, table).assign(Version=list(shapes))
    show.download_table("Download the features", lambda: frame, "features")


def show_pen(sample: Sample, title: str) -> None:
    if isinstance(sample, Ink):
        st.markdown(f"**{title}**")
        movement = dynamics(sample)
        show.chart(feature_charts.along_the_stroke(movement), title, "Speed, direction and pressure along the stroke")
        if sample.t is None:
            st.caption("This recording has no clock, so speed is the distance from point to point.")
        show.download_table("Download the pen's movement", lambda: movement, title.lower().replace(" ", "-"))


def one_sample() -> None:
    controls, results = show.workbench()
    with controls:
        sample = picker.pick_sample(default="Irregular silhouette", splitting=sheets_as_objects)
        key = choose_descriptor()
        if sample is None:
            results.info("Give it a sample, and its features appear here.")
            return
        original = as_shape(sample)
        changed = distort(original)
        other = (
            picker.pick_sample("second", "Filled pentagon", splitting=sheets_as_objects)
            if st.toggle("Set a second sample beside it", key="second", persist_state="session")
            else None
        )
    shapes = {"Original": original} | ({} if changed is original else {"Changed": changed})
    with results:
        if other is not None:
            shapes[SECOND] = as_shape(other)
            describe_change(DESCRIPTORS[key], changed, shapes[SECOND], "of the two samples are")
        elif changed is not original:
            describe_change(DESCRIPTORS[key], original, changed, "are now")
        else:
            show.verdict(f"{len(DESCRIPTORS[key].names)} numbers describe this shape")
            st.caption("Move the sliders to see which changes they ignore.")
        show_shapes(key, shapes)
        show_pen(sample, "How the pen moved")
        if other is not None:
            show_pen(other, "How the second pen moved")


def labelled_set() -> None:
    controls, results = show.workbench()
    with controls:
        picked = set_picker.pick_set()
        key = choose_descriptor()
    if picked is None:
        results.info("Upload a labelled set, and a map of it appears here.")
        return
    descriptor, shapes = DESCRIPTORS[key], [example.shape for example in picked.examples]
    labels = [example.label for example in picked.examples]
    with results:
        if (found := jobs.run("survey", (picked.identity, key), partial(survey, descriptor, shapes, labels))) is None:
            return
        show.verdict(f"The classes account for {found.share_by_class:.0%} of the differences in these features")
        st.caption("On the map, samples with like features lie close together. Click one to see it.")
        chart = sets.scatter_map(found.map, np.array(labels), [shape.name for shape in shapes])
        clicked = show.clickable_chart(chart, f"map {hash(picked.identity)} {key}", "A map of the set")
    if clicked is not None:
        with controls:
            st.markdown(f"**{show.plain(labels[clicked])}**: {show.plain(shapes[clicked].name)}")
            show.chart(samples.mask_and_outline(shapes[clicked], 240), "clicked", "The clicked sample")
    show_statistics(descriptor, found, labels)
    show.download_table(
        "Download every sample's features", lambda: feature_frame(shapes, descriptor, found.table, labels), "features"
    )


def show_statistics(descriptor: Descriptor, found: Survey, labels: list[str]) -> None:
    spread, figures = st.columns(2, gap="large")
    with spread:
        feature = st.selectbox("Distribution by class of", descriptor.names, found.most_telling)
        values = found.table[:, descriptor.names.index(feature)]
        show.chart(sets.distributions(values, np.array(labels), feature), "distributions", "One feature by class")
    with figures:
        show.table(found.statistics, "feature-statistics", "%.3g")


show.heading("Features", "A classifier never sees the picture, only numbers measured from it. These are the numbers.")
view = show.switch("Look at", [ONE, SET], "features view")
if view == ONE:
    one_sample()
else:
    labelled_set()
