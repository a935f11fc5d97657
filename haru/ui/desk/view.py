"""The desk page. It follows the ledger by itself, so a refund filed in another tab appears here."""

import streamlit as st

from haru.ui.desk.books import show_book, show_import
from haru.ui.desk.paging import page_offset
from haru.ui.desk.pending import just_decided, pending_card
from haru.ui.refresh import rerun_when_changed, show_outcome
from haru.ui.sidebar import page_link
from haru.ui.visit import Visit

PAGE = 5


def show_desk(visit: Visit) -> None:
    workspace = visit.workspace
    lingering = just_decided(workspace)
    rerun_when_changed(lambda: (workspace.revision(), lingering and len(just_decided(workspace))))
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
    with visit.workspace.reading() as records:
        total = records.actions.count(status="승인대기")
    st.subheader(visit.say("desk.pending", count=total))
    cards = st.container()
    offset = page_offset(visit, "pending", total, PAGE)
    with visit.workspace.reading() as records:
        shown = records.actions.find(status="승인대기", limit=PAGE, offset=offset)
    shown += [
        action for action in just_decided(visit.workspace) if action.uid in st.session_state.get("cards", ())
    ]
    shown = sorted({action.uid: action for action in shown}.values(), key=lambda action: action.action_id)
    st.session_state["cards"] = {action.uid for action in shown}
    with cards:
        for action in shown:
            pending_card(visit, visit.workspace, action)
        if not shown:
            st.info(visit.say("desk.none_pending"))
            page_link(visit, "chat", visit.say("desk.to_chat"))
