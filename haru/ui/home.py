"""Home: what Haru is, how it stands, and one click to a first conversation."""

import streamlit as st

from haru.chat.turns import model_label
from haru.ui.sidebar import PAGES, page_link
from haru.ui.text import pairs, tag
from haru.ui.trace.diagram import overview
from haru.ui.visit import Visit


def show_home(visit: Visit) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        st.title(visit.say("ui.home.title"))
        st.write(visit.say("ui.home.what"))
        if st.button(
            visit.say("ui.home.start"), type="primary", icon=":material/play_arrow:", key="first_chat"
        ):
            st.session_state["first_conversation"] = True
            st.switch_page(PAGES["chat"][0])
        with st.container(gap="xsmall"):
            page_link(visit, "lessons", visit.say("ui.home.lessons"))
            page_link(visit, "desk", visit.say("ui.home.desk"))
            page_link(visit, "sandbox", visit.say("ui.home.sandbox"))
        state = st.container(border=True)
    with right:
        st.space("small")
        st.html(overview(visit.haru.roster, visit.lang))
        st.caption(visit.say("ui.home.legend"))

    settings = visit.haru.settings
    embedder = settings.embedding_model if visit.model_kind == "gemini" else None
    note = visit.say("ui.home.offline") if visit.model_kind == "offline" else None
    facts = {
        "model": tag(
            "div", "", tag("b", "", model_label(visit.model_name, visit.lang)), tag("div", "haru-muted", note)
        ),
        "index": visit.index.status(embedder).message(visit.lang),
        "today": settings.today,
    }
    state.html(pairs((visit.say(f"ui.home.state.{name}"), value) for name, value in facts.items()))
