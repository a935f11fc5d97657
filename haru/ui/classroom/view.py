"""The Class page. It follows the class by itself; outside class mode it says how to start one."""

import time
from pathlib import Path

import streamlit as st

from haru.classroom.mode import class_links
from haru.classroom.overview import count_waiting, pulse, standings
from haru.classroom.progress import progress_csv
from haru.lessons.library import load_library
from haru.ui.classroom.door import show_sign_in
from haru.ui.classroom.manage import show_manage
from haru.ui.classroom.predictions import show_predictions
from haru.ui.classroom.refunds import show_refunds
from haru.ui.classroom.student import show_student
from haru.ui.classroom.students import is_here, show_students
from haru.ui.refresh import rerun_when_changed, show_outcome
from haru.ui.text import Html, tag
from haru.ui.visit import Visit

_VIEWS = {
    "students": show_students,
    "predictions": show_predictions,
    "refunds": show_refunds,
    "student": show_student,
    "manage": show_manage,
}


def show_class(visit: Visit) -> None:
    if visit.is_instructor:
        _show_to_instructor(visit)
    elif visit.is_student:
        with st.container(width=480):
            show_sign_in(visit)
    else:
        st.title(visit.say("ui.page.class"))
        st.write(visit.say("classroom.off.about"))
        st.code("haru serve --class\npython run.py --class", language=None, width=360)
        st.write(visit.say("classroom.off.steps"))


def _show_to_instructor(visit: Visit) -> None:
    database, data = visit.haru.ledger.database, visit.haru.settings.data

    def changes() -> object:
        visit.confirm()
        return pulse(database), time.time() // 60  # the page says how many minutes ago

    def export() -> bytes:
        visit.confirm()
        return progress_csv(standings(database), load_library(data))

    rerun_when_changed(changes, seconds=3)
    st.html(Path(__file__).with_name("style.css"))
    everyone = standings(database)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.title(visit.say("ui.page.class"), width="content")
        links = Html(" ".join(tag("b", "haru-link", link) for link in class_links()))
        st.html(tag("div", "", tag("span", "haru-muted", visit.say("classroom.links")), " ", links))
        st.download_button(
            visit.say("classroom.export"),
            export,
            file_name="haru-progress.csv",
            mime="text/csv",
            icon=":material/download:",
            key="export",
            on_click="ignore",
            disabled=not everyone,
        )
    with st.container(horizontal=True, vertical_alignment="center"):
        view = st.segmented_control(
            visit.say("classroom.view.title"),
            list(_VIEWS),
            default="students",
            required=True,
            format_func=lambda name: visit.say(f"classroom.view.{name}"),
            key="class-view",
            label_visibility="collapsed",
        )
        here, waiting = sum(is_here(each.student) for each in everyone), count_waiting(database)
        counts = visit.say("classroom.counts", joined=len(everyone), here=here)
        chip = tag("span", "haru-chip person", visit.say("classroom.waiting", count=waiting))
        st.html(tag("div", "", counts, " ", chip if waiting else None))
    with st.container(key=f"class-{view}"):
        _VIEWS[view](visit, everyone)
    show_outcome()
