"""Pages that follow changes made elsewhere, and messages that outlive the click that caused them."""

from collections.abc import Callable

import streamlit as st

from haru.classroom.mode import class_links
from haru.ui.text import plain
from haru.ui.visit import Visit
from haru.wording import HaruError


def rerun_when_changed(read: Callable[[], object], seconds: float | None = None) -> None:
    """Poll something cheap, and draw the page again only when it changes. Call it before reading the rest."""
    seen = read()

    @st.fragment(run_every=seconds or (4 if class_links() else 2))  # in a class, eighty tabs may be polling
    def watch() -> None:
        try:
            changed = read() != seen
        except HaruError:
            changed = True  # the page will say what is wrong
        if changed:
            st.rerun()

    with st.container(key="haru-watch"):
        watch()


def attempt(visit: Visit, action: Callable[[], str | None]) -> None:
    """For a button's callback: do it, and keep what it returns, or why it failed, for `show_outcome`."""
    try:
        visit.confirm()
        st.session_state["outcome"] = (True, action())
    except HaruError as error:
        st.session_state["outcome"] = (False, error.message(visit.lang))


def show_outcome() -> None:
    worked, message = st.session_state.pop("outcome", (True, None))
    if message:
        st.toast(
            plain(message), icon=":material/check_circle:" if worked else ":material/error:", duration="long"
        )
