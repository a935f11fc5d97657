"""Who is on which step, and each student's model calls against the cap."""

import time
from collections import defaultdict

import streamlit as st

from haru.classroom.overview import Standing
from haru.classroom.progress import place_of, steps_done
from haru.classroom.roster import Student
from haru.classroom.rules import read_rules
from haru.lessons.lesson import Lesson, Step
from haru.lessons.library import Library, load_library
from haru.ui.text import Html, table, tag
from haru.ui.visit import Visit

HERE_MINUTES = 10
_COLUMNS = ("nickname", "step", "done", "right", "class_calls", "own_calls", "offline_calls", "seen")


def is_here(student: Student) -> bool:
    return time.time() - student.seen_time < HERE_MINUTES * 60


def step_name(visit: Visit, library: Library, lesson: Lesson, step: Step) -> str:
    return f"{library.number(lesson)}-{lesson.steps.index(step) + 1} {step.title(visit.lang)}"


def bar(part: int, whole: int, tone: str) -> Html:
    share = min(part / whole, 1) if whole else 0
    return tag("span", f"haru-share {tone}", tag("i", "", style=f"width: {share:.0%}"))


def show_students(visit: Visit, everyone: list[Standing]) -> None:
    if not everyone:
        st.info(visit.say("classroom.nobody"), icon=":material/group_add:")
        return
    library = load_library(visit.haru.settings.data)
    cap = read_rules(visit.haru.ledger.database).cap
    st.html(_by_step(visit, library, everyone))
    header = [visit.say(f"classroom.column.{name}") for name in _COLUMNS]
    st.html(table(header, (_row(visit, library, cap, each) for each in everyone)))
    st.caption(visit.say("classroom.cap.about"))


def _by_step(visit: Visit, library: Library, everyone: list[Standing]) -> Html:
    """How far the class is spread, in the lessons' order."""
    names = defaultdict(list)
    for each in everyone:
        names[each.progress.lesson, each.progress.step].append(each.student.nickname)
    rows = [
        (step_name(visit, library, lesson, step), there)
        for lesson in library.lessons
        for step in lesson.steps
        if (there := names.get((lesson.id, step.id)))
    ]
    cells = (
        cell
        for name, there in rows
        for cell in (
            tag("span", "", name),
            bar(len(there), len(everyone), "supervisor"),
            tag("b", "", len(there)),
            tag("span", "haru-muted", ", ".join(there), title=", ".join(there)),
        )
    )
    return tag("div", "haru-spread", *cells)


def _row(visit: Visit, library: Library, cap: int, standing: Standing) -> list[object]:
    student, progress = standing.student, standing.progress
    place, (right, judged) = place_of(progress, library), progress.score()
    waiting = tag("span", "haru-chip person", visit.say("classroom.waiting", count=standing.waiting))
    used = bar(student.class_calls, cap, "bad" if student.class_calls >= cap else "order")
    return [
        tag("span", "", tag("b", "", student.nickname), " ", waiting if standing.waiting else None),
        step_name(visit, library, *place) if place else visit.say("classroom.no_step"),
        f"{steps_done(progress, library.lessons)}/{sum(len(lesson.steps) for lesson in library.lessons)}",
        f"{right}/{judged}" if judged else "-",
        tag("span", "haru-used", used, f"{student.class_calls:,}/{cap:,}"),
        f"{student.own_calls:,}",
        f"{student.offline_calls:,}",
        _ago(visit, student),
    ]


def _ago(visit: Visit, student: Student) -> str:
    minutes = int(time.time() - student.seen_time) // 60
    for unit, length in (("days", 24 * 60), ("hours", 60), ("minutes", 1)):
        if minutes >= 2 * length:
            return visit.say(f"classroom.ago.{unit}", count=minutes // length)
    return visit.say("classroom.ago.now")
