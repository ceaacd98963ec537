import numpy as np
import pandas as pd
import streamlit as st

from dashcore.charts.samples import matched_outlines
from dashcore.labelled import Example
from dashcore.recognition.library import content, examples
from dashcore.recognition.similarity import ShapeIndex, correspondence
from dashcore.samples.catalogue import SETS
from dashcore.shape import Shape, as_shape
from dashcore.ui import jobs, picker, show, workspace

SHOWN = 12


def choose_set() -> picker.PickedSet | None:
    library = workspace.library()
    st.markdown("**Search in**")
    names = library.set_names()
    own = st.selectbox("One of your taught sets", names, None, placeholder="Or choose a set below") if names else None
    if own is not None:
        entries = library.entries(own)
        return picker.PickedSet(examples(entries), (content(entries),), generated=False)
    return picker.pick_set(built_in=dict(reversed(SETS.items())), need_classes=False)


def show_ranking(query: Shape, index: ShapeIndex, known: list[Example]) -> None:
    distances = index.distances_to(query)
    ranking = np.lexsort((np.array([each.digest for each in known]), distances))
    best = [known[place] for place in ranking[:SHOWN]]
    names = [f"{rank}. {each.label or show.short_name(each.shape)}" for rank, each in enumerate(best, 1)]
    show.verdict(f"Most alike: {show.plain(show.short_name(best[0].shape))}")
    st.caption("The number is a distance: 0 is the same shape, and about 1 an unrelated one.")
    captions = [f"{name} · {distances[place]:.2f}" for name, place in zip(names, ranking, strict=False)]
    show.thumbnails([each.shape for each in best], captions, width=96)

    rank = st.selectbox("Set the outline beside", range(len(best)), format_func=names.__getitem__)
    ours, theirs, match = correspondence(query, best[rank].shape)
    show.chart(matched_outlines(ours, theirs, match.partners, match.costs), "match", "How the two outlines correspond")
    facing = "mirrored and turned" if match.mirrored else "turned"
    st.caption(
        f"The match is {facing} to face like your sample. Points of one colour correspond; large ones differ most."
    )
    rows = [
        (rank, known[place].shape.name, known[place].label, distances[place]) for rank, place in enumerate(ranking, 1)
    ]
    show.download_table(
        "Download the whole ranking",
        lambda: pd.DataFrame(rows, columns=["Rank", "File", "Class", "Distance"]),
        "ranking",
    )


show.heading("Find similar", "Which shapes of a set look most like this one, however they are turned or mirrored?")
controls, results = st.columns([2, 3], gap="large")
with controls:
    sample = picker.pick_sample(default="Irregular silhouette")
    picked = choose_set()
with results, show.problems():
    if sample is None or picked is None:
        st.info("Give it a sample and a set to search, and the ranking appears here.")
    else:
        known = picked.examples
        if found := jobs.run(
            "index", picked.identity, lambda progress: (ShapeIndex([each.shape for each in known], progress), known)
        ):
            show_ranking(as_shape(sample), *found)
