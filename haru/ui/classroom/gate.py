"""In a class, no page is drawn until the browser is known as a student's or an instructor's."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

import streamlit as st

from haru.classroom.instructors import Instructors
from haru.classroom.roster import Roster, Student, payer_of
from haru.settings import ModelKind
from haru.ui import browser
from haru.ui.classroom.badge import instructor_badge, student_badge
from haru.ui.classroom.door import show_door
from haru.ui.visit import Visit
from haru.wording import HaruError


@contextmanager
def admitted(stranger: Visit, page: str) -> Iterator[Visit | None]:
    """Their visit, while the page is drawn; or None, once they have been asked who they are."""
    database, token_hash = stranger.haru.ledger.database, browser.token_hash()
    roster, drawing = Roster(database), True

    def who() -> Student | str | None:
        return "instructor" if Instructors(database).has(token_hash) else roster.recognise(token_hash)

    def confirm() -> None:
        """Callbacks, fragments and downloads run later, without passing the gate again."""
        if not drawing and _name(who()) != _name(person):
            raise HaruError("classroom.signed_out")

    person = who()
    _forget_the_last_person(_name(person))
    visit = None
    if isinstance(person, Student):
        visit = replace(_as_student(stranger, roster, person), confirm=confirm)
        student_badge(visit, person)
    elif person:
        visit = replace(stranger, is_instructor=True, confirm=confirm)
        instructor_badge(visit)
    else:
        show_door(stranger, for_instructor=page == "class")
    try:
        yield visit
    finally:
        drawing = False


def _name(person: Student | str | None) -> str | None:
    return person.id if isinstance(person, Student) else person


def _as_student(stranger: Visit, roster: Roster, student: Student) -> Visit:
    def quota_for(kind: ModelKind) -> Callable[[], None]:
        return partial(roster.count_call, student.id, payer_of(kind, has_own_key=bool(stranger.key)))

    quota = quota_for(stranger.model_kind)
    return replace(stranger, visitor_id=student.id, is_student=True, quota=quota, quota_for=quota_for)


def _forget_the_last_person(name: str | None) -> None:
    """A tab may pass from one person to another. A pasted key or an open trace does not."""
    if st.session_state.get("admitted_as") not in (None, name):
        for key in list(st.session_state):
            if key != browser.REMEMBERED:
                del st.session_state[key]
    st.session_state["admitted_as"] = name
