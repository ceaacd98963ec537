from pathlib import Path

import streamlit as st

from dashcore.ui import access, tour
from dashcore.ui.tours import TOURS

JOBS = {
    "classify": (
        "Name a shape",
        "Draw, upload or photograph a figure, a digit or a letter. It says what it is, and why.",
    ),
    "teach": ("Teach your own shapes", "Show it a few pictures of each kind. It learns them in seconds."),
    "measure": ("Measure a sheet", "Count the leaves, seeds or parts in a photograph, and get each one's size."),
    "find_similar": ("Find similar shapes", "Search a set for whatever looks most like your sample."),
    "features": ("See what is measured", "Watch the numbers that describe a shape as you turn and stretch it."),
    "compare": ("Compare classifiers", "Find out which method makes the fewest mistakes on your own pictures."),
    "reconstruct": ("Rebuild a signature", "Keep a few of its points, and see how much of the writing comes back."),
    "identify": ("Find the writer", "Enrol people's signatures or handwriting, then ask who wrote a new one."),
    "verify": ("Check a signature", "See whether the signatures on a form, or in a whole pile, are genuine."),
    "papers": ("Rerun the papers", "Repeat the published experiments, and set the results side by side."),
}
HERE = Path(__file__).parent

st.title("Shape & Stroke", anchor=False)
whereabouts = (
    "Everything runs on the computer that started it, and nothing is sent anywhere else."
    if access.is_the_owner()
    else f"What you bring goes to this server alone. {access.about_guests()}"
)
st.markdown(f"Recognise shapes, letters and signatures. {whereabouts}")

with st.container(horizontal=True, vertical_alignment="center"):
    demonstration, *errands = TOURS
    st.button(demonstration, type="primary", icon=":material/play_arrow:", on_click=tour.go_to, args=(demonstration, 0))
    if st.button("Present to an audience", icon=":material/co_present:"):
        st.switch_page(HERE / "present.py")
    if errand := st.menu_button("Lead me through a job", errands, icon=":material/checklist:"):
        tour.go_to(errand, 0)
        st.rerun()

grid = st.grid(5, min_column_width=200)
for job, (action, purpose) in JOBS.items():
    with grid.container(border=True, height="stretch"):
        st.image(HERE / "pictures" / f"{job}.svg", width="stretch", alt="")
        st.page_link(HERE / f"{job}.py", label=f"**{action}**", icon=":material/arrow_forward:", icon_position="right")
        st.caption(purpose)
