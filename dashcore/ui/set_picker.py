"""Choosing a labelled set."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import streamlit as st

from dashcore.base.errors import InputError
from dashcore.generated.catalogue import SETS
from dashcore.reading.naming import label_batch
from dashcore.samples.labelled import Example, Measured, classes_of
from dashcore.ui import jobs, show, sources
from dashcore.ui.sources import BUILT_IN, FILE_HELP, UPLOAD, state

_SET_HELP = "Give each class a folder, name the files like apple-1.png, or add a table with columns “file” and “label”."


@dataclass(frozen=True)
class PickedSet:
    examples: list[Example]
    identity: tuple[object, ...]
    """Equal for as long as the set is the same, which lets jobs tell when to start again."""
    generated: bool
    measured: list[Measured] = field(default_factory=list)


def pick_set(
    slot: str = "set",
    built_in: Mapping[str, Callable[[], list[Example]]] = SETS,
    need_classes: bool = True,
    allow_tables: bool = False,
) -> PickedSet | None:
    picked = state(slot)
    if sources.choose_way(picked, (BUILT_IN, UPLOAD)) == BUILT_IN:
        name = sources.choose_built_in(picked, "Generated set", list(built_in), next(iter(built_in)))
        found = PickedSet(built_in[name](), (name,), generated=True)
    else:
        files = sources.upload(picked, _SET_HELP)
        st.caption(_SET_HELP if need_classes else FILE_HELP)
        if (batch := sources.read(picked, files)) is None:
            return None
        identity = (files, picked.reading)
        if (
            labelled := jobs.run(f"label {slot}", (identity, need_classes), lambda _: label_batch(batch, need_classes))
        ) is None:
            return None
        examples, skipped = labelled
        show.skipped(skipped, slot)
        if not (examples or (allow_tables and batch.measured)):
            show.problem(InputError(f"None of the files gave a sample with a class. {_SET_HELP}"))
            return None
        found = PickedSet(examples, identity, False, [] if examples else batch.measured)
    classes = classes_of(found.examples or found.measured)
    size = show.counted(len(found.examples or found.measured), "sample")
    st.caption(
        f"{size} in {show.counted(len(classes), 'class', 'classes')}: {show.listed(classes)}" if need_classes else size
    )
    return found
