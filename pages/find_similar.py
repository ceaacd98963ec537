import pandas as pd
import streamlit as st

from dashcore.charts.samples import matched_outlines
from dashcore.generated.catalogue import SETS
from dashcore.reading.sheets import sheets_as_objects
from dashcore.recognition.similarity import ShapeIndex, correspondence
from dashcore.samples.labelled import Example
from dashcore.samples.shape import Sample, as_shape
from dashcore.ui import jobs, picker, set_picker, show

SHOWN = 12


def show_ranking(query: Sample, index: ShapeIndex, known: list[Example]) -> None:
    order, distances = index.ranking(query)
    ranked = [known[place] for place in order]
    best = ranked[:SHOWN]
    names = [f"{rank}. {each.label or show.short_name(each.shape)}" for rank, each in enumerate(best, 1)]
    label, file = show.plain(best[0].label), show.plain(best[0].name)
    show.verdict(f"Most alike: {label or file}", detail=f"From {file}" if label else "")
    st.caption(
        "The distance is 0 for the same shape, and about 1 for an unrelated one. Among drawings, strokes count too."
    )
    captions = [f"{name} · {distance:.2f}" for name, distance in zip(names, distances, strict=False)]
    show.thumbnails([each.shape for each in best], captions, width=96)

    rank = st.selectbox("Set the outline beside", range(len(best)), format_func=lambda n: f"{names[n]}: {best[n].name}")
    ours, theirs, match = correspondence(as_shape(query), best[rank].shape)
    show.chart(matched_outlines(ours, theirs, match.partners, match.costs), "match", "How the two outlines correspond")
    facing = "mirrored and turned" if match.mirrored else "turned"
    st.caption(
        f"The match is {facing} to face like your sample. Points of one colour correspond; large ones differ most."
    )
    columns = {"File": [each.name for each in ranked], "Class": [each.label for each in ranked], "Distance": distances}
    show.download_table(
        "Download the whole ranking", lambda: pd.DataFrame({"Rank": range(1, len(ranked) + 1)} | columns), "ranking"
    )


show.heading("Find similar", "Which shapes of a set look most like this one, however they are turned or mirrored?")
controls, results = show.workbench()
with controls:
    sample = picker.pick_sample(default="Irregular silhouette", splitting=sheets_as_objects)
    st.markdown("**Search in**")
    picked = set_picker.pick_set(dict(reversed(SETS.items())), need_classes=False)
with results, show.problems():
    if sample is None or picked is None:
        st.info("Give it a sample and a set to search, and the ranking appears here.")
    else:
        known = picked.examples
        if found := jobs.run(
            "index", picked.identity, lambda progress: (ShapeIndex([each.sample for each in known], progress), known)
        ):
            show_ranking(sample, *found)
