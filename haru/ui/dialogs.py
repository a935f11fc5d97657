"""A box in front of the page. It is in sight on any screen, and stays while the page is drawn again."""

from collections.abc import Callable, Mapping

import streamlit as st

from haru.ui.refresh import attempt, while_here
from haru.ui.text import plain
from haru.ui.visit import Visit


def open_dialog(
    title: str, body: Callable[[Visit], None], dismissible: bool = True, wide: bool = False
) -> None:
    while_here()["dialog"] = title, body, dismissible, "large" if wide else "medium"


def show_dialog(visit: Visit) -> None:
    if "dialog" in while_here():
        title, body, dismissible, width = while_here()["dialog"]
        st.dialog(title, width=width, dismissible=dismissible, on_dismiss=_close)(body)(visit)


def ask_first(title: str, question: str, answers: Mapping[str, Callable[[], str | None]]) -> None:
    """`answers` are by the key of their wording. Cancel is always one of them."""

    def body(visit: Visit) -> None:
        st.write(plain(question))
        with st.container(horizontal=True, key="wary-answers"):
            for place, (name, action) in enumerate({**answers, "ui.cancel": lambda: None}.items()):
                if st.button(visit.say(name), key=name, type="secondary" if place else "primary"):
                    if while_here().pop("dialog", None):  # not a second click
                        attempt(visit, action)
                    st.rerun()

    open_dialog(title, body, dismissible=False)  # or the second half of a double click would dismiss it


def _close() -> None:
    while_here().pop("dialog", None)
