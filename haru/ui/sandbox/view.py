"""The sandbox page."""

from pathlib import Path

import streamlit as st

from haru.ui.choice import open_tab
from haru.ui.page import plain_errors
from haru.ui.refresh import show_outcome
from haru.ui.sandbox.alone import show_alone
from haru.ui.sandbox.bench import show_bench
from haru.ui.sandbox.compare import show_compare
from haru.ui.sandbox.own_team.view import show_own_team
from haru.ui.sandbox.pause import show_pause
from haru.ui.sandbox.place import choose_place
from haru.ui.visit import Visit

_TABS = {
    "alone": show_alone,
    "compare": show_compare,
    "bench": show_bench,
    "pause": show_pause,
    "team": show_own_team,
}


def show_sandbox(visit: Visit) -> None:
    st.html(Path(__file__).with_name("style.css"))
    place = choose_place(visit)
    name, tab = open_tab(
        {each: visit.say(f"sandbox.tab.{each}") for each in _TABS}, "sandbox-tab", visit.lang
    )
    with tab, plain_errors(visit.lang):
        _TABS[name](place)
    show_outcome()
