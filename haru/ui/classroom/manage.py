"""The cap, whether students may join, and starting afresh."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from haru.classroom.cleanup import SCRATCH_DAYS, STUDENT_DAYS, remove_student, reset_student
from haru.classroom.instructors import Instructors
from haru.classroom.overview import Standing
from haru.classroom.roster import Roster
from haru.classroom.rules import HIGHEST_CAP, change_rules, read_rules
from haru.ui.classroom.confirming import ask_first, offer
from haru.ui.refresh import attempt
from haru.ui.visit import Visit
from haru.wiring import Haru


def show_manage(visit: Visit, everyone: list[Standing]) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        _show_cap(visit)
    with right:
        _show_joining(visit)
        _show_fresh_start(visit, everyone)


def _show_cap(visit: Visit) -> None:
    database = visit.haru.ledger.database
    cap = read_rules(database).cap
    key = f"class-cap-{cap}"  # so that another instructor's change shows here

    def save() -> str:
        change_rules(database, cap=st.session_state[key])
        return visit.say("classroom.cap.saved", cap=st.session_state[key])

    st.subheader(visit.say("classroom.cap.title"), anchor=False)
    with st.form("cap", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        st.number_input(visit.say("classroom.cap.label"), 0, HIGHEST_CAP, cap, step=50, key=key, width=280)
        label = visit.say("classroom.cap.save")
        st.form_submit_button(label, key="save-cap", type="primary", on_click=attempt, args=(visit, save))
    st.caption(f"{visit.say('classroom.cap.about')} {visit.say('classroom.cap.guide')}")
    actions = {"clear_counts": Roster(database).clear_counts}
    offer(visit, actions)
    ask_first(visit, actions)


def _show_joining(visit: Visit) -> None:
    database = visit.haru.ledger.database
    st.subheader(visit.say("classroom.joining.title"), anchor=False)
    st.session_state["class-joining"] = read_rules(database).joining
    st.toggle(
        visit.say("classroom.joining.label"),
        key="class-joining",
        on_change=attempt,
        args=(visit, lambda: change_rules(database, joining=st.session_state["class-joining"])),
    )
    st.caption(visit.say("classroom.joining.about", instructors=Instructors(database).count()))


def _show_fresh_start(visit: Visit, everyone: list[Standing]) -> None:
    def for_all(action: Callable[[Haru, str], None]) -> None:
        for each in everyone:
            action(visit.haru, each.student.id)

    st.subheader(visit.say("classroom.fresh.title"), anchor=False)
    st.caption(visit.say("classroom.fresh.about", scratch_hours=SCRATCH_DAYS * 24, student_days=STUDENT_DAYS))
    actions = {"reset_all": partial(for_all, reset_student), "remove_all": partial(for_all, remove_student)}
    offer(visit, actions)
    ask_first(visit, actions, count=len(everyone))
