"""The page: the state of the index on top, and below it one of four views."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import streamlit as st

from haru.files.rules import load_rules
from haru.policy import Status
from haru.policy.drift import find_drift
from haru.policy.job import RebuildJob
from haru.ui.index import state
from haru.ui.index.chunks import show_chunks
from haru.ui.index.documents import show_documents
from haru.ui.index.score import show_score
from haru.ui.index.search import show_search
from haru.ui.page import plain_errors
from haru.ui.refresh import attempt, show_outcome
from haru.ui.text import plain
from haru.ui.visit import Visit
from haru.wording import HaruError

_VIEWS = {"search": show_search, "documents": show_documents, "chunks": show_chunks, "score": show_score}
_MOST_WARNINGS = 3


def show_index(visit: Visit) -> None:
    st.html(Path(__file__).with_name("style.css"))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.title(visit.say("ui.page.index"))
        view = st.segmented_control(
            visit.say("index_page.view.title"),
            list(_VIEWS),
            default="search",
            required=True,
            format_func=lambda name: visit.say(f"index_page.view.{name}"),
            key="index-view",
            label_visibility="collapsed",
        )
    notices = st.container(gap="xsmall", key="index-notices")
    job = state.job()
    with notices:
        if job and job.running:
            _show_progress(visit, job)
        elif job:
            _report(visit, job)
    unreadable = False  # some damage shows only when the index is searched
    with st.container(), plain_errors(visit.lang):
        try:
            _VIEWS[view](visit)
        except HaruError as error:
            if not (unreadable := error.key == "policy.index.damaged"):
                raise
    with notices:  # drawn last, since a first search builds the index
        if not state.job():
            status = state.status(visit)
            _show_status(visit, replace(status, damaged=status.damaged or unreadable))
        _show_drift(visit)
    show_outcome()


def _show_progress(visit: Visit, job: RebuildJob) -> None:
    @st.fragment(run_every=0.3)
    def progress() -> None:
        if not job.running:
            st.rerun()
        st.progress(job.share, visit.say("index_page.rebuilding"))

    progress()


def _report(visit: Visit, job: RebuildJob) -> None:
    state.finish_rebuild(job)
    if job.failure:
        st.error(plain(job.failure.message(visit.lang)), icon=":material/error:")
    else:
        st.toast(visit.say("index_page.rebuilt"), icon=":material/check_circle:")


def _show_status(visit: Visit, status: Status) -> None:
    message = plain(status.message(visit.lang))
    if status.state == "ready":
        copy = "following" if visit.index.follows() else "own_copy"
        whose = visit.say(f"index_page.{copy}") if visit.is_student else ""
        st.caption(f":material/check_circle: {message} {whose}")
        return
    rebuild = partial(state.rebuild_as_before, visit, status)
    with st.container(horizontal=True, vertical_alignment="center", key="index-status"):
        (st.error if status.damaged else st.info)(message, icon=":material/update:")
        label = visit.say("index_page.rebuild")
        st.button(label, type="primary", key="rebuild-now", on_click=attempt, args=(visit, rebuild))


def _show_drift(visit: Visit) -> None:
    data = visit.haru.settings.data
    if not (data / "rules.toml").exists():
        return
    drifts = find_drift(visit.index.library.documents(), load_rules(data))
    lines = [plain(drift.message(visit.lang)) for drift in sorted(drifts, key=lambda d: d.stated is None)]
    if len(lines) > _MOST_WARNINGS:
        with st.expander(visit.say("index_page.drift_many", count=len(lines)), icon=":material/warning:"):
            st.markdown("  \n".join([*lines, visit.say("index_page.drift_why")]))
    elif lines:
        st.warning("  \n".join([*lines, visit.say("index_page.drift_why")]), icon=":material/warning:")
