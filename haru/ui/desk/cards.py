"""The list of refunds to decide. No card moves until the visitor asks, so a click hits what it aimed at."""

from collections.abc import Callable

import streamlit as st

from haru.ledger.workspaces import Workspace
from haru.shop.records import Action
from haru.ui.desk.paging import page_offset
from haru.ui.desk.pending import pending_card
from haru.ui.refresh import while_here
from haru.ui.visit import Visit

PAGE = 5
_MOST = 30  # on the page at once, decided ones included
Card = tuple[Workspace, Action]


def show_cards(
    visit: Visit,
    key: str,
    total: int,
    waiting: Callable[[int, int], list[Card]],
    when_empty: Callable[[], object],
    heading: Callable[[Workspace], str] = lambda _: "",
) -> None:
    """`waiting` takes a limit and an offset. A decided card stays, and a new one comes last."""
    cards = st.container()
    with st.container(horizontal=True, vertical_alignment="center", key=f"below-{key}"):
        offset = page_offset(visit, key, total, PAGE, on_turn=lambda: while_here().pop(key, None))
        kept = {action.uid: (place, action) for place, action in _as_they_are(while_here().get(key, []))}
        shown = list(
            (kept | {action.uid: (place, action) for place, action in waiting(PAGE, offset)}).values()
        )
        while_here()[key] = shown = shown[:_MOST]
        if decided := sum(action.status != "승인대기" for _, action in shown):
            st.button(
                visit.say("desk.clear", count=decided),
                icon=":material/mop:",
                key=f"clear-{key}",
                on_click=lambda: while_here().pop(key, None),
            )
    with cards:
        for workspace, action in shown:
            pending_card(visit, workspace, action, heading(workspace))
        if not shown:
            when_empty()


def _as_they_are(cards: list[Card]) -> list[Card]:
    """Each read again. One that a reset has deleted is left out."""
    fresh = []
    for workspace, action in cards:
        with workspace.reading() as records:
            now = records.actions.get(action.action_id)
        if now and now.uid == action.uid:
            fresh.append((workspace, now))
    return fresh
