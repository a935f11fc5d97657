"""The lab page."""

from pathlib import Path

import streamlit as st

from haru.lab.background import latest_batch
from haru.lab.batch import Batch
from haru.lab.scores import score
from haru.ui.choice import open_tab
from haru.ui.lab.comparison import show_comparison
from haru.ui.lab.own import show_own
from haru.ui.lab.planning import show_planning
from haru.ui.lab.results import show_results
from haru.ui.page import plain_errors
from haru.ui.refresh import reveal, show_outcome
from haru.ui.visit import Visit


def show_lab(visit: Visit) -> None:
    st.html(Path(__file__).with_name("style.css"))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.title(visit.say("ui.page.lab"), width="content")
        st.markdown(visit.say("lab.page.about"))
    labels = {"run": "lab.page.tab.run", "patterns": "comparison.tab", "own": "lab.page.tab.own"}
    name, tab = open_tab({each: visit.say(key) for each, key in labels.items()}, "lab-tab", visit.lang)
    with tab, plain_errors(visit.lang):
        {"run": _show_batch, "patterns": show_comparison, "own": show_own}[name](visit)
    show_outcome()


def _show_batch(visit: Visit) -> None:
    with st.container(), plain_errors(visit.lang):
        show_planning(visit)
    batch = latest_batch(visit.visitor_id)
    if batch is None:
        st.info(visit.say("lab.page.empty"))
    elif batch.running:
        _show_progress(visit, batch)
    else:
        show_results(visit, batch)
    reveal("lab-progress", batch.id if batch and batch.running else None)
    reveal("lab-scores", batch.id if batch and not batch.running else None)


def _show_progress(visit: Visit, batch: Batch) -> None:
    @st.fragment(run_every=0.5)
    def progress() -> None:
        if not batch.running:
            st.rerun()
        passed = sum(score(batch.results(place)).passed for place in range(len(batch.plan.configs)))
        text = visit.say("lab.page.progress", done=batch.done, total=batch.plan.total, passed=passed)
        st.progress(batch.done / batch.plan.total, visit.say("lab.page.stopping") if batch.stopped else text)

    with st.container(horizontal=True, vertical_alignment="bottom", key="lab-progress"):
        with st.container():
            progress()
        st.button(visit.say("lab.page.stop"), icon=":material/stop:", key="lab-stop", on_click=batch.stop)
    st.caption(visit.say("lab.page.goes_on"))
