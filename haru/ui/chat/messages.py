"""The conversation as the customer sees it."""

from collections.abc import Callable

import streamlit as st

from haru.chat.history import Decision
from haru.chat.turns import Turn
from haru.trace import Wait
from haru.ui.markdown import formatted
from haru.ui.text import plain
from haru.ui.visit import Visit


def show_exchange(visit: Visit, turn: Turn, footer: Callable[[], None] | None = None) -> None:
    with st.chat_message("user", avatar=":material/person:"):
        st.text(turn.said)
    with st.chat_message("assistant", avatar=":material/sunny:"), st.container(gap="xsmall"):
        if turn.state == "running":
            _show_progress(visit, turn)
            return
        if turn.model_kind == "offline":  # it writes no Markdown, and quotes the customer as they typed
            st.text(turn.answer)
        else:
            st.html(formatted(turn.answer))
        if footer:
            footer()


def _show_progress(visit: Visit, turn: Turn) -> None:
    @st.fragment(run_every=1)
    def progress() -> None:
        waits = [wait for wait in turn.trace.of(Wait) if wait.end is None]
        waiting = visit.say(f"trace.wait.{waits[0].cause}", seconds=waits[0].seconds) if waits else None
        st.caption(waiting or visit.say("chat.working"))

    progress()


def show_decision(visit: Visit, decision: Decision) -> None:
    """What a person at the desk has decided. Code writes this line; no model is involved."""
    tell = {"승인완료": st.success, "ticket": st.info}.get(decision.outcome, st.warning)
    note = f" {visit.say('chat.decision.note', note=decision.note)}" if decision.note else ""
    with st.chat_message("desk", avatar=":material/approval:"):
        tell(plain(visit.say(f"chat.decision.{decision.outcome}", **dict(decision)) + note))
