"""Cards for stored samples, which both the Teach page and the gallery of writers show."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Literal, Protocol

import pandas as pd
import streamlit as st

from dashcore.base.names import likeness_key, one_spelling
from dashcore.charts.samples import thumbnail_uri, wide_thumbnail_uri
from dashcore.storage.entries import Damaged, Entry, clean_name
from dashcore.ui import jobs, show

_CARDS_A_PAGE = 12
Field = Literal["owner", "tag"]


class Keeper(Protocol):
    def entries(self) -> list[Entry]: ...

    def move(self, entries: Sequence[Entry], owner: str | None = None, tag: str | None = None) -> None: ...

    def delete(self, entries: Sequence[Entry]) -> None: ...


def cards(store: Keeper | None, entries: Sequence[Entry], field: Field, noun: str) -> None:
    """A card for each class or writer. Without a store they cannot be changed."""
    groups = defaultdict(list)
    for entry in entries:
        groups[getattr(entry, field)].append(entry)
    names = sorted(groups, key=str.casefold)
    shown = names[show.one_page(len(names), _CARDS_A_PAGE, f"cards {noun}")]
    grid = st.grid(3, min_column_width=200)
    for name in shown:
        card = grid.card(show.plain(name), caption=show.counted(len(groups[name]), "sample"))
        if field == "owner":
            card.image([wide_thumbnail_uri(entry.sample) for entry in groups[name][:4]], width=78)
        else:
            card.image([thumbnail_uri(entry.sample) for entry in groups[name][:6]], width=48)
        if store is not None and card.header_extras.button("Edit", key=f"edit {noun} {name}"):
            _edit(store, [entry.id for entry in groups[name]], name, names, field, noun)


def report_damage(damaged: Sequence[Damaged], delete: Callable[[], None]) -> None:
    if not damaged:
        return
    more = f" So are {len(damaged) - 1:,} more." if damaged[1:] else ""
    st.warning(f"{show.plain(damaged[0])}{more} All the others are whole.", icon=":material/warning:")
    if st.button(f"Delete {show.counted(len(damaged), 'damaged sample')}"):
        delete()
        show.flash("Deleted. Add what was lost again.")
        st.rerun()


@st.dialog("Edit", width="medium")
def _edit(store: Keeper, ids: list[int], name: str, names: list[str], field: Field, noun: str) -> None:
    wanted = set(ids)
    entries = [entry for entry in store.entries() if entry.id in wanted]

    def move(some: list[Entry], target: str) -> None:
        others = [each for each in names if each != name]
        store.move(some, **{field: one_spelling([clean_name(target, noun)], others)[0]})
        show.flash(f"{show.counted(len(some), 'sample')} now under “{show.plain(target)}”.")
        st.rerun()

    def delete(some: list[Entry]) -> None:
        store.delete(some)
        jobs.forget_all()
        show.flash(f"Deleted {show.counted(len(some), 'sample')} of “{show.plain(name)}”.")
        st.rerun()

    with show.problems():
        with st.form("rename", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
            new_name = st.text_input(f"Name of the {noun}", name)
            renaming = st.form_submit_button("Rename")
        if (
            renaming
            and new_name != name
            and likeness_key(new_name) in {likeness_key(each) for each in names if each != name}
        ):
            st.warning(f"There is already a {noun} of that name. To join them, tick the samples below and move them.")
        elif renaming:
            move(entries, new_name)

        st.caption("Tick samples to move or delete them.")
        table = pd.DataFrame({"File": [entry.sample.name for entry in entries], "Added": [e.added for e in entries]})
        if field == "owner" and any(entry.tag for entry in entries):
            table["Letter"] = [entry.tag for entry in entries]
        ticked = [entries[row] for row in show.gallery(table, [e.sample for e in entries], "stored", selectable=True)]
        with st.container(horizontal=True, vertical_alignment="bottom"):
            target = st.selectbox(
                "Move the ticked samples to", names, None, accept_new_options=True, disabled=not ticked
            )
            if st.button("Move", disabled=not (ticked and target)) and target:
                move(ticked, target)
        doomed = ticked or entries
        with st.popover("Delete the ticked samples" if ticked else f"Delete this {noun}"):
            if st.button(f"Delete {show.counted(len(doomed), 'sample')} for good", type="primary"):
                delete(doomed)
