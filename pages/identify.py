from functools import partial

import streamlit as st

from dashcore.ui import show, writers
from dashcore.writers.scoring import Match


def in_words(best: Match) -> str:
    name = show.plain(best.writer)
    return {
        "match": f"Written by {name}",
        "doubtful": f"Doubtful: most like {name}, but not close enough to be sure",
        "no match": "No match: it is not close to anyone enrolled",
    }[best.verdict]


show.heading("Identify", "Who wrote this signature, or these letters?")
controls, results = st.columns([2, 3], gap="large")
with controls:
    questioned = writers.pick_questioned()
    gallery = writers.choose_gallery()
    method = writers.choose_method()
with results, show.problems():
    if gallery is None or not questioned:
        st.info("Give it a signature or some letters, and the answer appears here.")
    elif matches := writers.ask("identify", gallery, questioned, method, partial(gallery.identify, questioned, 5)):
        show.verdict(in_words(matches[0]))
        writers.explain(questioned, matches, method)
        writers.second_opinion("identify", gallery, questioned, method, partial(gallery.identify, questioned, 5))
