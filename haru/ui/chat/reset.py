"""Resetting the records, which asks first."""

from haru.ui.chat.state import ChatState
from haru.ui.dialogs import ask_first
from haru.ui.visit import Visit


def ask_to_reset(state: ChatState) -> None:
    visit = state.visit
    ask_first(visit.say("chat.reset"), what_a_reset_deletes(visit), {"chat.reset_yes": state.reset_records})


def what_a_reset_deletes(visit: Visit) -> str:
    with visit.workspace.reading() as records:
        return visit.say("chat.reset_sure", actions=records.actions.count(), tickets=records.tickets.count())
