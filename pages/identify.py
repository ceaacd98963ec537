import streamlit as st

from dashcore.ui import galleries, questioning, show

show.heading("Identify", "Who wrote this signature, this page or these letters?")
above = st.container()
controls, results = show.workbench()
with controls:
    invitation = "Give it a signature, a handwritten page or a few words, and the answer appears here."
    questioning.question(galleries.choose_gallery(), "", above, results, invitation)
