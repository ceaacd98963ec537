"""Choosing a labelled set. All pages share the choice."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import streamlit as st

from dashcore.base.errors import InputError
from dashcore.base.names import natural_order
from dashcore.features.sizes import has_a_scale
from dashcore.finding.objects import OBJECTS
from dashcore.generated.catalogue import SETS
from dashcore.reading.naming import label_batch
from dashcore.recognition.library import content, examples
from dashcore.samples.labelled import Example, Measured, classes_of
from dashcore.ui import jobs, naming, picker, show, sources
from dashcore.ui.libraries import own_library
from dashcore.ui.sources import BUILT_IN, TAUGHT, UPLOAD, Picked, state

SLOT = "set"
_SET_HELP = (
    "Give each class a folder, or a sheet of its own such as oak.jpg. Or name the files like apple-1.png, or add a "
    "table with columns “file” and “label”."
)
_TABLE_HELP = " A table of features is welcome too: a row for each sample, and a column for its class."
_TABLE_UNUSED = "It is a table of features, which only Compare can use, and only on its own."


@dataclass(frozen=True)
class PickedSet:
    examples: list[Example]
    identity: tuple[object, ...]
    """Equal for as long as the set is the same, which lets jobs tell when to start again."""
    generated: bool
    measured: list[Measured] = field(default_factory=list)

    @property
    def has_a_scale(self) -> bool:
        return bool(self.examples) and all(has_a_scale(example.sample) for example in self.examples)


def pick_set(
    built_in: Mapping[str, Callable[[], list[Example]]] = SETS, need_classes: bool = True, allow_tables: bool = False
) -> PickedSet | None:
    picked, taught = state(SLOT), sorted({entry.owner for entry in own_library().entries()})
    way = sources.choose_way(picked, (BUILT_IN, *[TAUGHT] * bool(taught), UPLOAD))
    if way == BUILT_IN:
        name = sources.choose_built_in(picked, "Generated set", list(built_in), next(iter(built_in)))
        found: PickedSet | None = PickedSet(built_in[name](), (name,), generated=True)
    else:
        found = _taught(picked, taught) if way == TAUGHT else _uploaded(picked, need_classes, allow_tables)
    if found is not None:
        classes = [each for each in classes_of(found.examples or found.measured) if each]
        within = f" in {show.counted(len(classes), 'class', 'classes')}: {show.listed(classes)}" if classes else ""
        st.caption(show.counted(len(found.examples or found.measured), "sample") + within)
    return found


def open_everywhere(name: str) -> None:
    """Make a taught set the one that the other pages open on."""
    state(SLOT).turn_to(TAUGHT)
    state(SLOT).taught = name


def _taught(picked: Picked, names: list[str]) -> PickedSet:
    key = picked.key("taught")

    def remember() -> None:
        picked.taught = st.session_state[key]

    first = names.index(picked.taught) if picked.taught in names else 0
    entries = own_library().entries(st.selectbox("Your set", names, first, key=key, on_change=remember))
    return PickedSet(
        sorted(examples(entries), key=lambda each: natural_order(each.name)), (content(entries),), generated=False
    )


def _uploaded(picked: Picked, need_classes: bool, allow_tables: bool) -> PickedSet | None:
    files = sources.upload(picked, _SET_HELP)
    if (batch := sources.read(picked, files)) is None:
        st.caption(_SET_HELP + _TABLE_HELP * allow_tables)
        return None
    if batch.samples:
        batch = picker.as_reviewed(picked, batch, OBJECTS, picker.choose_splitting(SLOT))
        picker.choose_part(batch, SLOT)
    identity = files, *batch.samples, *(pair for part in batch.parts for pair in part.labels.items())
    labelled = jobs.run(f"{SLOT}: classes", (identity, need_classes), lambda _: label_batch(batch, need_classes))
    if labelled is None or not batch.parts:
        return None
    found, skipped = labelled
    unused = (
        [] if allow_tables and not found else [InputError(_TABLE_UNUSED, each.name) for each in batch.feature_tables]
    )
    show.skipped(skipped + unused * (batch.table is None or not found), SLOT)
    if found:
        edited = naming.edit_classes(found, SLOT)
        changes = () if edited is found else [(each.sample, each.label, each.subclass, each.writer) for each in edited]
        return PickedSet(edited, (*identity, *changes), False)
    with show.problems():
        if not (allow_tables and batch.feature_tables):
            raise InputError(f"None of the files gave a sample with a class. {_SET_HELP}")
        roles = naming.edit_roles(batch.feature_tables, SLOT)
        rows = jobs.run(f"{SLOT}: rows", (files, *roles.items()), lambda _: batch.measured(roles))
        return PickedSet([], (files, *roles.items()), False, rows) if rows else None
    return None
