"""The stage beside the card: what is about to be run, and then what happened."""

from collections import Counter

import streamlit as st

from haru.lab.lessons.measures import calls, label, outcome, route
from haru.lab.lessons.moves import Say
from haru.lab.lessons.runs import Run, Side, Stored, number_of
from haru.trace import GuardCheck
from haru.ui.lessons.moves import answer_bubble, bubble, customer_bubble, moment_block, move_block
from haru.ui.lessons.place import Place
from haru.ui.lessons.reference import reference
from haru.ui.text import Html, plain, table, tag
from haru.ui.trace import agent_chip, show_trace
from haru.ui.trace.steps import quote, record_summary, record_title
from haru.wording import term


def show_plan(place: Place) -> None:
    step, lang = place.step, place.visit.lang
    if step.customer_says:
        st.html(customer_bubble(place, step.customer_says(lang)))
    if step.exercise:
        st.caption(place.say("exercise.empty"))
    else:
        st.html(_titled(place.say("plan"), *(move_block(place, move) for move in step.do), _fault(place)))
    if earlier := place.lesson.leading_to(step):
        before = place.player.run_of(earlier[-1])
        if before and before.complete and before.lang == lang:
            st.html(_records(place, before.side().after, before.side().after))
        else:
            st.caption(place.say("began.will_replay"))
    for name in step.show:
        st.html(_titled(place.say(f"show.{name}"), reference(place, name)))


def show_result(place: Place, run: Run) -> None:
    step = place.step
    if run.began == "replayed":
        st.caption(place.say("began.replayed"))
    if step.repeat > 1:
        _show_repeats(place, run)
    elif len(step.sides) > 1:
        _show_side_by_side(place, run)
    else:
        _show_one(place, run, run.side())
    for name in step.show:
        with st.expander(place.say(f"show.{name}")):
            st.html(reference(place, name))
    _show_a_trace(place, run)


def _show_one(place: Place, run: Run, side: Side) -> None:
    if side.earlier:
        with st.expander(place.say("earlier", n=len(side.earlier))):
            said = [(bubble("asked", [], turn.said), answer_bubble(place, turn)) for turn in side.earlier]
            st.html(tag("div", "haru-steps", *(part for pair in said for part in pair)))
    opening = customer_bubble(place, place.step.customer_says(run.lang)) if place.step.customer_says else None
    st.html(tag("div", "haru-steps", opening, *(moment_block(place, m, run.lang) for m in side.moments)))
    st.html(_records(place, side.before, side.after))


def _show_side_by_side(place: Place, run: Run) -> None:
    step, lang = place.step, place.visit.lang
    one_move = len(step.do) == 1
    st.html(
        tag("div", "haru-steps", move_block(place, step.do[0], run.lang) if one_move else None, _fault(place))
    )
    panels = []
    for side in run.sides:
        turns = [moment.turn for moment in side.moments if moment.turn]
        if one_move:
            told = [answer_bubble(place, turn) for turn in turns]
        else:
            rows = [
                (n, label("route", t.trace.route, lang), t.trace.model_calls) for n, t in enumerate(turns, 1)
            ]
            told = [table([place.say(f"table.{name}") for name in ("turn", "route", "calls")], rows)]
        checks = [check for turn in turns for check in turn.trace.of(GuardCheck) if check.withheld]
        withheld = [
            tag("div", "haru-muted", place.say("withheld"), quote(c.withheld, "withheld")) for c in checks
        ]
        made = [
            tag(
                "div",
                "",
                tag("span", "haru-chip good", record_title(record, lang)),
                " ",
                record.get("order_id"),
            )
            for record in side.added
        ]
        tone = {"unguarded": "bad", "guarded": "good"}.get(side.name, "code")
        panels.append(
            tag(
                "div",
                f"haru-side {tone}",
                tag("b", "", _side_name(place, side.name)),
                *told,
                *(withheld if step.fault else []),
                tag("div", "figures", place.visit.say("trace.calls", count=calls(side))),
                *(made or [tag("div", "", place.say("records.none"))]),
            )
        )
    st.html(tag("div", "haru-steps haru-sides", *panels))


