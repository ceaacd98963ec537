"""The router."""

from pathlib import Path

import streamlit as st

from dashcore.ui import privacy, startup

PAGES = Path(__file__).parent / "pages"
JOBS = ("Classify", "Teach", "Find similar", "Features", "Compare", "Reconstruct", "Writers", "Papers")


def main() -> None:
    icon = str(PAGES / "pictures" / "icon.svg")
    st.set_page_config(page_title="Shape & Stroke", page_icon=icon, layout="wide")
    st.logo(icon)
    home = st.Page(PAGES / "home.py", title="Home", default=True)
    page = st.navigation(
        [home, *(st.Page(PAGES / f"{job.lower().replace(' ', '_')}.py", title=job) for job in JOBS)], position="top"
    )
    if page.title == "Home":
        page.run()
    else:
        startup.import_libraries()
        from dashcore.ui import show

        with show.problems():
            page.run()
    startup.warm_up()


# Without st.App, a deep link to a cold server runs that page alone and skips this file.
app = st.App(main, middleware=privacy.MIDDLEWARE)

if __name__ == "__main__":
    main()
