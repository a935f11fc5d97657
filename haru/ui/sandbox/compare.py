"""The same request to two agents, side by side. Each starts from empty records of its own."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import streamlit as st

from haru.agents.turn import checked_message
from haru.sandbox.examples import COMPARISONS, has_books_orders
from haru.sandbox.trials import LEADS, Trial, Variant, clear, profile
from haru.trace import Member, ModelCall
from haru.ui.choice import select
from haru.ui.page import plain_errors
from haru.ui.refresh import reveal
from haru.ui.sandbox.editor import agent_edited_last, edit_variant, load_variant
from haru.ui.sandbox.place import Workplace
from haru.ui.sandbox.trials import redraw_if_ended, running, show_report, wait_a_moment
from haru.ui.text import Html, table, tag
from haru.ui.trace.diagram import agent_chip, title_of
from haru.ui.trace.view import show_trace
from haru.ui.visit import Visit
from haru.wording import term

SIDES = {"left": "supervisor", "right": "solo"}  # and who stands there at first


def show_compare(place: Workplace) -> None:
    visit = place.visit
    trials: list[Trial] = st.session_state.get("sandbox-pair", [])
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown(visit.say("sandbox.compare.about"))
        for name in COMPARISONS if has_books_orders(visit.haru.shop, place.customer_id) else ():
            label = visit.say(f"sandbox.compare.{name}")
            st.button(label, key=f"compare-{name}", on_click=_load, args=(visit, name))
    variants = []
    for column, side in zip(st.columns(2, gap="medium"), SIDES, strict=True):
        with column.container(horizontal=True, gap="xsmall"):
            variants.append(_choose(visit, side))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        request = st.text_input(
            visit.say("sandbox.request"),
            placeholder=visit.say("sandbox.example.exchange_fee"),
            key="compare-request",
            label_visibility="collapsed",
            persist_state="session",
        )
        wanted = st.button(visit.say("sandbox.compare.run"), type="primary", key="compare-run")
    with st.container(), plain_errors(visit.lang):
        if (st.session_state.pop("compare-queued", False) or wanted) and not running(*trials):
            request = request or visit.say("sandbox.example.exchange_fee")
            trials = st.session_state["sandbox-pair"] = _start(place, variants, request)
            wait_a_moment(*trials)
    if trials:
        _show_pair(visit, trials)
    else:
        st.caption(visit.say("sandbox.compare.as_built"))
        st.html(_figures(visit, [Variant(agent.key) for agent in _agents(visit)]))
    reveal("compare-figures", [(trial.turn.started_time, trial.turn.state) for trial in trials] or None)


def _agents(visit: Visit) -> list[Member]:
    return [*(Member(key=key) for key in reversed(LEADS)), *visit.haru.team.roster]


def _choose(visit: Visit, side: str) -> Variant:
    names = {agent.key: " · ".join(title_of(agent, visit.lang)) for agent in _agents(visit)}
    first = agent_edited_last(visit, side) or SIDES[side]
    agent = select(visit.say("sandbox.agent"), names, f"agent-{side}", first, label_visibility="collapsed")
    with st.popover(visit.say("sandbox.compare.edit"), icon=":material/tune:", key=f"edit-{side}"):
        return edit_variant(visit, side, agent)


def _load(visit: Visit, name: str) -> None:
    example, *variants = COMPARISONS[name]
    for side, variant in zip(SIDES, variants, strict=True):
        load_variant(visit, side, variant)
    st.session_state["compare-request"] = visit.say(f"sandbox.example.{example}")
    st.session_state["compare-queued"] = True


def _start(place: Workplace, variants: Sequence[Variant], request: str) -> list[Trial]:
    checked_message(request)
    for variant in variants:
        variant.applied_to(
            place.visit.setup(), place.visit.haru.team
        )  # a bad prompt on one side starts neither
    trials = []
    for side, variant in zip(SIDES, variants, strict=True):
        clear(workspace := place.visit.scratch(f"sandbox-{side}"))
        trials.append(replace(place, workspace=workspace).sandbox().ask(variant, request))
    return trials


def _show_pair(visit: Visit, trials: Sequence[Trial]) -> None:
    unfinished = running(*trials)
    with st.container(key="compare-figures"):
        st.html(_figures(visit, [trial.variant for trial in trials], () if unfinished else trials))
    for column, side, trial in zip(st.columns(2, gap="medium"), SIDES, trials, strict=True):
        with column:
            show_report(visit, trial, side)
    for column, side, trial in zip(st.columns(2, gap="medium"), SIDES, trials, strict=True):
        with column:
            as_run = partial(trial.variant.applied_to, team=visit.haru.team)
            show_trace(visit, trial.turn, f"sandbox-{side}", as_run=as_run)
    redraw_if_ended(unfinished)


def _figures(visit: Visit, variants: Sequence[Variant], trials: Sequence[Trial] = ()) -> Html:
    """A row for each agent: what it is given and, once it has run, what that cost and left behind."""
    names = [
        "agent",
        "prompt",
        "tools",
        "writes",
        *(("calls", "largest", "sent", "records") if trials else ()),
    ]
    rows: list[list[object]] = []
    for variant in variants:
        given = profile(variant, visit.haru.team, visit.lang)
        no_tool = (
            "through_action" if variant.agent in LEADS and LEADS[variant.agent].delegates else "cannot_write"
        )
        writes = visit.say(f"sandbox.figure.{'can_write' if given.writing_tools else no_tool}", **vars(given))
        rows.append(
            [
                agent_chip(variant.agent, visit.lang, visit.haru.team.roster),
                f"{given.prompt_characters:,}",
                given.tools,
                writes,
            ]
        )
    for row, trial in zip(rows, trials, strict=False):
        sizes = [call.characters for call in trial.turn.trace.of(ModelCall)]
        made = [
            f"{new.number} {term(new.record.get('type') or new.record['category'], visit.lang)}"
            for new in trial.turn.records
        ]
        row += [
            tag("b", "", len(sizes)),
            f"{max(sizes, default=0):,}",
            f"{sum(sizes):,}",
            ", ".join(made) or "–",
        ]
    return table([visit.say(f"sandbox.figure.{name}") for name in names], rows)
