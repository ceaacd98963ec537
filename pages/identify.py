import streamlit as st

from dashcore.ui import galleries, questioning, show

show.heading("Identify", "Who wrote this signature, or these letters?")
controls, results = st.columns([2, 3], gap="large")
with controls:
    invitation = "Give it a signature, a signed page or some letters, and the answer appears here."
    questioning.question(galleries.choose_gallery(), "", results, invitation)
