"""A team of your own: its specialists on one side, a chat with it on the other."""

import uuid
from collections.abc import Callable
from functools import partial

import streamlit as st

from haru.agents.patterns import PATTERNS
from haru.sandbox.own_team.design import AS_BUILT, Design, Role
from haru.sandbox.own_team.example import EXAMPLE, coupon_form
from haru.sandbox.own_team.form import MAX_ADDED
from haru.sandbox.own_team.source import as_python
from haru.sandbox.own_team.store import OwnTeam
from haru.ui.choice import select
from haru.ui.dialogs import ask_first
from haru.ui.lab.planning import plan_own_team
from haru.ui.navigation import PAGES
from haru.ui.refresh import attempt, reveal
from haru.ui.sandbox.own_team.cards import download_button, show_cards, show_writers, tool_names
from haru.ui.sandbox.own_team.form import OPEN, SAVED, open_form, show_form
from haru.ui.sandbox.own_team.talk import show_talk
from haru.ui.sandbox.place import Workplace
from haru.ui.visit import Visit
from haru.wording import agent_name, pattern_name


def show_own_team(place: Workplace) -> None:
    visit = place.visit
    mine = OwnTeam(visit.personal, visit.haru.shop.customers, visit.lang)
    editing = st.session_state.get(OPEN)
    with st.container(key="team-page"):
        if editing:
            show_form(visit, mine)
        else:
            _show_team(place, mine, mine.design)
    # On a phone the chat stands below the cards, and a form opens far above the button that opened it.
    reveal("team-form-top", editing and editing.id)
    reveal("team-talk-top", st.session_state.get(SAVED))


def _show_team(place: Workplace, mine: OwnTeam, design: Design) -> None:
    visit = place.visit
    _show_actions(place, mine, design)
    left, right = st.columns(2, gap="medium")
    with left.container(gap="xsmall"):
        _show_mover(visit, mine, design)
        show_writers(visit, design)
        show_cards(visit, design, partial(_show_buttons, visit, mine))
        with st.expander(visit.say("own_team.code"), icon=":material/code:"):
            st.code(as_python(design, place.customer_id, visit.lang))
    with right.container(gap="xsmall"):
        show_talk(place, design)


def _quietly(change: Callable[[], object]) -> Callable[[], None]:
    """`attempt` shows what an action returns, and a change shows itself."""

    def act() -> None:
        change()

    return act


def _doing(visit: Visit, change: Callable[[], object]) -> Callable[[], None]:
    return partial(attempt, visit, _quietly(change))


def _show_actions(place: Workplace, mine: OwnTeam, design: Design) -> None:
    visit, full = place.visit, len(design.roles) - len(AS_BUILT) >= MAX_ADDED
    example = coupon_form(place.customer_id, list(mine.customers), visit.lang)
    has_example = bool(design.role(EXAMPLE))

    def add_example() -> None:
        if not mine.design.role(EXAMPLE):  # not a second click
            mine.add(example)
        st.session_state[SAVED] = uuid.uuid4()

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.button(
            visit.say("own_team.add_example"),
            key="team-example",
            type="primary" if design == Design() else "secondary",
            disabled=full or has_example,
            on_click=_doing(visit, add_example),
        )
        st.button(
            visit.say("own_team.add", added=len(design.roles) - len(AS_BUILT), limit=MAX_ADDED),
            key="team-add",
            icon=":material/add:",
            disabled=full,
            on_click=open_form,
            args=(visit, None),
        )
        st.session_state["team-pattern"] = design.pattern  # another tab may have changed it
        select(
            visit.say("own_team.pattern"),
            {key: pattern_name(key, visit.lang) for key in PATTERNS},
            "team-pattern",
            label_visibility="collapsed",
            width=230,
            on_change=_doing(visit, lambda: mine.choose(st.session_state["team-pattern"])),
        )
        if st.button(visit.say("own_team.score"), key="team-score", disabled=design == Design()):
            plan_own_team(design)
            st.switch_page(PAGES["lab"][0])
        download_button(visit, design, place.customer_id)


def _show_mover(visit: Visit, mine: OwnTeam, design: Design) -> None:
    names = {role.key: agent_name(role.key, visit.lang, role.name) for role in design.roles}

    def move() -> str:
        mine.move(st.session_state["team-tool"], st.session_state["team-to"])
        return visit.say("own_team.moved")

    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        select(visit.say("own_team.move_tool"), tool_names(visit, design), "team-tool", "request_refund")
        select(visit.say("own_team.move_to"), names, "team-to", "policy", width=120)
        st.button(visit.say("own_team.move"), key="team-move", on_click=attempt, args=(visit, move))


def _show_buttons(visit: Visit, mine: OwnTeam, role: Role) -> None:
    st.button(visit.say("own_team.edit"), key=f"team-edit-{role.key}", on_click=open_form, args=(visit, role))
    if role == AS_BUILT.get(role.key):
        return
    verb = "own_team.restore" if role.built_in else "own_team.remove"
    if st.button(visit.say(verb), key=f"team-remove-{role.key}"):
        question = visit.say(f"{verb}_question", name=agent_name(role.key, visit.lang, role.name))
        ask_first(visit.say(verb), question, {verb: _quietly(partial(mine.remove, role))})
