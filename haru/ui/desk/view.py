"""The desk page. It follows the ledger by itself, so a refund filed in another tab appears here."""

import streamlit as st

from haru.ui.desk.books import show_book, show_import
from haru.ui.desk.cards import Card, show_cards
from haru.ui.navigation import page_link
from haru.ui.refresh import rerun_when_changed, show_outcome
from haru.ui.visit import Visit


def show_desk(visit: Visit) -> None:
    rerun_when_changed(visit.workspace.revision)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.title(visit.say("ui.page.desk"))
        st.text_input(
            visit.say("desk.decider"),
            key="decider",
            placeholder=visit.say("desk.default_decider"),
            max_chars=40,
            persist_state="session",
            width=200,
        )
    with st.container():
        _show_pending(visit)
    st.subheader(visit.say("desk.all"))
    actions, tickets, importing = st.tabs(
        [visit.say(f"desk.tab.{name}") for name in ("actions", "tickets", "import")]
    )
    with actions:
        show_book(visit, "actions")
    with tickets:
        show_book(visit, "tickets")
    with importing:
        show_import(visit)
    show_outcome()


def _show_pending(visit: Visit) -> None:
    workspace = visit.workspace

    def waiting(limit: int, offset: int) -> list[Card]:
        with workspace.reading() as records:
            return [
                (workspace, a) for a in records.actions.find(status="승인대기", limit=limit, offset=offset)
            ]

    def say_what_to_do() -> None:
        st.info(visit.say("desk.none_pending"))
        page_link(visit, "chat", visit.say("desk.to_chat"))

    with workspace.reading() as records:
        total = records.actions.count(status="승인대기")
    st.subheader(visit.say("desk.pending", count=total))
    show_cards(visit, "pending", total, waiting, say_what_to_do)
