"""What is asked before samples go into a gallery."""

from collections.abc import Sequence

import streamlit as st

from dashcore.base.names import likeness_key
from dashcore.storage.entries import Entry
from dashcore.ui import jobs, show
from dashcore.writers.enrolment import Intake
from dashcore.writers.gallery import Gallery


def settle_names(gallery: Gallery, entries: Sequence[Entry], key: str) -> list[Entry] | None:
    """The entries under the names that the visitor confirms. None while a question is open."""
    request = (gallery.store.revision, tuple((entry.owner, entry.tag, entry.sample) for entry in entries))
    if (intakes := jobs.run(f"{key}: intakes", request, lambda _: gallery.intakes(entries))) is None:
        return None
    settled = [(intake, _ask(intake, key) if intake.stored_as else intake.writer) for intake in intakes]
    if any(name is None for _, name in settled):
        return None
    return [entry for intake, name in settled for entry in intake.under(name or "")]


def _ask(intake: Intake, key: str) -> str | None:
    """Where the samples speak against it, joining two people takes a choice of the visitor's own."""
    stored, other = show.plain(intake.stored_as), show.plain(intake.free_name)
    if intake.differs:
        st.warning(f"These samples do not match those stored for {stored}.", icon=":material/warning:")
    is_renamed = likeness_key(intake.stored_as) != likeness_key(intake.writer)
    answers = {
        intake.stored_as: f"The same person: add to {stored}",
        intake.free_name: f"Someone else: enrol as {other}",
    }
    return st.radio(
        f"These samples are enrolled already, as {stored}." if is_renamed else f"{stored} is enrolled already.",
        answers,
        None if intake.differs else 0,
        answers.__getitem__,
        key=f"{key} {intake.writer} {intake.differs} {intake.entries[0].sample.digest}",
    )


def store(gallery: Gallery, entries: list[Entry]) -> None:
    added, names = gallery.enrol_all(entries), {entry.owner for entry in entries}
    whose = show.plain(min(names)) if len(names) == 1 else show.counted(len(names), "writer")
    repeated = f" {len(entries) - added} were there already." if added < len(entries) else ""
    show.flash(f"Enrolled {show.counted(added, 'new sample')} of {whose}.{repeated}")
