"""How the class predicted a step. It is meant for the projector, so it holds no names."""

from collections import Counter

import streamlit as st

from haru.classroom.overview import Standing
from haru.classroom.progress import votes
from haru.lessons.lesson import Prediction
from haru.lessons.library import load_library
from haru.lessons.measures import choice_label
from haru.ui.choice import select
from haru.ui.classroom.students import bar, step_name
from haru.ui.text import Html, plain, tag
from haru.ui.visit import Visit


def show_predictions(visit: Visit, everyone: list[Standing]) -> None:
    library = load_library(visit.haru.settings.data)
    asking = {
        (lesson.id, step.id): (lesson, step, step.predict)
        for lesson in library.lessons
        for step in lesson.steps
        if step.predict
    }
    if not asking:
        st.info(visit.say("classroom.predictions.none"))
        return
    if st.session_state.get("class-step") not in asking:  # begin where most of the class is
        crowd = Counter((each.progress.lesson, each.progress.step) for each in everyone)
        st.session_state["class-step"] = max(asking, key=lambda place: crowd[place])
    with st.container(horizontal=True, vertical_alignment="center"):
        place = select(
            visit.say("classroom.column.step"),
            {place: step_name(visit, library, lesson, step) for place, (lesson, step, _) in asking.items()},
            "class-step",
            label_visibility="collapsed",
            width=520,
        )
        reveal = st.toggle(visit.say("classroom.predictions.reveal"), key=f"reveal-{'-'.join(place)}")
    lesson, step, prediction = asking[place]
    counts = votes(everyone, lesson, step)
    st.subheader(prediction.question(visit.lang), anchor=False)
    st.html(_chart(visit, prediction, counts, reveal))
    st.caption(
        plain(visit.say("classroom.predictions.count", count=sum(counts), joined=len(everyone))),
    )


def _chart(visit: Visit, prediction: Prediction, counts: list[int], reveal: bool) -> Html:
    total, rows = sum(counts), []
    for choice, count in zip(prediction.choices, counts, strict=True):
        is_shown_right = reveal and choice.right
        tone = "good" if is_shown_right else "code" if reveal else "supervisor"
        mark = tag("span", "haru-chip good", visit.say("classroom.predictions.right"))
        rows += [
            tag(
                "span",
                "",
                choice_label(prediction, choice, visit.lang),
                " ",
                mark if is_shown_right else None,
            ),
            bar(count, total, tone),
            tag("span", "", tag("b", "", count), f" ({count / total:.0%})" if total else ""),
        ]
    return tag("div", "haru-votes", *rows)
