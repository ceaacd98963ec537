"""The visitor's say in what kind of thing their samples are."""

from collections.abc import Sequence
from typing import TypeVar

import streamlit as st

Choice = TypeVar("Choice", bound=str)
_AUTOMATIC = "Automatic"
_ABOUT = "Automatic tells it from the sample, and says what it took it for. Handwriting is any text, in any words."


def choose_kind(kinds: Sequence[Choice], key: str) -> Choice | None:
    """None where it is to be told from the samples."""
    choices: dict[str, Choice | None] = {_AUTOMATIC: None} | {kind.capitalize(): kind for kind in kinds}
    chosen = st.segmented_control(
        "Take it as",
        choices,
        default=_AUTOMATIC,
        required=True,
        key=key,
        persist_state="session",
        help=_ABOUT,
        width="stretch",
    )
    return choices[chosen or _AUTOMATIC]
