"""What the model saw: a bar for each call of the turn, and one call opened to all that it was sent."""

import json
from collections.abc import Sequence

import streamlit as st

from haru.chat.sight import Sight, sights_of
from haru.chat.turns import Turn
from haru.trace import ModelCall
from haru.trace.sent import Definition, Message
from haru.ui.text import Html, pairs, tag
from haru.ui.trace.diagram import agent_chip, tone_of
from haru.ui.trace.links import link
from haru.ui.trace.steps import quote
from haru.ui.visit import Visit

_FOLDED = 400  # characters; a longer message scrolls in its own box


def show_sight(visit: Visit, turn: Turn, earlier: Sequence[Turn], key: str) -> set[str]:
    """Returns the agent whose call is open."""
    sights = sights_of(turn, earlier)
    if not sights:
        st.info(visit.say("sight.lacking" if turn.trace.of(ModelCall) else "sight.no_calls"))
        return set()
    wanted = st.session_state.get(f"{key}-call")
    opened = next((each for each in sights if (turn.started_time, each.call.id) == wanted), sights[0])
    call = _call(visit, turn, opened, sights.index(opened) + 1)
    st.html(tag("div", "haru-steps haru-sight", _bars(visit, turn, sights, opened, key), call))
    return {opened.call.actor}


def _bars(visit: Visit, turn: Turn, sights: list[Sight], opened: Sight, key: str) -> Html:
    """All to one scale, so that a growing history shows."""
    longest, rows = max(sum(each.shares.values()) for each in sights) or 1, []
    for number, sight in enumerate(sights, start=1):
        shares = sight.shares
        parts = (
            tag("i", name, style=f"width: {size / longest:.2%}") for name, size in shares.items() if size
        )
        cells = (
            tag("b", "", number),
            agent_chip(sight.call.actor, visit.lang, turn.team),
            tag("span", "bar", *parts),
            tag("span", "size", f"{sum(shares.values()):,}"),
        )
        rows.append(link(key, "saw", sight.call, *cells, classes="haru-call" + " open" * (sight is opened)))
    legend = (
        tag("span", "", tag("i", name), visit.say(f"sight.share.{name}"), f" {size:,}")
        for name, size in opened.shares.items()
    )
    hint = tag("div", "haru-muted", visit.say("sight.pick"))
    return tag("div", "", hint, tag("div", "haru-calls", *rows), tag("div", "haru-legend", *legend))


def _call(visit: Visit, turn: Turn, sight: Sight, number: int) -> Html:
    call, seen, name = sight.call, sight.seen, turn.name_of(sight.call.actor, visit.lang)

    def folded(title: str, is_new: bool, *content: Html, is_open: bool = False) -> Html:
        summary = tag("summary", "", title, " ", _new(visit) if is_new else None)
        return tag("details", "", summary, *content, **{"open": ""} if is_open else {})

    shown = [_message(visit, *each) for each in zip(seen.messages, sight.is_new, strict=True)]
    old = sight.is_new.index(True) if any(sight.is_new) else len(shown)
    memory = "first" if sight.before is None else "empty" if sight.starts_empty else "again"
    reply = "yours" if call.by_student else "reply"
    return tag(
        "div",
        f"haru-group {tone_of(call.actor)}",
        tag("b", "", visit.say("sight.call", number=number, agent=name)),
        tag("div", "haru-muted", visit.say(f"sight.memory.{memory}")),
        folded(
            visit.say("sight.prompt", size=len(seen.prompt)),
            sight.new_prompt,
            tag("div", "haru-muted", visit.say("sight.offline")) if turn.model_kind == "offline" else Html(),
            quote(seen.prompt, "prompt long"),
            is_open=True,
        ),
        folded(
            visit.say("sight.tools", count=len(seen.tools)),
            sight.new_tools and bool(seen.tools),
            *(_definition(visit, tool) for tool in seen.tools),
        ),
        folded(visit.say("sight.old", count=old), False, *shown[:old]) if old else None,
        *shown[old:],
        tag("div", "came-back", tag("b", "", visit.say(f"sight.{reply}"))),
        said(visit, seen.reply) if seen.reply else quote(call.error or "–"),
    )


def _new(visit: Visit) -> Html:
    return tag("span", "haru-chip unsure", visit.say("sight.new"))


def _message(visit: Visit, message: Message, is_new: bool) -> Html:
    role = message.role if message.role in ("human", "ai", "tool") else "system"
    return tag(
        "div",
        "message" + " new" * is_new,
        tag("b", "", visit.say(f"sight.role.{role}", tool=message.tool)),
        " ",
        _new(visit) if is_new else None,
        said(visit, message),
    )


def said(visit: Visit, message: Message) -> Html:
    """A message's words, and the tool calls in it."""
    calls = [
        quote(
            tag(
                "div",
                "",
                tag("code", "", call.name),
                pairs((name, _as_text(value)) for name, value in call.args.items())
                if isinstance(call.args, dict)
                else call.args,
            )
        )
        for call in message.calls
    ]
    words = quote(message.text, "long" * (len(message.text) > _FOLDED)) if message.text else None
    return tag("div", "", words, *calls) if words or calls else quote(visit.say("sight.nothing"))


def _definition(visit: Visit, tool: Definition) -> Html:
    schema = tag("pre", "", json.dumps(tool.parameters, ensure_ascii=False, indent=1))
    more = tag("details", "", tag("summary", "", visit.say("sight.arguments")), schema)
    return quote(tag("div", "", tag("code", "", tool.name), " ", tool.description, more))


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
