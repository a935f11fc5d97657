"""Buttons that ask before they delete anything. The question stays put while the page refreshes."""

from collections.abc import Callable, Mapping

import streamlit as st

from haru.ui.refresh import attempt
from haru.ui.text import plain
from haru.ui.visit import Visit

Actions = Mapping[str, Callable[[], None]]  # by the name of their wording


def offer(visit: Visit, actions: Actions, subject: str = "all") -> None:
    with st.container(horizontal=True):
        for name in actions:
            st.button(visit.say(f"classroom.{name}.button"), key=name, on_click=_ask, args=(name, subject))


def ask_first(visit: Visit, actions: Actions, subject: str = "all", **values: object) -> None:
    """The question for the button that was pressed. A yes counts only for the `subject` it was about."""
    name, about = st.session_state.get("class-asked", (None, None))

    def carry_out() -> str:
        _ask(None, None)
        actions[name]()
        return visit.say(f"classroom.{name}.done", **values)

    with st.container():
        if name in actions and about == subject:
            st.warning(plain(visit.say(f"classroom.{name}.sure", **values)), icon=":material/warning:")
            with st.container(horizontal=True):
                st.button(visit.say("classroom.cancel"), key="cancel", on_click=_ask, args=(None, None))
                st.button(
                    visit.say(f"classroom.{name}.yes"),
                    key=f"yes-{name}-{subject}",
                    type="primary",
                    on_click=attempt,
                    args=(visit, carry_out),
                )


def _ask(name: str | None, subject: str | None) -> None:
    st.session_state["class-asked"] = name, subject
