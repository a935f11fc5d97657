"""The whole view of one turn: live while it runs, and open to inspection afterwards."""

from collections.abc import Sequence
from typing import get_args

import streamlit as st

from haru.chat.replay import moment, stops
from haru.chat.turns import Turn
from haru.models.cost import cost
from haru.trace import Guard, GuardCheck
from haru.ui.text import Html, table, tag
from haru.ui.trace.diagram import agent_chip, diagram
from haru.ui.trace.steps import record_title, steps
from haru.ui.trace.timeline import timeline
from haru.ui.visit import Visit
from haru.wording.catalogue import catalogue

_VIEWS = ("steps", "replay", "timeline", "guards", "fact")


def show_trace(visit: Visit, turn: Turn, key: str, earlier: Sequence[Turn] = ()) -> None:
    """`earlier` are the conversation's turns before this one, for following a fact back."""
    if turn.state == "running":
        _show_live(visit, turn)
        return
    top = st.container()
    view = st.segmented_control(
        visit.say("trace.view.title"),
        _VIEWS,
        default="steps",
        required=True,
        format_func=lambda name: visit.say(f"trace.view.{name}"),
        key=f"{key}-view",
        label_visibility="collapsed",
    )
    if view == "replay":
        count = len(stops(turn))
        slider_key = f"{key}-step-{turn.started_time}"
        step = st.slider(visit.say("trace.step"), 0, max(count, 1), min(count, 1), key=slider_key)
        turn, lit = moment(turn, step)
        top.html(tag("div", "", diagram(turn, visit.lang, lit), summary(visit, turn)))
        st.html(tag("div", "haru-latest", steps(turn, visit.lang)))
        return

    top.html(tag("div", "", diagram(turn, visit.lang), summary(visit, turn)))
    if view == "timeline":
        if turn.trace.copied:
            st.caption(visit.say("jobs.copied_timing"))
        st.plotly_chart(
            timeline(turn.trace, visit.lang), key=f"{key}-timeline", config={"displayModeBar": False}
        )
    elif view == "guards":
        st.html(_guards(visit, turn))
    elif view == "fact":
        from haru.ui.trace.fact_path import show_fact_path  # it loads LangChain, which Home does without

        show_fact_path(visit, turn, earlier, key)
    else:
        st.html(steps(turn, visit.lang))


def _show_live(visit: Visit, turn: Turn) -> None:
    @st.fragment(run_every=1 if visit.is_student else 0.3)  # a class shares one server
    def live() -> None:
        if turn.state != "running":
            st.rerun()
        so_far = tag("div", "haru-latest live", steps(turn, visit.lang))
        st.html(tag("div", "", diagram(turn, visit.lang), summary(visit, turn), so_far))

    live()


def summary(visit: Visit, turn: Turn) -> Html:
    """The route, and what the turn cost."""
    trace = turn.trace
    route = [agent_chip(key, visit.lang, turn.team) for key in trace.route[:8]] or [
        Html(visit.say("trace.no_route"))
    ]
    figures = [
        visit.say("trace.calls", count=trace.model_calls),
        visit.say("jobs.copied") if trace.copied else visit.say("trace.seconds", seconds=trace.seconds),
    ]
    if tokens := trace.tokens:
        figures.append(visit.say("trace.tokens", sent=tokens[0], received=tokens[1]))
    elif turn.model_kind == "offline":
        figures.append(visit.say("trace.no_tokens"))
    if (dollars := cost(visit.haru.settings, tokens)) is not None:
        figures.append(f"${dollars:.4f}")
    made: list[str] = [
        tag("span", "haru-chip good", record_title(e.record, visit.lang)) for e in turn.records
    ]
    mode = catalogue("trace", visit.lang).get(f"mode.{turn.mode}", turn.mode)
    return tag(
        "div",
        "haru-summary",
        tag("div", "", visit.say("trace.route"), " ", Html("→ ".join(route)), "…" * (len(trace.route) > 8)),
        tag("div", "", visit.say("trace.records"), " ", *made or [visit.say("trace.no_records")]),
        tag("div", "", " · ".join(figures)),
        tag("div", "haru-muted", turn.model_label(visit.lang), " · ", mode),
    )


def _guards(visit: Visit, turn: Turn) -> Html:
    """Each guard and what it did. One that had nothing to do is not said to have passed."""
    rows = []
    for guard in get_args(Guard):
        outcomes = {check.outcome for check in turn.trace.of(GuardCheck) if check.guard == guard}
        outcome = next((o for o in ("intervened", "off", "passed") if o in outcomes), "idle")
        tone = {"intervened": "bad", "off": "unsure", "passed": "good", "idle": "code"}[outcome]
        chip = tag("span", f"haru-chip {tone}", visit.say(f"trace.outcome.{outcome}"))
        rows.append(
            (tag("b", "", visit.say(f"trace.guard.{guard}")), chip, visit.say(f"trace.guard_job.{guard}"))
        )
    return table([visit.say(f"trace.guards.{name}") for name in ("name", "outcome", "job")], rows)
