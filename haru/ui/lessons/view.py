"""The lessons page: the list of lessons, one step, or a lesson's summary."""

from pathlib import Path

import streamlit as st

from haru.lessons.lesson import Lesson, Step
from haru.lessons.library import Library, load_library
from haru.lessons.player import Player
from haru.lessons.progress import Progress, load_progress, note_place
from haru.lessons.stage import lesson_shop
from haru.ui.lessons.card import show_card
from haru.ui.lessons.contents import show_contents, show_summary
from haru.ui.lessons.place import Place, go, presenting
from haru.ui.lessons.result import show_plan, show_result
from haru.ui.refresh import rerun_when_changed, show_outcome
from haru.ui.text import plain
from haru.ui.visit import Visit


def show_lessons(visit: Visit) -> None:
    st.html(Path(__file__).with_name("style.css"))
    if presenting():
        st.html(Path(__file__).with_name("presenter.css"))
    library = load_library(visit.haru.settings.data)
    lesson = library.lesson(st.query_params.get("lesson"))
    step = lesson.step(st.query_params.get("step", lesson.steps[0].id)) if lesson else None
    if lesson is None or step is None:
        if "lesson" in st.query_params:
            st.warning(visit.say("lessons.stale_link"))
        show_contents(visit, library, load_progress(visit.personal))
        return
    player = Player(lesson_shop(visit.haru, library.data), visit.personal, lesson)
    if "summary" in st.query_params:
        show_summary(visit, library, player, load_progress(visit.personal))
    else:
        _show_step(visit, library, player, step)
    show_outcome()


def _show_step(visit: Visit, library: Library, player: Player, step: Step) -> None:
    lesson = player.lesson
    note_place(visit.personal, lesson.id, step.id)
    page = st.container()  # ahead of the watcher, so that nothing moves when that comes and goes
    if player.pulse(step) is not None:
        rerun_when_changed(lambda: player.pulse(step), seconds=1 if visit.is_student else 0.5)
    run, progress = player.run_of(step), load_progress(visit.personal)
    place = Place(visit, player, step, progress.of(lesson.id, step.id))
    run = run if place.shows_run else None

    with page:
        _show_bar(place, library, progress)
    left, right = page.columns([5, 6], gap="medium")
    with left, st.container(key=place.key("card"), gap="small"):
        show_card(place, run)
    with right, st.container(key=place.key("stage"), border=True, gap="small"):
        if run and run.sides:
            show_result(place, run)
        else:
            show_plan(place)


def _show_bar(place: Place, library: Library, progress: Progress) -> None:
    visit, lesson, step = place.visit, place.lesson, place.step
    steps: list[Step | None] = [*lesson.steps, None]
    here, done = steps.index(step), progress.done(lesson.id)
    with st.container(horizontal=True, vertical_alignment="center", key="lesson-bar", gap="xsmall"):
        st.button(place.say("all"), icon=":material/list:", type="tertiary", key="all", on_click=go)
        st.markdown(_heading(visit, library, lesson), width="stretch")
        st.button(
            place.say("presenter.leave" if presenting() else "presenter.enter"),
            icon=":material/co_present:",
            type="tertiary",
            key="presenter",
            on_click=go,
            args=(lesson, step, not presenting()),
        )
    with st.container(horizontal=True, vertical_alignment="center", key="lesson-steps", gap="xsmall"):
        st.button(
            place.say("back"), key="back", disabled=not here, on_click=go, args=(lesson, steps[here - 1])
        )
        for number, each in enumerate(lesson.steps, start=1):
            st.button(
                f"{number} ✓" if each.id in done and not presenting() else str(number),
                type="primary" if each is step else "secondary",
                key=f"step-{number}",
                on_click=go,
                args=(lesson, each),
            )
        st.button(place.say("next"), key="next", on_click=go, args=(lesson, steps[here + 1]))
        if not here:
            st.caption(lesson.goal(visit.lang), width="stretch")


def _heading(visit: Visit, library: Library, lesson: Lesson) -> str:
    title = plain(f"{library.number(lesson)}. {lesson.title(visit.lang)}")
    chapter = visit.say("lessons.chapter", n=lesson.chapter) if lesson.chapter else ""
    return f"&ensp;**{title}**&ensp;:gray[{chapter}]" if chapter else f"&ensp;**{title}**"
