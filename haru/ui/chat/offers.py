"""Below the latest answer: what can be said next with one click."""

import streamlit as st

from haru.chat.history import Decision
from haru.chat.turns import Turn
from haru.ui.chat.examples import next_line
from haru.ui.chat.state import ChatState
from haru.ui.navigation import page_link
from haru.ui.text import opening, plain
from haru.wording import say


def show_offers(state: ChatState, turns: list[Turn], decisions: list[Decision]) -> None:
    visit, last = state.visit, turns[-1]

    def offer(name: str, label: str, message: str, primary: bool = False) -> None:
        st.button(
            label,
            key=f"wary-{name}-{last.started_time}",  # so that a late click is not taken for the next turn's
            type="primary" if primary else "secondary",
            on_click=state.send,
            args=(message, state.moment(turns)),
            width="stretch",
            wrap=True,
        )

    decided = {decision.number for decision in decisions}
    if any(made.record.get("status") == "승인대기" and made.number not in decided for made in last.records):
        page_link(visit, "desk", visit.say("chat.to_desk"))
    if last.awaits_yes:
        with st.container(horizontal=True):
            for name in ("yes", "no"):
                word = say(f"chat.{name}", last.lang)
                offer(name, word, word, primary=name == "yes")
        return
    name, line = ("again", last.said) if last.failure else ("next_line", next_line(state, turns))
    if line:
        with st.container(key="examples"):
            offer(name, f"**{visit.say(f'chat.{name}')}**  \n{plain(opening(line, 200))}", line)
