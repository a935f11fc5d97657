"""The lessons page: the list of lessons, one step, or a lesson's summary."""

from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from haru.lessons.lesson import Lesson, Step
from haru.lessons.library import Library, load_library
from haru.lessons.moves import Say
from haru.lessons.player import Player
from haru.lessons.progress import Progress, load_progress, note_place, note_read
from haru.lessons.runs import Run
from haru.lessons.stage import lesson_shop
from haru.ui.lessons.card import show_card, show_explanation
from haru.ui.lessons.contents import show_contents, show_summary
from haru.ui.lessons.place import OpenStep, go, presenting
from haru.ui.lessons.result import show_plan, show_result
from haru.ui.refresh import rerun_when_changed, reveal, show_outcome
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
    player = Player(lesson_shop(visit.haru, library.data(lesson)), visit.personal, lesson, presenting())
    if "summary" in st.query_params:
        show_summary(visit, library, player, load_progress(visit.personal))
    else:
        _show_step(visit, library, player, step)
    show_outcome()


def _show_step(visit: Visit, library: Library, player: Player, step: Step) -> None:
    lesson = player.lesson
    note_place(visit.personal, lesson.id, step.id)
    if step.only_explains and not presenting():
        note_read(visit.personal, lesson.id, step.id)
    page = st.container()  # ahead of the watcher, so that nothing moves when that comes and goes
    if player.pulse(step) is not None:
        rerun_when_changed(lambda: player.pulse(step), seconds=1 if visit.is_student else 0.5)
    run, progress = player.run_of(step), load_progress(visit.personal)
    place = OpenStep(visit, player, step, progress.of(lesson.id, step.id))
    run = run if place.shows_run else None

    with page:
        _show_bar(place, library, progress)
    if step.only_explains:
        with page, st.container(key=place.key("card"), gap="small"):
            show_explanation(place)
    else:
        _show_card_and_stage(place, run, page)
    # On a phone the stage lies below the card, and the next step begins far above the button for it.
    reveal("lesson-bar", (lesson.id, step.id))


def _show_card_and_stage(place: OpenStep, run: Run | None, page: DeltaGenerator) -> None:
    left, right = page.columns([5, 6], gap="medium")
    with left, st.container(key=place.key("card"), gap="small"):
        show_card(place, run)
    with right, st.container(key=place.key("stage"), border=True, gap="small"):
        if run and run.sides:
            show_result(place, run)
        else:
            show_plan(place)
    moments = [moment for side in run.sides for moment in side.moments] if run else []
    ended = run and run.state != "running" and place.runs_started
    # What the student waits for: the report on their delegation, or else the marks.
    awaits_report = bool(place.step.customer_says and moments and isinstance(moments[-1].move, Say))
    reveal("lesson-moves", place.runs_started if ended and awaits_report else None, its_end=True)
    reveal("lesson-marks", (place.runs_started, place.shows_answer) if ended and not awaits_report else None)


def _show_bar(place: OpenStep, library: Library, progress: Progress) -> None:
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
