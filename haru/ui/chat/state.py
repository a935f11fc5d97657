"""Which conversation a chat page shows, and what its buttons do to it."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import streamlit as st

from haru.ledger.conversations import Conversation, find_conversations, start_conversation
from haru.ui.visit import Visit
from haru.wording import HaruError

SLOW_MOTION = 0.45  # seconds before each call of the offline model, which is too quick to watch
_QUICK = 0.5  # an answer that comes within this many seconds is shown with no "working" in between
_BUSY = 2.5


@dataclass
class ChatState:
    visit: Visit
    customer_id: str
    conversation: Conversation | None = None  # None until the first message

    def open(self, customer_id: str, conversation: Conversation | None = None) -> None:
        self.customer_id, self.conversation = customer_id, conversation
        place = {"customer": customer_id, "conversation": conversation.id if conversation else None}
        self.visit.personal.keep_note("chat", place)
        st.session_state["chat_place"] = place
        st.session_state.pop("inspected", None)

    def reset_records(self) -> str:
        self.visit.workspace.reset()
        self.open(self.customer_id)  # the old conversation speaks of records that are gone
        return self.visit.say("chat.was_reset")

    def send(self, text: str) -> None:
        """Start a turn. If it cannot start, the text stays in the box and the page says why."""
        visit = self.visit
        slow = st.session_state.get("slow_motion") and visit.model_kind == "offline"
        st.session_state.pop("inspected", None)
        try:
            if self.conversation is None:
                self.open(self.customer_id, start_conversation(visit.workspace, self.customer_id))
            assert self.conversation
            setup = visit.setup(meter=partial(_pause, visit.meter)) if slow else visit.setup()
            turn = visit.haru.chat(self.conversation, setup).start(text)
        except HaruError as error:
            st.session_state["not_sent"] = error.message(visit.lang)
            st.session_state["message"] = text
            return
        # On a busy server, drawing "working" for every student would only make their answers later.
        deadline = time.monotonic() + (
            _BUSY if visit.is_student and visit.model_kind == "offline" else _QUICK
        )
        while not slow and turn.state == "running" and time.monotonic() < deadline:
            time.sleep(0.02)


def chat_state(visit: Visit) -> ChatState:
    """This tab's conversation; after a reload, the one in the address or else the browser's last."""
    place = st.session_state.get("chat_place") or visit.personal.note("chat") or {}
    linked = None if "chat_place" in st.session_state else st.query_params.get("conversation")
    customers = visit.haru.shop.customers
    customer_id = place["customer"] if place.get("customer") in customers else visit.haru.default_customer
    state = ChatState(visit, customer_id)
    for wanted in filter(None, (linked, place.get("conversation"))):
        found = find_conversations(visit.workspace, id=wanted)
        if found and found[0].customer_id in customers:
            state = ChatState(visit, found[0].customer_id, found[0])
            break
    shown = state.conversation.id if state.conversation else None
    st.session_state["chat_place"] = {"customer": state.customer_id, "conversation": shown}
    if st.query_params.get("conversation") != shown:
        st.query_params.from_dict({"conversation": shown} if shown else {})
    return state


def _pause(meter: Callable[[], None] | None) -> None:
    time.sleep(SLOW_MOTION)
    if meter:
        meter()
