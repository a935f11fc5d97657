"""The stage beside the card: what is about to be run, and then what happened."""

import streamlit as st

from haru.chat.turns import Turn
from haru.lessons.runs import Run, Side, Stored, number_of
from haru.ui.lessons.comparison import fault_note, show_repeats, show_side_by_side, side_name
from haru.ui.lessons.moves import answer_bubble, bubble, customer_bubble, moment_block, move_block
from haru.ui.lessons.place import OpenStep
from haru.ui.lessons.reference import TABLES
from haru.ui.text import Html, plain, tag
from haru.ui.trace.fact_path import show_fact_path
from haru.ui.trace.steps import record_summary, record_title
from haru.ui.trace.view import show_trace


def show_plan(place: OpenStep) -> None:
    step, lang = place.step, place.visit.lang
    if step.continues:
        _show_story_so_far(place)
    if step.customer_says:
        st.html(customer_bubble(place, step.customer_says(lang)))
    if step.exercise and len(step.do) < 2:
        st.caption(place.say("exercise.empty"))
    else:
        moves = (move_block(place, move) for move in step.do)
        st.html(_titled(place.say("plan"), *moves, fault_note(place, with_guards=True)))
    for name in filter(TABLES.__contains__, step.show):
        st.html(_titled(place.say(f"show.{name}"), TABLES[name](place)))


def _show_story_so_far(place: OpenStep) -> None:
    previous, lang = place.lesson.leading_to(place.step)[-1], place.visit.lang
    run = place.player.run_of(previous)
    if run and run.complete and run.lang == lang:
        side = run.side()
        said = [moment_block(place, side, moment, lang) for moment in side.moments if moment.turn]
        parts = [_titled(place.say("so_far"), said[-1])] if said else []
        parts += [_records(place, side.after, side.after)] if side.after else []
        st.html(tag("div", "haru-past", *parts))
    else:
        st.html(tag("div", "haru-past", _titled(place.say("so_far"), move_block(place, previous.do[-1]))))
        st.caption(place.say("began.will_replay"))


def show_result(place: OpenStep, run: Run) -> None:
    step = place.step
    if run.began == "replayed":
        st.caption(place.say("began.replayed"))
    if step.repeat > 1:
        show_repeats(place, run)
    elif len(step.sides) > 1:
        show_side_by_side(place, run)
    else:
        _show_one(place, run, run.side())
    for name in filter(TABLES.__contains__, step.show):
        with st.expander(place.say(f"show.{name}")):
            st.html(TABLES[name](place))
    if turns := _turns(place, run):
        _show_a_trace(place, turns, run.state == "running")


def _show_one(place: OpenStep, run: Run, side: Side) -> None:
    if side.earlier:
        with st.expander(place.say("earlier", n=len(side.earlier))):
            said = [(bubble("asked", [], turn.said), answer_bubble(place, turn)) for turn in side.earlier]
            st.html(tag("div", "haru-steps", *(part for pair in said for part in pair)))
    opening = customer_bubble(place, place.step.customer_says(run.lang)) if place.step.customer_says else None
    with st.container(key="lesson-moves", gap=None):
        for block in filter(None, [opening, *(moment_block(place, side, m, run.lang) for m in side.moments)]):
            st.html(tag("div", "haru-steps", block))
    if "fact" in place.step.show and run.complete and (turn := side.moments[-1].turn):
        st.html(_titled(place.say("show.fact")))
        show_fact_path(place.visit, turn, side.earlier, place.key("follow"))
    st.html(_records(place, side.before, side.after))


def _turns(place: OpenStep, run: Run) -> dict[str, tuple[Turn, list[Turn]]]:
    """Every turn of the run by a name for it, with the turns that came before it."""
    turns = {}
    for side in run.sides:
        spoken = side.turns
        for number, turn in enumerate(spoken):
            names = [side_name(place, side.name)] * (len(run.sides) > 1)
            names += [place.say("table.nth", n=number + 1)] * (len(spoken) > 1)
            turns[" · ".join(names)] = (turn, [*side.earlier, *spoken[:number]])
    return turns


def _show_a_trace(place: OpenStep, turns: dict[str, tuple[Turn, list[Turn]]], running: bool) -> None:
    """The newest turn's while the step runs; afterwards, whichever the student picks."""
    st.html(_titled(place.say("trace")))
    title, key, last = place.say("which_turn"), place.key(f"turn-{len(turns)}"), len(turns) - 1
    if running or len(turns) == 1:
        picked = list(turns)[last]
    elif len(turns) > 3:
        picked = st.selectbox(title, turns, last, key=key, label_visibility="collapsed")
    else:
        picked = st.radio(title, turns, last, plain, key=key, horizontal=True, label_visibility="collapsed")
    turn, earlier = turns[picked]
    if "saw" in place.step.show:
        st.session_state.setdefault(f"{place.key('trace')}-view", "saw")
    show_trace(place.visit, turn, place.key("trace"), earlier)


def _records(place: OpenStep, before: list[Stored], after: list[Stored]) -> Html:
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
    title = "records.same" if len(before) == len(after) else "records.change"
    return _titled(place.say(title, before=len(before), after=len(after)), *lines)


def _titled(title: str, *content: Html | None) -> Html:
    return tag("div", "haru-steps", tag("div", "haru-section", title), *content)
