"""The router."""

from pathlib import Path

import streamlit as st

from dashcore.ui import access, privacy, startup, tour, visits

PAGES = Path(__file__).parent / "pages"
SECTIONS = {
    "": ("Home", "Present"),
    "Shapes": ("Classify", "Teach", "Measure", "Find similar", "Features", "Compare", "Papers"),
    "Rebuilding": ("Reconstruct", "Repair", "Rebuild pictures", "Playground"),
    "Writers": ("Identify", "Verify", "Gallery", "Group", "Evaluate"),
}


def page_of(title: str) -> st.Page:
    return st.Page(PAGES / f"{title.lower().replace(' ', '_')}.py", title=title, default=title == "Home")


def main() -> None:
    icon = str(PAGES / "pictures" / "icon.svg")
    st.set_page_config(page_title="Shape & Stroke", page_icon=icon, layout="wide")
    st.logo(icon)
    st.html(Path(startup.__file__).with_name("web") / "pages.css")
    pages = {title: page_of(title) for titles in SECTIONS.values() for title in titles}
    page = st.navigation(
        {name: [pages[title] for title in titles] for name, titles in SECTIONS.items()}, position="top"
    )
    visits.current()
    visits.note_page(page.title)
    if page.title != "Home":
        access.greet_a_guest()
    tour.turn_page(page.title, pages)
    if page.title == "Home":
        page.run()
        return
    with startup.turn_to_import():
        from dashcore.ui import show

        tour.guide(page.title)
        with show.problems():
            page.run()


# Without st.App, a deep link to a cold server runs that page alone and skips this file.
app = st.App(main, lifespan=startup.lifespan, middleware=privacy.MIDDLEWARE)

if __name__ == "__main__":
    main()
