"""The visitor's own scenarios: see, download, upload and remove them."""

from functools import partial

import streamlit as st

from haru.lab.saved import add_scenarios, remove_scenario, saved_scenarios
from haru.lab.scenarios import MAX_BYTES, Scenario, bundled_scenarios, parse_scenarios, to_jsonl
from haru.ui.desk.paging import page_offset
from haru.ui.lab.grid import expectations
from haru.ui.refresh import attempt
from haru.ui.text import opening, plain, tag
from haru.ui.trace.steps import quote
from haru.ui.visit import Visit
from haru.wording import HaruError

PAGE = 10


def show_own(visit: Visit) -> None:
    listing, files = st.columns([3, 2], gap="medium")
    with files:
        _show_upload(visit)
    scenarios = saved_scenarios(visit.personal)
    with files:
        st.download_button(
            visit.say("lab.own.download" if scenarios else "lab.own.sample"),
            lambda: to_jsonl(scenarios or bundled_scenarios()[:2]),
            file_name="haru-scenarios.jsonl",
            icon=":material/download:",
            key="lab-download",
            on_click="ignore",
        )
        st.caption(visit.say("lab.own.editing"))
    with listing:
        st.markdown(
            visit.say("lab.own.count", count=len(scenarios)) if scenarios else visit.say("lab.own.none")
        )
        rows = st.container(key="lab-own", gap="xsmall")
        offset = page_offset(visit, "lab-own", len(scenarios), PAGE)
        with rows:
            for scenario in scenarios[offset : offset + PAGE]:
                _show_scenario(visit, scenario)


def _show_scenario(visit: Visit, scenario: Scenario) -> None:
    with st.expander(plain(f"{scenario.id} · {opening(scenario.turns[0].say, 50)}")):
        st.html(
            tag("div", "", *(tag("div", "", quote(t.say), expectations(visit, t)) for t in scenario.turns))
        )
        st.button(
            visit.say("lab.own.remove"),
            icon=":material/delete:",
            key=f"lab-remove-{scenario.id}",
            on_click=attempt,
            args=(visit, partial(remove_scenario, visit.personal, scenario.id)),
        )


def _show_upload(visit: Visit) -> None:
    def take() -> None:
        if upload := st.session_state["lab-upload"]:
            try:
                scenarios = parse_scenarios(upload.getvalue(), upload.name)
                replaced = add_scenarios(visit.personal, scenarios)
            except HaruError as error:  # it names a line to go and mend, so it stays on the page
                st.session_state["lab-upload-error"] = error
                return
            attempt(
                visit, lambda: visit.say("lab.own.added", new=len(scenarios) - replaced, replaced=replaced)
            )
        st.session_state.pop("lab-upload-error", None)

    upload = st.file_uploader(
        visit.say("lab.own.upload"), key="lab-upload", on_change=take, max_upload_size=MAX_BYTES // 1_000_000
    )
    with st.container():
        if upload and (error := st.session_state.get("lab-upload-error")):
            st.error(plain(error.message(visit.lang)))
