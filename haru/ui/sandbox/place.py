"""Where the sandbox writes, and as whom: a scratch workspace, unless the real desk is chosen."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from haru.ledger.workspaces import Workspace
from haru.sandbox.trials import Sandbox, clear
from haru.ui.choice import select
from haru.ui.navigation import page_link
from haru.ui.refresh import attempt
from haru.ui.trace.steps import records_table
from haru.ui.visit import Visit
from haru.wiring import Setup
from haru.wording import term

SHOWN = 8  # of each kind of record


@dataclass(frozen=True)
class Workplace:
    visit: Visit
    workspace: Workspace
    customer_id: str

    @property
    def is_real(self) -> bool:
        return self.workspace.kind != "scratch"

    def sandbox(self, setup: Setup | None = None) -> Sandbox:
        return Sandbox(self.visit.haru, self.workspace, self.customer_id, setup or self.visit.setup())


def choose_place(visit: Visit) -> Workplace:
    customers = visit.haru.shop.customers
    with st.container(horizontal=True, vertical_alignment="center"):
        st.title(visit.say("ui.page.sandbox"))
        customer_id = select(
            visit.say("sandbox.customer"),
            {key: f"{key} {one.name} · {term(one.grade, visit.lang)}" for key, one in customers.items()},
            "sandbox-customer",
            visit.haru.default_customer,
            label_visibility="collapsed",
            width=205,
        )
        # Not kept when the page is left: the real desk is chosen anew each time.
        real = st.toggle(visit.say("sandbox.real.switch"), key="sandbox-real")
        place = Workplace(visit, visit.workspace if real else visit.scratch("sandbox"), customer_id)
        st.button(
            visit.say("sandbox.reset"),
            icon=":material/restart_alt:",
            key="sandbox-reset",
            disabled=real,
            on_click=attempt,
            args=(visit, partial(_reset, visit)),
        )
    if st.session_state.get("sandbox-shown-for") != (here := (customer_id, place.workspace.id)):
        st.session_state["sandbox-shown-for"] = here
        _forget_results()
    with st.container():
        if real:
            st.warning(visit.say("sandbox.real.warning"), icon=":material/warning:")
    return place


def show_records(place: Workplace) -> None:
    visit = place.visit
    with place.workspace.reading() as records:
        total = records.actions.count() + records.tickets.count()
        latest = [
            *reversed(records.actions.find(newest_first=True, limit=SHOWN)),
            *reversed(records.tickets.find(newest_first=True, limit=SHOWN)),
        ]
    with st.container(border=True, key="sandbox-records", gap="xsmall"):
        st.markdown(visit.say(f"sandbox.records.{'real' if place.is_real else 'scratch'}", count=total))
        if latest:
            st.html(records_table([record.as_dict() for record in latest], visit.lang))
        if place.is_real:
            page_link(visit, "desk")
        else:
            st.caption(visit.say("sandbox.records.note"))


def _reset(visit: Visit) -> str:
    for name in ("sandbox", "pause"):
        clear(visit.scratch(name))
    _forget_results()
    return visit.say("sandbox.was_reset")


def _forget_results() -> None:
    for shown in ("sandbox-trial", "sandbox-pair", "bench-called"):
        st.session_state.pop(shown, None)
