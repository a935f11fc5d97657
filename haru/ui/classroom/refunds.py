"""Every refund in the class that waits for a person."""

from functools import partial

import streamlit as st

from haru.classroom.overview import Standing, count_waiting, waiting_refunds
from haru.ui.desk.cards import show_cards
from haru.ui.visit import Visit


def show_refunds(visit: Visit, everyone: list[Standing]) -> None:
    database = visit.haru.ledger.database
    nicknames = {each.student.id: each.student.nickname for each in everyone}
    st.caption(visit.say("classroom.refunds.about"))
    show_cards(
        visit,
        "class-refunds",
        count_waiting(database),
        partial(waiting_refunds, database),
        when_empty=lambda: st.info(visit.say("classroom.refunds.none")),
        heading=lambda workspace: nicknames.get(workspace.id) or visit.say("classroom.refunds.shared"),
    )
