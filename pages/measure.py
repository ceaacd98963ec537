from functools import partial

import streamlit as st

from dashcore.charts import sets
from dashcore.generated.catalogue import silhouette_set
from dashcore.recognition.morphometry import Specimens
from dashcore.ui import jobs, set_picker, show

SIZES, MEANS, MAP = "Sizes", "Mean outlines", "Map of shapes"
ALIGNED = "The outlines are first brought to one size, and turned or flipped to face alike."


def about_units(specimens: Specimens) -> str:
    in_pixels, count = int((specimens.table["Unit"] == "pixels").sum()), len(specimens.examples)
    if not in_pixels:
        return "Sizes are in millimetres, and areas in square millimetres."
    which = "Sizes are" if in_pixels == count else f"{in_pixels:,} of them have no scale, and are"
    return f"{which} in pixels. For millimetres, upload the picture and mark a known length with **Scale**."


def show_sizes(specimens: Specimens) -> None:
    show.table(specimens.by_class, "by-class", "%.4g")
    show.gallery(specimens.table.round(2), [example.sample for example in specimens.examples], "sizes")
    st.caption(
        "Width is the narrowest gap that an object would pass through, and length is at right angles to it. "
        "Solidity is 1 for an object without dents or holes."
    )


def show_map(specimens: Specimens) -> None:
    names = [example.name for example in specimens.examples]
    chart = sets.outline_map(specimens.map, specimens.aligned, specimens.labels, names)
    show.chart(chart, "outline map", "A map of the outlines")
    st.caption(f"Alike shapes lie close together. {ALIGNED} Point at one for its name.")


def show_specimens(specimens: Specimens) -> None:
    show.verdict(f"{show.counted(len(specimens.examples), 'object')} measured", detail=about_units(specimens))
    with st.container(horizontal=True):
        show.download_table("Download the measurements", lambda: specimens.table, "measurements")
        show.download_table("Outlines", specimens.outlines, "outlines")
        show.download("Cut-outs", specimens.cut_outs, "cut-outs.zip")
    view = show.switch("Show", [SIZES, MEANS, MAP], "measure view")
    if view == SIZES:
        show_sizes(specimens)
    elif view == MEANS:
        chart = sets.mean_outlines(specimens.mean_outlines, specimens.aligned, specimens.labels)
        show.chart(chart, "means", "Each class's mean outline")
        st.caption(f"Each class's mean, over some of its samples in grey. {ALIGNED}")
    else:
        show_map(specimens)


show.heading("Measure", "Count and measure the leaves, seeds or parts on a sheet, and see how their outlines differ.")
controls, results = show.workbench()
with controls:
    picked = set_picker.pick_set({"Five families of silhouettes": partial(silhouette_set, 5, 12)}, need_classes=False)
with results, show.problems():
    if picked is None:
        st.info("Upload a photograph or a scan of some objects, and their measurements appear here.")
    elif found := jobs.run("measure", picked.identity, partial(Specimens.measured, picked.examples)):
        show_specimens(found)
