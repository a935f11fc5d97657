"""A button that asks before it deletes anything. The question stays put while the page refreshes."""

from collections.abc import Callable

import streamlit as st

from haru.ui.refresh import attempt
from haru.ui.text import plain
from haru.ui.visit import Visit


def offer(
    visit: Visit, actions: dict[str, Callable[[], None]], subject: str = "all", **values: object
) -> None:
    """`actions` are named by their wording. A yes counts only for the `subject` that was asked about."""

    def ask(name: str | None) -> None:
        st.session_state["class-asked"] = name, subject

    def carry_out(name: str) -> str:
        ask(None)
        actions[name]()
        return visit.say(f"classroom.{name}.done", **values)

    with st.container(horizontal=True):
        for name in actions:
            st.button(visit.say(f"classroom.{name}.button"), key=name, on_click=ask, args=(name,))
    asked, about = st.session_state.get("class-asked", (None, None))
    with st.container():
        if asked in actions and about == subject:
            st.warning(plain(visit.say(f"classroom.{asked}.sure", **values)), icon=":material/warning:")
            with st.container(horizontal=True):
                st.button(visit.say("classroom.cancel"), key="cancel", on_click=ask, args=(None,))
                st.button(
                    visit.say(f"classroom.{asked}.yes"),
                    key=f"yes-{asked}-{subject}",
                    type="primary",
                    on_click=attempt,
                    args=(visit, lambda: carry_out(asked)),
                )
