"""A select box and tabs that keep their choice when they are worded anew, as on a change of language."""

from collections.abc import Mapping
from typing import Any, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from haru.wording import Lang

T = TypeVar("T")


def select(label: str, names: Mapping[T, str], key: str, default: T | None = None, **options: Any) -> T:
    """`names` words each option. The browser knows a choice by its wording, so it is told again."""
    state = st.session_state
    if state.get(key) not in names:
        state[key] = default if default in names else next(iter(names))
    retell(key, names)
    chosen: T = st.selectbox(
        label, list(names), format_func=names.__getitem__, key=key, persist_state="session", **options
    )
    return chosen


def retell(key: str, names: Mapping[Any, str]) -> None:
    """Before a select box is drawn: send its choice to the browser again if the wording has changed."""
    state = st.session_state
    if key in state and state.get(f"{key}-names") != names:
        state[key] = state[key]
    state[f"{key}-names"] = names


def open_tab(labels: Mapping[str, str], key: str, lang: Lang) -> tuple[str, DeltaGenerator]:
    """Draws the tabs, and returns the open one with its name.

    The name stands in the address as `?tab=`, so it outlasts a reload and a change of language.
    """
    state, own_key, names = st.session_state, f"{key}-{lang}", list(labels)
    asked = st.query_params.get("tab", names[0])
    if asked in labels and (own_key not in state or asked != state.get(f"{key}-name")):  # a link, or Back
        state[own_key] = labels[asked]
    made = st.tabs(list(labels.values()), key=own_key, on_change="rerun")
    place = list(labels.values()).index(state[own_key])
    state[f"{key}-name"] = names[place]
    if asked != names[place]:
        st.query_params["tab"] = names[place]
    return names[place], made[place]
