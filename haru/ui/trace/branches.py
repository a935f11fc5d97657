"""The original turn and its fork, side by side."""

import streamlit as st

from haru.chat.forks import Fork
from haru.chat.turns import Turn
from haru.trace import ModelCall
from haru.ui.text import Html, tag
from haru.ui.trace.sight import said
from haru.ui.trace.steps import guard_step, quote, record_summary, record_title, steps
from haru.ui.visit import Visit


def show_branches(visit: Visit, fork: Fork) -> None:
    if fork.turn.state == "running":

        @st.fragment(run_every=1)
        def live() -> None:
            if fork.turn.state != "running":
                st.rerun()
            st.html(tag("div", "haru-steps", _change(visit, fork), _both(visit, fork)))

        live()
        return
    st.html(tag("div", "haru-steps", _change(visit, fork), _both(visit, fork), _verdict(visit, fork)))


def show_both_traces(visit: Visit, fork: Fork) -> None:
    sides = (
        tag("div", "", tag("b", "", visit.say(f"forks.side.{name}")), steps(turn, visit.lang))
        for name, turn in (("original", fork.original), ("fork", fork.turn))
    )
    with st.expander(visit.say("forks.side.steps")):
        st.html(tag("div", "haru-branches", *sides))


def _change(visit: Visit, fork: Fork) -> Html:
    change = fork.change
    actor = next(event.actor for event in fork.original.trace.events if event.id == change.step)
    what = "reply" if change.reply else "told" if change.told else "prompt" if change.prompt else "model"
    names = {"agent": fork.original.name_of(actor, visit.lang), "model": fork.turn.model_label(visit.lang)}
    return tag(
        "div",
        "haru-group person",
        tag("b", "", visit.say(f"forks.changed.{what}", **names)),
        said(visit, change.reply) if change.reply else quote(change.told, "long") if change.told else None,
    )


def _both(visit: Visit, fork: Fork) -> Html:
    original = _side(visit, fork.original, "original", "kept")
    return tag("div", "haru-branches", original, _side(visit, fork.turn, "fork", "scratch"))


def _side(visit: Visit, turn: Turn, name: str, where: str) -> Html:
    records = [
        tag(
            "div",
            "",
            tag("span", "haru-chip good", record_title(made.record, visit.lang)),
            record_summary(made.record, visit.lang),
        )
        for made in turn.records
    ]
    replayed = sum(call.replayed for call in turn.trace.of(ModelCall))
    figures = [
        visit.say("trace.calls", count=turn.trace.model_calls),
        *([visit.say("forks.side.replayed", count=replayed)] if replayed else []),
        turn.model_label(visit.lang),
    ]
    return tag(
        "div",
        f"haru-branch {name}",
        tag("b", "", visit.say(f"forks.side.{name}")),
        quote(turn.answer or visit.say("trace.thinking"), "answer"),
        *records,
        tag("div", "haru-muted", visit.say(f"forks.side.{where if records else 'no_records'}")),
        tag("div", "haru-muted", " · ".join(figures)),
    )


def _verdict(visit: Visit, fork: Fork) -> Html:
    checks = fork.interventions if fork.reached else []
    verdict = "stepped_in" if checks else "none" if fork.reached else "not_reached"
    return tag(
        "div",
        f"haru-group {'good' if checks else 'unsure'}",
        tag("b", "", visit.say(f"forks.verdict.{verdict}")),
        *(guard_step(fork.turn, check, visit.lang) for check in checks),
    )
