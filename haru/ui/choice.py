"""A select box that keeps its choice when its options are worded anew, as on a change of language."""

from collections.abc import Mapping
from typing import Any, TypeVar

import streamlit as st

T = TypeVar("T")


def select(label: str, names: Mapping[T, str], key: str, default: T | None = None, **options: Any) -> T:
    """`names` words each option. The browser knows a choice by its wording, so it is told again."""
    state = st.session_state
    if state.get(key) not in names:
        state[key] = default if default in names else next(iter(names))
    elif state.get(f"{key}-names") != names:
        state[key] = state[key]
    state[f"{key}-names"] = names
    chosen: T = st.selectbox(
        label, list(names), format_func=names.__getitem__, key=key, persist_state="session", **options
    )
    return chosen
