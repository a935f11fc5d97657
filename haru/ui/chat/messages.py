"""The conversation as the customer sees it."""

from collections.abc import Callable, Sequence

import streamlit as st

from haru.chat.turns import Turn
from haru.shop.records import Action, Ticket
from haru.trace import Wait
from haru.ui.text import plain
from haru.ui.visit import Visit


def show_exchange(visit: Visit, turn: Turn, footer: Callable[[], None] | None = None) -> None:
    with st.chat_message("user", avatar=":material/person:"):
        st.text(turn.said)
    with st.chat_message("assistant", avatar=":material/sunny:"), st.container(gap="xsmall"):
        if turn.state == "running":
            _show_progress(visit, turn)
            return
        st.text(turn.answer)
        if footer:
            footer()


def _show_progress(visit: Visit, turn: Turn) -> None:
    @st.fragment(run_every=1)
    def progress() -> None:
        waits = [wait for wait in turn.trace.of(Wait) if wait.end is None]
        waiting = visit.say(f"trace.wait.{waits[0].cause}", seconds=waits[0].seconds) if waits else None
        st.caption(waiting or visit.say("chat.working"))

    progress()


def show_decisions(visit: Visit, decisions: Sequence[Action | Ticket]) -> None:
    """What a person at the desk has decided. Code writes these lines; no model is involved."""
    for record in decisions:
        facts = {"note": "", "refund_amount": 0} | record.as_dict()
        key = record.status if isinstance(record, Action) else "ticket"
        if key in ("승인완료", "반려", "철회", "ticket"):
            with st.chat_message("desk", avatar=":material/approval:"):
                tell = st.success if key == "승인완료" else st.info if key == "ticket" else st.warning
                note = f" {visit.say('chat.decision.note', **facts)}" if facts["note"] else ""
                tell(plain(visit.say(f"chat.decision.{key}", **facts) + note))
