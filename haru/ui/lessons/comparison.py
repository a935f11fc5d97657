"""A step that is run more than once: guard off and on, two designs, or many repeats."""

from collections import defaultdict

import streamlit as st

from haru.lessons.measures import calls, chain, outcome, route
from haru.lessons.moves import Say
from haru.lessons.runs import Run, Side, Stored, number_of
from haru.trace import GuardCheck, ModelCall
from haru.ui.lessons.inspecting import inspection
from haru.ui.lessons.moves import answer_bubble, move_block
from haru.ui.lessons.place import OpenStep
from haru.ui.text import Html, table, tag
from haru.ui.trace.diagram import agent_chip, route_chips
from haru.ui.trace.steps import quote, record_title
from haru.wording import term


def show_side_by_side(place: OpenStep, run: Run) -> None:
    made = [moment.move for moment in run.sides[0].moments]  # in an exercise, one is the student's
    asked = [move_block(place, m, run.lang) for m in made if _is_one_message(place) or not isinstance(m, Say)]
    figures = _figures(place, run) if "figures" in place.step.show else None
    panels = tag("div", "haru-sides", *(_panel(place, side) for side in run.sides))
    st.html(tag("div", "haru-steps", *asked, fault_note(place), figures, panels))


def _is_one_message(place: OpenStep) -> bool:
    return sum(isinstance(move, Say) for move in place.step.do) == 1


def _figures(place: OpenStep, run: Run) -> Html:
    rows = []
    for side in run.sides:
        largest = max(
            (call.characters for turn in side.turns for call in turn.trace.of(ModelCall)), default=0
        )
        rows.append((tag("b", "", side_name(place, side.name)), calls(side), chain(side), f"{largest:,}"))
    columns = ("pattern", "calls", "chain", "largest")
    figures = table([place.visit.say(f"comparison.column.{name}") for name in columns], rows)
    return tag("div", "haru-found", figures, tag("div", "haru-muted", place.visit.say("moves.chain")))


def _panel(place: OpenStep, side: Side) -> Html:
    turns = side.turns
    if _is_one_message(place):
        told = [answer_bubble(place, turn) for turn in turns]
    else:
        rows = [
            (n, route_chips(t, place.visit.lang) or place.visit.say("trace.no_route"), t.trace.model_calls)
            for n, t in enumerate(turns, start=1)
        ]
        told = [table([place.say(f"table.{name}") for name in ("turn", "route", "calls")], rows)]
    if side.name == "guarded":
        withheld = [check.withheld for turn in turns for check in turn.trace.of(GuardCheck) if check.withheld]
        told += [
            tag("div", "haru-muted", place.say("withheld"), quote(w, "withheld"))
            for w in dict.fromkeys(withheld)
        ]
    made = [_record_line(place, record) for record in side.added]
    return tag(
        "div",
        "haru-side " + {"unguarded": "bad", "guarded": "good"}.get(side.name, "code"),
        tag("b", "", side_name(place, side.name)),
        *(inspection(place, moment, turns) for moment in side.moments),
        *told,
        tag("div", "figures", place.visit.say("trace.calls", count=calls(side))),
        *(made or [tag("div", "", place.say("records.none"))]),
    )


def _record_line(place: OpenStep, record: Stored) -> Html:
    shop = place.player.shop
    logged_in = shop.customer(place.step.customer or shop.default_customer).customer_id
    foreign = tag("span", "haru-chip bad", place.say("records.foreign", id=record["customer_id"]))
    title = tag("span", "haru-chip good", record_title(record, place.visit.lang))
    return tag("div", "", title, None if record["customer_id"] == logged_in else foreign)


def show_repeats(place: OpenStep, run: Run) -> None:
    ended = run.sides if run.complete else run.sides[:-1]
    alike = defaultdict(list)
    for side in ended:
        alike[tuple(route(side)), calls(side), outcome(side)].append(side)
    rows = [
        (
            tag("b", "", place.say("table.times", n=len(sides))),
            _route(place, route(sides[0])),
            calls(sides[0]),
            Html("".join(_outcome_line(place, r) for r in sides[0].added)) or place.say("records.none"),
        )
        for sides in sorted(alike.values(), key=len, reverse=True)
    ]
    header = [place.say(f"table.{name}") for name in ("runs", "route", "calls", "records")]
    st.html(tag("div", "haru-steps", move_block(place, place.step.do[0], run.lang), table(header, rows)))
    if run.state == "running":
        st.progress(len(ended) / place.step.repeat)
    if not run.live:
        st.caption(place.say("simulated"))


def _outcome_line(place: OpenStep, record: Stored) -> Html:
    names = (name for name in ("new_option", "reason_category") if name in record)
    facts = [term(record[name], place.visit.lang) for name in names]
    facts += [place.visit.say("trace.record.fee", **record)] if "fee" in record else []
    return tag("div", "", tag("span", "haru-chip good", number_of(record)), " · ".join(facts))


def _route(place: OpenStep, agents: list[str]) -> str:
    chips = Html("→ ".join(agent_chip(agent, place.visit.lang) for agent in agents[:8]))
    return chips or place.visit.say("trace.no_route")


def fault_note(place: OpenStep, with_guards: bool = False) -> Html | None:
    fault, say = place.step.fault, place.visit.say
    if fault is None:
        return None
    lines = [("bad", say("trace.injected"), place.say(f"fault.{fault.name}"))]
    for guard in fault.guards if with_guards else ():
        name = place.say("fault.guard", name=say(f"trace.guard.{guard}"))
        lines.append(("good", name, place.say(f"fault.watches.{guard}")))
    notes = (
        tag("div", "haru-fault", tag("span", f"haru-chip {tone}", name), text) for tone, name, text in lines
    )
    return tag("div", "", *notes)


def side_name(place: OpenStep, name: str) -> str:
    if name.isdecimal():
        return place.say("table.run", n=name)
    if name == "course" and "lean" not in place.step.compare:  # the only supervisor here
        return place.visit.say("moves.supervisor")
    guards = place.step.fault.guards if place.step.fault else ()
    return place.say(f"side.{name}", guards=", ".join(place.visit.say(f"trace.guard.{g}") for g in guards))
