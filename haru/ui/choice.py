"""A select box and tabs that keep their choice when they are worded anew, as on a change of language."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

import streamlit as st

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


def tabs(labels: Sequence[str], key: str, lang: Lang) -> Sequence[Any]:
    """Streamlit knows a tab by its label, so the open one's place is handed on to the other language."""
    state, own_key = st.session_state, f"{key}-{lang}"
    if state.get(f"{key}-lang", lang) != lang:
        state[own_key] = labels[state[f"{key}-place"]]
    made = st.tabs(labels, key=own_key, on_change="rerun")
    state[f"{key}-lang"], state[f"{key}-place"] = lang, labels.index(state[own_key])
    return made
