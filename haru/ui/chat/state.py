"""Which conversation a chat page shows, and what its buttons do to it."""

from __future__ import annotations

import threading
import time
from dataclasses import dataclass, field

import streamlit as st

from haru.chat.history import Decision, news_for
from haru.chat.turns import Turn
from haru.ledger.conversations import Conversation, find_conversations, start_conversation
from haru.ui.crowd import await_run
from haru.ui.visit import Visit
from haru.wording import HaruError

SLOW_MOTION = 0.45  # seconds before each call of the offline model, which is too quick to watch
_QUICK = 0.5  # an answer that comes within this many seconds is shown with no "working" in between
Moment = tuple[str | None, float | None]  # a conversation, and when its latest turn began


@dataclass
class ChatTab:
    """What one browser tab shows.

    A second click stops the first one's callback at its next use of `st.session_state`, and runs beside it.
    So a callback changes this plain object, under its lock.
    """

    customer_id: str
    conversation_id: str | None = None  # None until the first message
    emptied_time: float | None = None  # when the visitor asked for a new chat
    inspected: float | None = None  # the turn whose trace is open, if not the latest
    slow: bool = False
    not_sent: tuple[str, str] | None = None  # a message, and why it was not sent
    home_click: float | None = None  # the last press of Home's button that was acted on
    lock: threading.RLock = field(default_factory=threading.RLock)


@dataclass
class ChatState:
    visit: Visit
    tab: ChatTab

    @property
    def customer_id(self) -> str:
        return self.tab.customer_id

    @property
    def conversation(self) -> Conversation | None:
        wanted = self.tab.conversation_id
        return next(iter(find_conversations(self.visit.workspace, id=wanted)), None) if wanted else None

    def news(self) -> list[Decision]:
        """What the desk has decided, for a chat that has no conversation yet."""
        return news_for(self.visit.workspace, self.customer_id, self.tab.emptied_time)

    def open(self, customer_id: str, conversation: Conversation | None = None) -> None:
        tab = self.tab
        tab.emptied_time = time.time() if customer_id == tab.customer_id else None
        tab.customer_id, tab.conversation_id = customer_id, conversation.id if conversation else None
        tab.inspected = None
        place = {"customer": customer_id, "conversation": tab.conversation_id, "emptied": tab.emptied_time}
        self.visit.personal.keep_note("chat", place)

    def reset_records(self) -> str:
        self.visit.workspace.reset()
        self.open(self.customer_id)
        return self.visit.say("chat.was_reset")

    def moment(self, turns: list[Turn]) -> Moment:
        return self.tab.conversation_id, turns[-1].started_time if turns else None

    def send(self, text: str, offered_at: Moment | None = None) -> None:
        """Start a turn. If it cannot start, the text stays in the box and the page says why.

        A button's message goes only if nothing was said since the button was drawn, so it goes once.
        """
        visit, tab = self.visit, self.tab
        slow = tab.slow and visit.model_kind == "offline"
        try:
            with tab.lock:
                if offered_at and offered_at != self._now():
                    return
                setup = visit.setup(delay=SLOW_MOTION if slow else 0, may_copy=visit.is_student)
                _, job = visit.haru.chat(self._to_go_on_in(), setup).submit(text)
                tab.inspected = None
        except HaruError as error:
            tab.not_sent = text, error.message(visit.lang)
            return
        if not slow:
            await_run(visit, job, _QUICK, offline=not visit.haru.waits(setup))

    def _now(self) -> Moment:
        latest = conversation.shown(last=1) if (conversation := self.conversation) else []
        return self.tab.conversation_id, latest[0]["started_time"] if latest else None

    def _to_go_on_in(self) -> Conversation:
        """The conversation that is shown; or a new one, if there is none or a reset has closed it."""
        conversation = self.conversation
        if conversation is None or not conversation.is_open():
            since = next((decision.time for decision in self.news()), None) if conversation is None else None
            conversation = start_conversation(self.visit.workspace, self.customer_id, since)
            self.open(self.customer_id, conversation)
        return conversation


def chat_state(visit: Visit) -> ChatState:
    """This tab's conversation; after a reload, the one in the address or else the browser's last."""
    tab: ChatTab | None = st.session_state.get("chat_tab")
    if tab is None or tab.customer_id not in visit.haru.shop.customers:
        tab = st.session_state["chat_tab"] = _restored(visit)
    with tab.lock:  # a message from the click before may be on its way
        shown = tab.conversation_id
    if st.query_params.get("conversation") != shown:
        st.query_params.from_dict({"conversation": shown} if shown else {})
    return ChatState(visit, tab)


def _restored(visit: Visit) -> ChatTab:
    place, customers = visit.personal.note("chat") or {}, visit.haru.shop.customers
    for wanted in filter(None, (st.query_params.get("conversation"), place.get("conversation"))):
        found = find_conversations(visit.workspace, id=wanted)
        if found and found[0].customer_id in customers:
            return ChatTab(found[0].customer_id, found[0].id)
    if place.get("customer") in customers:
        return ChatTab(place["customer"], emptied_time=place.get("emptied"))
    return ChatTab(visit.haru.default_customer)