def _show_repeats(place: Place, run: Run) -> None:
    lang = place.visit.lang
    ended = run.sides if run.complete else run.sides[:-1]
    kinds = {(tuple(route(side)), calls(side), outcome(side)): side for side in ended}
    counts = Counter((tuple(route(side)), calls(side), outcome(side)) for side in ended)
    rows = [
        (
            tag("b", "", place.say("table.times", n=count)),
            Html("→ ".join(agent_chip(agent, lang) for agent in kind[0][:8])),
            kind[1],
            tag("div", "", *(_outcome_line(place, record) for record in kinds[kind].added)),
        )
        for kind, count in counts.most_common()
    ]
    header = [place.say(f"table.{name}") for name in ("runs", "route", "calls", "records")]
    st.html(tag("div", "haru-steps", move_block(place, place.step.do[0], run.lang), table(header, rows)))
    if run.state == "running":
        st.progress(len(ended) / place.step.repeat)
    if not run.live:
        st.caption(place.say("simulated"))


def _outcome_line(place: Place, record: Stored) -> Html:
    facts = [
        term(str(record[name]), place.visit.lang)
        for name in ("new_option", "reason_category")
        if name in record
    ]
    facts += [place.visit.say("trace.record.fee", **record)] if "fee" in record else []
    return tag("div", "", tag("span", "haru-chip good", number_of(record)), " · ".join(facts))


def _show_a_trace(place: Place, run: Run) -> None:
    """The newest turn's while the step runs; afterwards, whichever the student picks."""
    turns = {}
    for side in run.sides:
        spoken = [moment.turn for moment in side.moments if isinstance(moment.move, Say) and moment.turn]
        for number, turn in enumerate(spoken):
            names = [_side_name(place, side.name)] * (len(run.sides) > 1)
            names += [place.say("table.nth", n=number + 1)] * (len(spoken) > 1)
            turns[" · ".join(names)] = (turn, [*side.earlier, *spoken[:number]])
    if not turns:
        return
    st.html(_titled(place.say("trace")))
    picked = list(turns)[-1]
    if len(turns) > 1 and run.state != "running":
        key = place.key(f"turn-{len(turns)}")
        title = place.say("which_turn")
        if len(turns) > 3:
            picked = st.selectbox(title, turns, len(turns) - 1, key=key, label_visibility="collapsed")
        else:
            picked = st.radio(
                title, turns, len(turns) - 1, plain, key=key, horizontal=True, label_visibility="collapsed"
            )
    show_trace(place.visit, turns[picked][0], place.key("trace"), turns[picked][1])


def _records(place: Place, before: list[Stored], after: list[Stored]) -> Html:
    lang, was = place.visit.lang, {number_of(record): record for record in before}
    lines = []
    for record in after:
        old = was.get(number_of(record))
        if old is None:
            change = tag("span", "haru-chip good", place.say("records.new"))
        elif old != record:
            change = tag("span", "haru-chip person", place.say("records.was", status=old["status"]))
        else:
            change = None
        detail = tag("div", "haru-muted", record_summary(record, lang))
        lines.append(tag("div", "haru-record", tag("b", "", record_title(record, lang)), " ", change, detail))
    title = place.say(
        "records.same" if before == after else "records.change", before=len(before), after=len(after)
    )
    return _titled(title, *lines)


def _fault(place: Place) -> Html | None:
    if not (fault := place.step.fault):
        return None
    chip = tag("span", "haru-chip bad", place.visit.say("trace.injected"))
    return tag("div", "haru-fault", chip, place.say(f"fault.{fault.name}"))


def _side_name(place: Place, name: str) -> str:
    if name.isdecimal():
        return place.say("table.run", n=name)
    guards = place.step.fault.guards if place.step.fault else ()
    return place.say(f"side.{name}", guards=", ".join(place.visit.say(f"trace.guard.{g}") for g in guards))


def _titled(title: str, *content: Html | None) -> Html:
    return tag("div", "haru-steps", tag("div", "haru-section", title), *content)
