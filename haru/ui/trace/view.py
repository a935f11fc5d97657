"""The whole view of one turn: live while it runs, and open to inspection afterwards."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import get_args

import streamlit as st

from haru.chat.replay import can_change, moment, stops
from haru.chat.turns import Turn
from haru.models.cost import cost
from haru.trace import AnyEvent, Guard, GuardCheck, ModelCall
from haru.ui.text import Html, table, tag
from haru.ui.trace.diagram import diagram, route_chips
from haru.ui.trace.links import follow_links, link
from haru.ui.trace.sight import show_sight
from haru.ui.trace.steps import record_title, steps
from haru.ui.trace.timeline import timeline
from haru.ui.visit import Visit
from haru.wiring import Setup
from haru.wording.catalogue import catalogue

_VIEWS = ("steps", "saw", "replay", "timeline", "guards", "fact")
_STYLE = Path(__file__).with_name("style.css")


def show_trace(
    visit: Visit,
    turn: Turn,
    key: str,
    earlier: Sequence[Turn] = (),
    as_run: Callable[[Setup], Setup] | None = None,
) -> None:
    """`earlier` are the conversation's turns before this one.

    With `as_run` the turn can be forked. It changes the visitor's setup into the one that the turn had.
    """
    if turn.state == "running":
        _show_live(visit, turn)
        return
    st.html(_STYLE)
    go = partial(_go, visit, turn, key, as_run)
    with st.container(gap=None):
        top = st.empty()
        if as_run:
            st.button(
                f":primary[:material/chair: **{visit.say('forks.title')}**]",
                type="tertiary",
                key=f"{key}-seat",
                on_click=go,
                args=("seat", None),
            )
    st.session_state.setdefault(f"{key}-view", "steps")
    view = st.container(key=f"views-of-{key}").segmented_control(
        visit.say("trace.view.title"),
        _VIEWS,
        required=True,
        format_func=lambda name: visit.say("sight.view" if name == "saw" else f"trace.view.{name}"),
        key=f"{key}-view",
        label_visibility="collapsed",
    )
    follow_links(key, go)
    if view == "replay":
        count = len(stops(turn))
        slider_key = f"{key}-step-{turn.started_time}"
        step = st.slider(visit.say("trace.step"), 0, max(count, 1), min(count, 1), key=slider_key)
        turn, lit = moment(turn, step)
        top.html(tag("div", "", diagram(turn, visit.lang, lit), summary(visit, turn)))
        st.html(tag("div", "haru-latest", steps(turn, visit.lang)))
        return

    looked_at = show_sight(visit, turn, earlier, key) if view == "saw" else None
    top.html(tag("div", "", diagram(turn, visit.lang, looked_at), summary(visit, turn)))
    if view == "timeline":
        if turn.trace.copied:
            st.caption(visit.say("jobs.copied_timing"))
        st.plotly_chart(
            timeline(turn.trace, visit.lang), key=f"{key}-timeline", config={"displayModeBar": False}
        )
    elif view == "guards" and turn.mode == "own" and not turn.trace.of(GuardCheck):
        st.info(visit.say("workbench.page.no_guards"))
    elif view == "guards":
        st.html(_guards(visit, turn))
    elif view == "fact":
        from haru.ui.trace.fact_path import show_fact_path  # it loads LangChain, which Home does without

        show_fact_path(visit, turn, earlier, key)
    elif view == "steps":
        st.html(steps(turn, visit.lang, partial(_links, visit, key, as_run is not None)))


def _links(visit: Visit, key: str, forks: bool, event: AnyEvent) -> Html:
    is_call = isinstance(event, ModelCall)
    saw = link(key, "saw", event, visit.say("sight.link")) if is_call else None
    words = visit.say("forks.link.seat" if is_call else "forks.link.edit")
    return tag(
        "span",
        "haru-step-links",
        saw,
        link(key, "seat", event, words) if forks and can_change(event) else None,
    )


def _go(
    visit: Visit, turn: Turn, key: str, as_run: Callable[[Setup], Setup] | None, to: str, step: int | None
) -> None:
    if to == "saw":
        st.session_state.update({f"{key}-view": "saw", f"{key}-call": (turn.started_time, step)})
    elif as_run:
        from haru.ui.trace.seat import open_seat  # it loads LangChain, which Home does without

        open_seat(visit, turn, as_run, step)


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
    route = route_chips(turn, visit.lang) or visit.say("trace.no_route")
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
        tag("div", "", visit.say("trace.route"), " ", route),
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
