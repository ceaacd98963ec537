import streamlit as st

from dashcore.charts.curves import overlay
from dashcore.files.reading import require_ink
from dashcore.pfc.fitting import default_nodes, reconstruct, rms_error
from dashcore.ui import picker, show

show.heading("Reconstruct", "Keep a few points of a signature, and let PFC rebuild the rest.")
controls, results = st.columns([2, 3], gap="large")
with controls:
    sample = picker.pick_sample(default="Signature of writer A", pen_only=True)
with results, show.problems():
    if sample is not None:
        ink = require_ink(sample)
        nodes = controls.slider("Nodes", 2, max(len(ink), 3), max(2, min(default_nodes(ink), len(ink))))
        curve = reconstruct(ink, nodes)
        show.verdict(f"Rebuilt from {len(curve.nodes)} of {len(ink)} points, {rms_error(ink, curve.ink):.2%} off")
        show.chart(overlay(ink, curve), "overlay", "The rebuilt ink over the original")
