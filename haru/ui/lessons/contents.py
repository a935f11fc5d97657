"""The list of lessons, and the summary at the end of each."""

import streamlit as st

from haru.lessons.lesson import Lesson, Step
from haru.lessons.library import Library
from haru.lessons.player import Player
from haru.lessons.progress import Progress, StepProgress
from haru.ui.lessons.place import go, presenting
from haru.ui.refresh import attempt
from haru.ui.text import plain, table, tag
from haru.ui.visit import Visit
from haru.wording.catalogue import catalogue


def show_contents(visit: Visit, library: Library, progress: Progress) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.title(visit.say("ui.page.lessons"), anchor=False, width="stretch")
        st.button(
            visit.say("lessons.presenter.leave" if presenting() else "lessons.presenter.enter"),
            icon=":material/co_present:",
            type="tertiary",
            key="presenter",
            on_click=go,
            kwargs={"presenter": not presenting()},
        )
    st.markdown(visit.say("lessons.intro"))
    for problem in library.problems:
        st.error(plain(problem.message(visit.lang)), icon=":material/error:")
    if library.lessons:
        last = library.lesson(progress.lesson)
        lesson = last or library.lessons[0]
        step = lesson.step(progress.step) or lesson.steps[0]
        label = visit.say("lessons.resume" if last else "lessons.begin", title=plain(step.title(visit.lang)))
        st.button(label, type="primary", key="resume", on_click=go, args=(lesson, step))
    for track, lessons in library.tracks().items():
        st.subheader(plain(catalogue("lessons", visit.lang).get(f"track.{track}", track)), anchor=False)
        for first in range(0, len(lessons), 2):
            for column, lesson in zip(st.columns(2), lessons[first : first + 2], strict=False):
                with column, st.container(border=True, height="stretch", gap="xsmall"):
                    _show_entry(visit, library, lesson, progress)


def _show_entry(visit: Visit, library: Library, lesson: Lesson, progress: Progress) -> None:
    to_do = [step for step in lesson.steps if step.id not in progress.done(lesson.id)]
    st.button(
        f"**{plain(f'{library.number(lesson)}. {lesson.title(visit.lang)}')}**",
        icon=":material/play_circle:" if to_do else ":material/check_circle:",
        key=f"open-{lesson.id}",
        on_click=go,
        args=(lesson, lesson.steps[0] if presenting() or not to_do else to_do[0]),
    )
    st.markdown(lesson.goal(visit.lang))
    facts = [visit.say("lessons.chapter", n=lesson.chapter)] if lesson.chapter else []
    facts.append(visit.say("lessons.minutes", n=lesson.minutes))
    facts.append(visit.say("lessons.steps_done", done=len(lesson.steps) - len(to_do), all=len(lesson.steps)))
    st.caption(" · ".join(facts))
    if lesson.uses:
        names = (tag("code", "", path.rpartition(".")[2], title=path) for path in lesson.uses)
        st.html(tag("div", "haru-uses", *names))


def show_summary(visit: Visit, library: Library, player: Player, progress: Progress) -> None:
    lesson, number = player.lesson, library.number(player.lesson)
    st.title(plain(f"{number}. {lesson.title(visit.lang)}"), anchor=False)
    with st.container(key="takeaway"):
        st.markdown(f"**{visit.say('lessons.takeaway')}**  \n{lesson.takeaway(visit.lang)}")
    if lesson.uses:
        paths = (tag("code", "", path) for path in lesson.uses)
        st.html(tag("div", "haru-uses", tag("b", "", visit.say("lessons.uses")), *paths))
    if not presenting():
        rows = [
            (f"{place}. {step.title(visit.lang)}", _standing(visit, step, progress.of(lesson.id, step.id)))
            for place, step in enumerate(lesson.steps, start=1)
        ]
        st.html(table([visit.say("lessons.step"), visit.say("lessons.standing.title")], rows))
        right, judged = progress.score(lesson.id)
        if judged:
            st.caption(visit.say("lessons.score", right=right, judged=judged))

    def start_over() -> None:
        player.start_over()
        go(lesson, lesson.steps[0])

    with st.container(horizontal=True):
        st.button(visit.say("lessons.back"), key="back", on_click=go, args=(lesson, lesson.steps[-1]))
        for following in library.lessons[library.lessons.index(lesson) + 1 :][:1]:
            label = visit.say("lessons.next_lesson", title=plain(following.title(visit.lang)))
            st.button(label, type="primary", key="next", on_click=go, args=(following, following.steps[0]))
        st.button(visit.say("lessons.all"), icon=":material/list:", key="all", on_click=go)
        with st.popover(visit.say("lessons.start_over.title"), icon=":material/restart_alt:"):
            st.markdown(visit.say("lessons.start_over.warning"))
            confirm = visit.say("lessons.start_over.confirm")
            st.button(confirm, key="start-over", on_click=attempt, args=(visit, start_over))


def _standing(visit: Visit, step: Step, progress: StepProgress) -> str:
    if not progress.done:
        name, tone = "to_do", "code"
    elif step.exercise or progress.right is None:
        name, tone = "solved" if step.exercise else "done", "good"
    else:
        name, tone = ("right", "good") if progress.right else ("wrong", "unsure")
    return tag("span", f"haru-chip {tone}", visit.say(f"lessons.standing.{name}"))
