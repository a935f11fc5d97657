"""At the top of the sidebar: who is signed in, and the way out."""

import streamlit as st

from haru.classroom.instructors import Instructors
from haru.classroom.roster import Roster, Student
from haru.classroom.rules import read_rules
from haru.ui import browser
from haru.ui.refresh import attempt
from haru.ui.text import plain
from haru.ui.visit import Visit


def student_badge(visit: Visit, student: Student) -> None:
    database = visit.haru.ledger.database
    box = st.sidebar.popover(
        plain(student.nickname), icon=":material/person:", width="stretch", key="badge", on_change="rerun"
    )
    if not box.open:
        return
    with box:
        st.write(visit.say("classroom.badge.calls", cap=read_rules(database).cap, **vars(student)))
        st.caption(visit.say("classroom.badge.calls_note"))
        st.caption(visit.say("classroom.badge.leave_note"))
        is_sure = st.checkbox(visit.say("classroom.badge.leave_sure"), key="leave-sure")
        st.button(
            visit.say("classroom.badge.leave"),
            key="leave",
            disabled=not is_sure,
            on_click=attempt,
            args=(visit, lambda: Roster(database).leave(browser.token_hash())),
        )


def instructor_badge(visit: Visit) -> None:
    instructors = Instructors(visit.haru.ledger.database)
    with st.sidebar.popover(visit.say("classroom.badge.instructor"), icon=":material/key:", width="stretch"):
        st.caption(visit.say("classroom.badge.instructor_note"))
        st.button(
            visit.say("classroom.badge.sign_out"),
            key="sign-out",
            on_click=attempt,
            args=(visit, lambda: instructors.sign_out(browser.token_hash())),
        )
