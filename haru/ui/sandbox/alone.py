"""One agent, one request: what it reports, and how it got there."""

from functools import partial

import streamlit as st

from haru.sandbox.examples import DEMONSTRATION, OUTSIDE_ITS_JOB, has_books_orders, requests_for
from haru.sandbox.trials import LEADS, Trial, Variant
from haru.ui.page import plain_errors
from haru.ui.refresh import reveal
from haru.ui.sandbox.editor import agent_edited_last, edit_variant
from haru.ui.sandbox.place import Workplace, show_records
from haru.ui.sandbox.trials import redraw_if_ended, running, show_report, wait_a_moment
from haru.ui.text import plain
from haru.ui.trace.view import show_trace
from haru.ui.visit import Visit
from haru.wording import agent_name
from haru.wording.catalogue import catalogue


def show_alone(place: Workplace) -> None:
    visit = place.visit
    with st.container():
        if has_books_orders(visit.haru.shop, place.customer_id):
            _show_demonstration(visit)
    left, right = st.columns([5, 6], gap="medium")
    with left.container(gap="xsmall"):
        team = visit.haru.team
        names = {member.key: agent_name(member.key, visit.lang, member.name) for member in team}
        names |= {key: agent_name(key, visit.lang) for key in LEADS if not LEADS[key].delegates}
        names["supervisor"] = agent_name("supervisor", visit.lang)
        if st.session_state.get("agent-alone") not in names:
            edited = agent_edited_last(visit, "alone")
            st.session_state["agent-alone"] = edited if edited in names else team.keys[0]
        st.segmented_control(
            visit.say("sandbox.agent"),
            list(names),
            required=True,
            format_func=lambda key: plain(names[key]),
            key="agent-alone",
            label_visibility="collapsed",
            width="stretch",
            persist_state="session",
        )
        agent: str = st.session_state["agent-alone"]
        st.markdown(catalogue("sandbox", visit.lang).get(f"job.{agent}") or plain(team[agent].description))
        variant = edit_variant(visit, "alone", agent)
        typed = st.chat_input(visit.say("sandbox.request"), key="sandbox-request")
        _show_examples(place, agent)
    with right:
        with st.container(), plain_errors(visit.lang):
            _start(place, variant, typed)
        trial = st.session_state.get("sandbox-trial")
        unfinished = running(trial) if trial else []
        if trial:
            _show_trial(visit, trial)
        else:
            st.info(visit.say("sandbox.empty"), icon=":material/arrow_back:")
    with left:
        show_records(place)
    reveal("report-alone", (trial.turn.started_time, trial.turn.state) if trial else None)
    redraw_if_ended(unfinished)


def _queue(agent: str, request: str | Trial) -> None:
    """For a callback: switch to an agent, and have it asked a text or given an earlier trial's report."""
    st.session_state["agent-alone"] = agent
    st.session_state["sandbox-queued"] = request


def _start(place: Workplace, variant: Variant, typed: str | None) -> None:
    queued = st.session_state.pop("sandbox-queued", None)
    if isinstance(queued, Trial):
        trial = place.sandbox().pass_on(queued, variant)
    elif queued:
        trial = place.sandbox().ask(variant, queued)
    elif typed:
        try:
            trial = place.sandbox().ask(variant, typed, after=st.session_state.get("sandbox-trial"))
        except Exception:
            st.code(typed, language=None, wrap_lines=True)  # the box has been emptied
            raise
    else:
        return
    st.session_state["sandbox-trial"] = trial
    wait_a_moment(trial)


def _show_demonstration(visit: Visit) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown(visit.say("sandbox.demonstration"), width="content")
        for number, (name, agent) in enumerate(DEMONSTRATION.items(), start=1):
            st.button(
                f"**{number}** {visit.say(f'sandbox.step.{name}')}",
                key=f"step-{number}",
                on_click=_queue,
                args=(agent, visit.say(f"sandbox.example.{name}")),
            )


def _show_examples(place: Workplace, agent: str) -> None:
    visit = place.visit
    with st.container(key="sandbox-examples", gap="xsmall"):
        for name in requests_for(agent, visit.haru.shop, place.customer_id):
            text = visit.say(f"sandbox.example.{name}")
            mark = (
                f":red-badge[{visit.say('sandbox.outside')}] " if OUTSIDE_ITS_JOB.get(agent) == name else ""
            )
            st.button(
                mark + plain(text),
                key=f"ask-{name}",
                on_click=_queue,
                args=(agent, text),
                width="stretch",
                wrap=True,
            )


def _show_trial(visit: Visit, trial: Trial) -> None:
    turn = trial.turn
    finished = turn.state != "running"
    show_report(visit, trial, "alone")
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        if finished and trial.variant.agent not in LEADS and not turn.failure:
            st.markdown(visit.say("sandbox.pass_on"), width="content", help=visit.say("sandbox.pass_on_help"))
            for agent in visit.haru.team.keys:
                if agent != trial.variant.agent:
                    st.button(
                        plain(turn.name_of(agent, visit.lang)),
                        icon=":material/forward:",
                        key=f"pass-{agent}",
                        on_click=_queue,
                        args=(agent, trial),
                    )
    show_trace(visit, turn, "sandbox", as_run=partial(trial.variant.applied_to, team=visit.haru.team))
