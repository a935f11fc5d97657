"""Every refund in the class that waits for a person."""

import streamlit as st

from haru.classroom.overview import Standing, count_waiting, waiting_refunds
from haru.ledger.workspaces import Workspace
from haru.shop.records import Action
from haru.ui.desk.paging import page_offset
from haru.ui.desk.pending import just_decided, pending_card
from haru.ui.visit import Visit

PAGE = 5
Card = tuple[Workspace, Action]


def show_refunds(visit: Visit, everyone: list[Standing]) -> None:
    database = visit.haru.ledger.database
    nicknames = {each.student.id: each.student.nickname for each in everyone}
    st.caption(visit.say("classroom.refunds.about"))
    cards = st.container()
    offset = page_offset(visit, "class-refunds", count_waiting(database), PAGE)
    shown = _in_their_places(waiting_refunds(database, PAGE, offset))
    with cards:
        for workspace, action in shown:
            heading = nicknames.get(workspace.id) or visit.say("classroom.refunds.shared")
            pending_card(visit, workspace, action, heading)
        if not shown:
            st.info(visit.say("classroom.refunds.none"))


def lingering() -> list[Card]:
    """The cards on the page that have just been decided."""
    cards: dict[str, Workspace] = st.session_state.get("class-cards", {})
    decided = ((workspace, action) for workspace in set(cards.values()) for action in just_decided(workspace))
    return [(workspace, action) for workspace, action in decided if action.uid in cards]


def _in_their_places(waiting: list[Card]) -> list[Card]:
    """A card keeps its place when another is filed, and for a moment after it is decided."""
    now = {action.uid: (workspace, action) for workspace, action in waiting + lingering()}
    shown = {uid: now[uid] for uid in st.session_state.get("class-cards", {}) if uid in now} | now
    st.session_state["class-cards"] = {uid: workspace for uid, (workspace, _) in shown.items()}
    return list(shown.values())
