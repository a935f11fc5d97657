"""Home: what Haru is, how it stands, and one click to a first conversation."""

import time

import streamlit as st

from haru.ui.navigation import PAGES, page_link
from haru.ui.text import pairs, tag
from haru.ui.trace.diagram import overview
from haru.ui.visit import Visit


def show_home(visit: Visit) -> None:
    if "home_click" in st.session_state:
        st.switch_page(PAGES["chat"][0])
    left, right = st.columns(2, gap="large")
    with left:
        st.title(visit.say("ui.home.title"))
        st.write(visit.say("ui.home.what"))
        st.button(
            visit.say("ui.home.start"),
            type="primary",
            icon=":material/play_arrow:",
            key="first_chat",
            on_click=st.session_state.update,
            kwargs={"home_click": time.time()},  # the same for both halves of a double click
        )
        with st.container(gap="xsmall"):
            page_link(visit, "lessons", visit.say("ui.home.lessons"))
            page_link(visit, "desk", visit.say("ui.home.desk"))
            page_link(visit, "sandbox", visit.say("ui.home.sandbox"))
            page_link(visit, "lab", visit.say("ui.home.patterns"), tab="patterns")
            page_link(visit, "sandbox", visit.say("ui.home.team"), tab="team")
        state = st.container(border=True)
    with right:
        st.space("small")
        st.html(overview(visit.haru.roster, visit.lang))
        st.caption(visit.say("ui.home.legend"))

    settings = visit.haru.settings
    embedder = settings.embedding_model if visit.model_kind == "gemini" else None
    note = visit.say("ui.home.offline") if visit.model_kind == "offline" else None
    facts = {
        "model": tag("div", "", tag("b", "", visit.model_label), tag("div", "haru-muted", note)),
        "index": visit.index.status(embedder).message(visit.lang),
        "today": settings.today,
    }
    state.html(pairs((visit.say(f"ui.home.state.{name}"), value) for name, value in facts.items()))
