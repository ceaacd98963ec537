import streamlit as st

from dashcore.ui import show, writers
from dashcore.writers.matcher import Method
from dashcore.writers.scoring import Match


def in_words(match: Match) -> str:
    name = show.plain(match.writer)
    return {
        "match": f"Accepted: it matches the samples of {name}",
        "doubtful": f"Doubtful, so not accepted: it is only roughly like the samples of {name}",
        "no match": f"Refused: it does not match the samples of {name}",
    }[match.verdict]


def main() -> None:
    controls, results = st.columns([2, 3], gap="large")
    with controls:
        questioned = writers.pick_questioned()
        gallery = writers.choose_gallery()
        claimed = st.selectbox("Said to be by", gallery.writers()) if gallery is not None else None
        method = writers.choose_method()
    with results, show.problems():
        if gallery is None or claimed is None or not questioned:
            st.info("Give it a signature and say whose it should be, and the answer appears here.")
            return

        def verify(method: Method) -> list[Match]:
            return [gallery.verify(claimed, questioned, method)]

        if matches := writers.ask(f"verify {claimed}", gallery, questioned, method, verify):
            show.verdict(in_words(matches[0]))
            writers.explain(questioned, matches, method)
            writers.second_opinion(f"verify {claimed}", gallery, questioned, method, verify)


show.heading("Verify", "Is this signature really by the person it claims to be from?")
main()
