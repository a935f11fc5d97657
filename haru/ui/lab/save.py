"""The button that keeps a chat as a scenario for the lab."""

import streamlit as st

from haru.lab.saved import may_replay_differently, save_conversation
from haru.ledger.conversations import Conversation
from haru.ui.refresh import attempt
from haru.ui.visit import Visit


def save_scenario_button(visit: Visit, conversation: Conversation) -> None:
    """The page must call `show_outcome`."""

    def save() -> str:
        scenario = save_conversation(visit.personal, conversation)
        caution = f" {visit.say('lab.saved.may_differ')}" if may_replay_differently(conversation) else ""
        return visit.say("lab.saved.done", id=scenario.id) + caution

    st.button(
        visit.say("lab.saved.button"),
        icon=":material/science:",
        key="save_scenario",
        on_click=attempt,
        args=(visit, save),
        width="stretch",
    )
