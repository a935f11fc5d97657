"""Pages that follow changes made elsewhere, and messages that outlive the click that caused them."""

import json
import uuid
from collections.abc import Callable
from typing import Any

import streamlit as st

from haru.classroom.mode import class_links
from haru.ui.text import plain
from haru.ui.visit import Visit
from haru.wording import HaruError


def arrive_at(page: str) -> None:
    if while_here().get("page") != page:
        st.session_state["while_here"] = {"page": page}


def while_here() -> dict[str, Any]:
    """What lasts until the visitor leaves this page."""
    kept: dict[str, Any] = st.session_state.setdefault("while_here", {})
    return kept


def reveal(key: str, occasion: object, its_end: bool = False) -> None:
    """Scroll the container of this key, or its end, into sight, once for each new `occasion` on this page.

    Call it after drawing; the first call only takes note.
    """
    before, while_here()[f"reveal-{key}"] = while_here().get(f"reveal-{key}", occasion), occasion
    with st.container(key=f"haru-unseen-{key}"):
        if before != occasion and occasion is not None:
            find = f"document.querySelector({json.dumps(f'.st-key-{key}' + ' > :last-child' * its_end)})"
            scroll = f"setTimeout(() => {find}?.scrollIntoView({{block: 'nearest'}}), 200)"
            st.html(f"<script>{scroll} // {uuid.uuid4()}</script>", unsafe_allow_javascript=True)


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

    with st.container(key="haru-unseen-watch"):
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
