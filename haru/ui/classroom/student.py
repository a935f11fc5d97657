"""One student: their conversations with each turn's trace, and resetting or removing them."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

import streamlit as st

from haru.chat.history import turns_of
from haru.classroom.cleanup import remove_student, reset_student
from haru.classroom.overview import Standing, conversations_of
from haru.ledger.conversations import Conversation
from haru.ui.chat.messages import show_exchange
from haru.ui.classroom.confirming import ask_first, offer
from haru.ui.classroom.team import show_team
from haru.ui.text import opening
from haru.ui.trace.view import show_trace
from haru.ui.visit import Visit

LAST_TURNS = 30


def show_student(visit: Visit, everyone: list[Standing]) -> None:
    nicknames = {each.student.id: each.student.nickname for each in everyone}
    row = st.container(horizontal=True, vertical_alignment="center")
    student_id = row.selectbox(
        visit.say("classroom.student.pick"),
        list(nicknames),
        index=None,
        format_func=nicknames.__getitem__,
        placeholder=visit.say("classroom.student.pick"),
        key="class-student-id",
        label_visibility="collapsed",
        width=300,
    )
    if student_id not in nicknames:
        st.info(visit.say("classroom.student.about" if everyone else "classroom.nobody"))
        return
    actions: dict[str, Callable[[], None]] = {
        "reset_one": partial(reset_student, visit.haru, student_id),
        "remove_one": partial(remove_student, visit.haru, student_id),
    }
    with row:
        team = st.toggle(visit.say("own_team.class.open"), key="class-team")
        offer(visit, actions, student_id)
    ask_first(visit, actions, student_id, nickname=nicknames[student_id])
    (show_team if team else _show_turn)(visit, student_id)


def _show_turn(visit: Visit, student_id: str) -> None:
    left, right = st.columns(2)
    with left:
        conversation = _choose_conversation(visit, student_id)
        turns = turns_of(conversation, last=LAST_TURNS) if conversation else []
        if not conversation or not turns:
            st.info(visit.say("classroom.student.silent"))
            return
        place = st.selectbox(
            visit.say("classroom.student.turn"),
            range(len(turns)),
            index=len(turns) - 1,
            format_func=lambda place: f"{place + 1}. {opening(turns[place].said, 60)}",
            key=f"class-turn-{conversation.id}",
        )
        show_exchange(visit, turns[place])
    with right, st.container(border=True):
        show_trace(visit, turns[place], "class-trace", turns[:place])


def _choose_conversation(visit: Visit, student_id: str) -> Conversation | None:
    found = {each.id: each for each in conversations_of(visit.haru.ledger.database, student_id)}

    def label(conversation_id: str) -> str:
        conversation = found[conversation_id]
        where = conversation.workspace.id.removeprefix(student_id).strip("/") or visit.say("ui.page.chat")
        return f"{datetime.fromtimestamp(conversation.started_time):%m-%d %H:%M:%S} · {where}"

    if not found:
        return None
    title = visit.say("classroom.student.conversation")
    return found.get(st.selectbox(title, list(found), format_func=label, key=f"class-talk-{student_id}"))
