"""The table of files, writers and forgeries, shown and open to correction before it is used."""

import pandas as pd
import streamlit as st

from dashcore.charts.samples import wide_thumbnail_uri
from dashcore.reading.batch import Batch
from dashcore.reading.naming import Named
from dashcore.ui import jobs, show
from dashcore.writers.enrolment import named_writers
from dashcore.writers.kinds import KINDS
from dashcore.writers.verdict import Writing

_MOST_PICTURES = 300


def edit_writers(batch: Batch, key: str, kind: Writing | None = None) -> list[Named]:
    """The rows as the visitor has left them. Their questions count as answered, since they stand above the table."""
    found = jobs.run(f"{key}: names", (tuple(batch.samples), batch.table, kind), lambda _: named_writers(batch, kind))
    rows, unlisted = found or ([], [])
    show.skipped(unlisted, f"{key}-names")
    if not rows:
        return []
    # Kept apart from the widget, which forgets them at a page change and whenever its rows change.
    edits: dict[str, dict[str, object]] = st.session_state.setdefault(f"{key} edits", {})
    if doubts := sorted({row.doubt for row in rows if row.doubt}):
        st.warning(
            f"The names can be read in two ways. {show.plain(doubts[0])} Check the table.", icon=":material/help:"
        )
    guessed = [
        {"File": row.sample.name, "Writer": row.writer, "Kind": row.kind, "Forged": row.forged, "Letter": row.label}
        for row in rows
    ]
    identities = [f"{row.sample.name} {row.sample.digest}" for row in rows]
    table = pd.DataFrame([guess | edits.get(identity, {}) for guess, identity in zip(guessed, identities, strict=True)])
    if len(rows) <= _MOST_PICTURES:
        table.insert(0, "Sample", [wide_thumbnail_uri(row.sample) for row in rows])
    widget = f"{key} table {hash(tuple(identities))}"

    def remember() -> None:
        for place, changes in st.session_state[widget]["edited_rows"].items():
            edits.setdefault(identities[int(place)], {}).update(changes)

    st.data_editor(
        table,
        key=widget,
        on_change=remember,
        hide_index=True,
        disabled=["Sample", "File"],
        height=min(38 + 40 * len(rows), 400),
        row_height=40,
        column_config={
            "Sample": st.column_config.ImageColumn(width=85),
            "Kind": st.column_config.SelectboxColumn(options=KINDS, required=True),
        },
    )
    st.caption(
        "Double-click a cell to correct it. Empty a writer to leave that sample out. “Letter” is for single letters."
    )
    cells = table.fillna({"Writer": "", "Letter": "", "Forged": False})
    return [
        _as_edited(row, *edited)
        for row, edited in zip(rows, cells[["Writer", "Kind", "Letter", "Forged"]].to_numpy(), strict=True)
    ]


def _as_edited(row: Named, writer: str, kind: Writing, letter: str, forged: bool) -> Named:
    """A letter that is typed in or deleted changes the kind with it."""
    told: Writing = "letter" if letter.strip() else "signature" if kind == row.kind == "letter" else kind
    return Named(row.sample, letter.strip(), "", writer.strip(), told, bool(forged))
