"""Follow a fact: pick one in the answer and see its way there."""

from collections.abc import Sequence

import streamlit as st

from haru.chat.facts import Stop, facts_in, follow
from haru.chat.turns import Turn
from haru.ui.text import Html, plain, tag
from haru.ui.trace.diagram import agent_chip
from haru.ui.trace.steps import quote
from haru.ui.visit import Visit

_CONTEXT = 110  # characters shown on each side of the fact


def show_fact_path(visit: Visit, turn: Turn, earlier: Sequence[Turn], key: str) -> None:
    facts = {fact.text: fact for fact in facts_in(turn.answer)}
    if not facts:
        st.caption(visit.say("trace.fact.none"))
        return
    picked = st.pills(
        visit.say("trace.fact.pick"),
        list(facts),
        default=next(iter(facts)),
        required=True,
        format_func=plain,
        key=f"{key}-fact-{turn.started_time}",
    )
    way = follow(facts[picked], turn, earlier)
    if not any(stop.place == "tool" for stop in way):
        st.warning(visit.say("trace.fact.unsupported"))
    parts = [part for stop in way for part in (tag("div", "haru-stem"), _stop(visit, stop))]
    st.html(tag("div", "haru-steps", *parts[1:]))


def _stop(visit: Visit, stop: Stop) -> Html:
    start, end = stop.span
    before, after = stop.text[:start], stop.text[end:]
    excerpt = tag(
        "span",
        "",
        before if len(before) <= _CONTEXT else "…" + before[-_CONTEXT:].split(" ", 1)[-1],
        tag("mark", "", stop.text[start:end]),
        after if len(after) <= _CONTEXT else after[:_CONTEXT].rsplit(" ", 1)[0] + "…",
    )
    return tag(
        "div",
        f"haru-group {stop.actor}",
        agent_chip(stop.actor, visit.lang),
        tag("b", "", visit.say(f"trace.fact.{stop.place}", tool=stop.source)),
        tag("span", "haru-muted", " · ", visit.say("trace.fact.earlier", turns=stop.turns_ago))
        if stop.turns_ago
        else None,
        quote(excerpt),
    )
