"""Choosing how to split and embed, with a preview of the chunks, and the rebuild."""

from functools import partial
from statistics import fmean

import streamlit as st

from haru.policy import Splitting
from haru.policy.chunks import LARGEST, SMALLEST
from haru.policy.embedders import OFFLINE
from haru.ui.index import state
from haru.ui.index.cards import chunk_card
from haru.ui.index.score import show_change
from haru.ui.refresh import attempt
from haru.ui.text import plain, tag
from haru.ui.visit import Visit

_MOST_SHOWN = 100


def show_chunks(visit: Visit) -> None:
    build = state.status(visit).build
    side, main = st.columns([4, 6], gap="medium")
    with side, st.container(gap="xsmall"):
        splitting = _choose_splitting(visit, build.splitting if build else Splitting())
        remotely = _choose_embedder(visit, build is None or build.embedder != OFFLINE)
        st.button(
            visit.say("index_page.chunks.rebuild"),
            type="primary",
            icon=":material/refresh:",
            key="rebuild",
            disabled=state.job() is not None,
            on_click=attempt,
            args=(visit, partial(state.start_rebuild, visit, splitting, remotely)),
        )
        show_change(visit)
    with main:
        _show_preview(visit, splitting)


def _choose_splitting(visit: Visit, current: Splitting) -> Splitting:
    for name in ("by", "size", "overlap"):
        st.session_state.setdefault(f"index-{name}", getattr(current, name))
    by = st.radio(
        visit.say("index_page.chunks.by"),
        ["article", "size"],
        format_func=lambda name: visit.say(f"index_page.chunks.by_{name}"),
        horizontal=True,
        key="index-by",
        persist_state="session",
    )
    st.caption(visit.say(f"index_page.chunks.about_{by}"))
    if by == "article":
        return Splitting()
    left, right = st.columns(2)
    size = left.number_input(
        visit.say("index_page.chunks.size"),
        SMALLEST,
        LARGEST,
        step=50,
        key="index-size",
        persist_state="session",
    )
    st.session_state["index-overlap"] = min(st.session_state["index-overlap"], size // 2)
    overlap = right.number_input(
        visit.say("index_page.chunks.overlap"),
        0,
        LARGEST // 2,
        step=10,
        key="index-overlap",
        persist_state="session",
    )
    return Splitting("size", size, overlap)


def _choose_embedder(visit: Visit, remote_now: bool) -> bool:
    """Whether to embed with Gemini. Only a visitor on Gemini could search such an index, so only they may."""
    at_hand = visit.model_kind == "gemini"
    choice = st.radio(
        visit.say("index_page.chunks.embedder"),
        [OFFLINE, "gemini"],
        int(at_hand and remote_now),
        format_func=lambda name: visit.say(f"index_page.chunks.{name}"),
        horizontal=True,
        disabled=not at_hand,
        key=f"index-embedder-{at_hand}",
    )
    about = visit.say(f"index_page.chunks.about_{choice}", model=plain(visit.haru.settings.embedding_model))
    st.caption(about if at_hand else f"{about} {visit.say('index_page.chunks.needs_gemini')}")
    return choice == "gemini"


def _show_preview(visit: Visit, splitting: Splitting) -> None:
    chunks = visit.index.preview(splitting)
    titles = list(dict.fromkeys(c.doc_title for c in sorted(chunks, key=lambda c: c.lang != visit.lang)))
    mean = fmean(len(chunk.text) for chunk in chunks)
    title = st.selectbox(visit.say("index_page.chunks.preview", count=len(chunks), mean=mean), titles)
    chosen = [chunk for chunk in chunks if chunk.doc_title == title]
    cards = [
        chunk_card(
            chunk,
            tag("span", "haru-muted", visit.say("index_page.chunks.length", length=len(chunk.text))),
            str(number),
        )
        for number, chunk in enumerate(chosen[:_MOST_SHOWN], 1)
    ]
    if len(chosen) > _MOST_SHOWN:
        cards.append(
            tag("p", "haru-muted", visit.say("index_page.chunks.more", count=len(chosen) - _MOST_SHOWN))
        )
    st.html(tag("div", "haru-chunks preview", *cards))
