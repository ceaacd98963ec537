"""The tables that say what each sample or column is, shown and open to correction before they are used."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

import pandas as pd
import streamlit as st

from dashcore.base.names import one_spelling
from dashcore.charts.samples import wide_thumbnail_uri
from dashcore.formats.feature_table import ROLES, FeatureTable, Role
from dashcore.reading.batch import Batch
from dashcore.reading.naming import Named, in_one_spelling
from dashcore.samples.labelled import Example
from dashcore.samples.shape import Sample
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
    if doubts := sorted({row.doubt for row in rows if row.doubt}):
        st.warning(
            f"The names can be read in two ways. {show.plain(doubts[0])} Check the table.", icon=":material/help:"
        )
    guessed = [{"Writer": row.writer, "Kind": row.kind, "Forged": row.forged, "Letter": row.label} for row in rows]
    cells = _edit_samples([row.sample for row in rows], guessed, key, {"Kind": KINDS})
    st.caption(
        "Double-click a cell to correct it. Empty a writer to leave that sample out. “Letter” is for single letters."
    )
    return in_one_spelling([_as_edited(row, edited) for row, edited in zip(rows, cells, strict=True)])


def edit_classes(examples: list[Example], key: str) -> list[Example]:
    """The very same list, unless the visitor has changed something."""
    guessed = [{"Class": each.label, "Subclass": each.subclass or "", "Writer": each.writer or ""} for each in examples]
    panel = st.expander("Each sample's class and writer", key=f"{key} names", on_change="rerun")
    with panel:
        cells = _edit_samples([each.sample for each in examples], guessed, key, {}, panel.open)
        st.caption("Double-click a cell to correct it. Empty a class to leave that sample out.")
    if cells == guessed:
        return examples
    columns = (one_spelling([row[name] or "" for row in cells]) for name in ("Class", "Subclass", "Writer"))
    return [
        replace(each, label=label, subclass=subclass or None, writer=writer or None)
        for each, label, subclass, writer in zip(examples, *columns, strict=True)
        if label or not each.label
    ]


def edit_roles(tables: Sequence[FeatureTable], key: str) -> dict[str, Role]:
    roles = {title: role for table in tables[::-1] for title, role in table.roles.items()}
    st.caption("A table of features. Double-click a role to change it. A group, such as a plant, stays in one fold.")
    guessed, identities = [{"Role": role} for role in roles.values()], [f"{tables[0].name} {title}" for title in roles]
    cells = _edit({"Column": [*roles]}, guessed, identities, f"{key} roles", {"Role": ROLES})
    return {title: cast(Role, row["Role"]) for title, row in zip(roles, cells, strict=True)}


def _edit_samples(
    samples: Sequence[Sample],
    guessed: list[dict[str, Any]],
    key: str,
    choices: Mapping[str, Sequence[str]],
    is_shown: bool | None = True,
) -> list[dict[str, Any]]:
    fixed = {"File": [sample.name for sample in samples]}
    if is_shown and len(samples) <= _MOST_PICTURES:
        fixed = {"Sample": [*map(wide_thumbnail_uri, samples)]} | fixed
    return _edit(fixed, guessed, [f"{each.name} {each.digest}" for each in samples], key, choices, is_shown)


def _edit(
    fixed: Mapping[str, list[str]],
    guessed: list[dict[str, Any]],
    identities: list[str],
    key: str,
    choices: Mapping[str, Sequence[str]],
    is_shown: bool | None = True,
) -> list[dict[str, Any]]:
    # Kept apart from the widget, which forgets them at a page change and whenever its rows change.
    edits: dict[str, dict[str, object]] = st.session_state.setdefault(f"{key} edits", {})
    rows = [guess | edits.get(identity, {}) for guess, identity in zip(guessed, identities, strict=True)]
    widget = f"{key} table {hash(tuple(identities))}"

    def remember() -> None:
        for place, changes in st.session_state[widget]["edited_rows"].items():
            edits.setdefault(identities[int(place)], {}).update(changes)

    if is_shown:
        columns = {
            name: st.column_config.SelectboxColumn(options=each, required=True) for name, each in choices.items()
        }
        st.data_editor(
            pd.DataFrame(fixed).join(pd.DataFrame(rows)),
            key=widget,
            on_change=remember,
            hide_index=True,
            disabled=[*fixed],
            height=min(38 + 40 * len(rows), 400),
            row_height=40,
            column_config={"Sample": st.column_config.ImageColumn(width=85), **columns},
        )
    return rows


def _as_edited(row: Named, cells: Mapping[str, Any]) -> Named:
    """A letter that is typed in or deleted changes the kind with it."""
    letter, kind = (cells["Letter"] or "").strip(), cells["Kind"]
    told: Writing = "letter" if letter else "signature" if kind == row.kind == "letter" else kind
    return Named(row.sample, letter, "", cells["Writer"] or "", told, bool(cells["Forged"]))
