"""Controls that the PFC pages share."""

from collections.abc import Iterable
from functools import partial

import streamlit as st

from dashcore.formats.export import INK_EXPORTS
from dashcore.pfc.functions import FAMILIES, ModellingFunction
from dashcore.samples.ink import Ink
from dashcore.ui import show


def choose_function(key: str, family: str = "power", s: float = 1.0) -> ModellingFunction:
    about = (
        "γ says how much of the first node a point takes after, as α runs from 0 at the second node to 1 at the first."
    )
    families = list(FAMILIES)
    family = st.selectbox(
        "γ",
        families,
        families.index(family),
        lambda name: FAMILIES[name].formula,
        key=f"{key} family",
        persist_state="session",
        help=about,
    )
    return ModellingFunction(
        family, st.slider("Exponent s", 0.1, 4.0, s, 0.05, key=f"{key} s", persist_state="session")
    )


def ink_downloads(ink: Ink, stem: str, extensions: Iterable[str] = INK_EXPORTS) -> None:
    for extension in extensions:
        show.download(extension.upper(), partial(INK_EXPORTS[extension], ink), f"{stem}.{extension}")
