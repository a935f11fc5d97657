"""A search as the policy agent makes it, and the agent's own answer to the same question."""

from functools import partial

import streamlit as st

from haru.chat.turns import Turn
from haru.policy import Hit
from haru.policy.index import LONGEST_QUERY
from haru.policy.map import ChunkMap, chunk_map
from haru.ui.index import state
from haru.ui.index.cards import chunk_card
from haru.ui.index.map import map_figure
from haru.ui.refresh import attempt
from haru.ui.text import Html, plain, tag
from haru.ui.trace.view import show_trace
from haru.ui.visit import Visit

_EXAMPLES = ("fee", "everyday", "abroad")


def show_search(visit: Visit) -> None:
    query = _ask_for_query(visit)
    if not query:
        st.info(visit.say("index_page.search.empty"))
        return
    with st.spinner(visit.say("index_page.search.loading")):
        hits, cutoff, drawn = _search(visit, query)
    with st.container():
        _show_answer(visit, query)
    left, right = st.columns([11, 9], gap="medium")
    left.html(tag("div", "haru-chunks", *_ranked(visit, hits, cutoff)))
    right.plotly_chart(map_figure(drawn, visit.lang), key="chunk-map", config={"displayModeBar": False})
    right.caption(visit.say("index_page.map.caption"))


def _ask_for_query(visit: Visit) -> str:
    examples = [visit.say(f"index_page.example.{name}") for name in _EXAMPLES]
    key = f"index-query-{visit.lang}"
    st.session_state.setdefault(key, examples[0])
    row = st.container(horizontal=True, vertical_alignment="bottom")
    query = row.text_input(
        visit.say("index_page.search.label"), key=key, max_chars=LONGEST_QUERY, persist_state="session"
    )
    row.button(
        visit.say("index_page.search.ask"),
        icon=":material/smart_toy:",
        key="ask-agent",
        on_click=attempt,
        args=(visit, partial(_ask_agent, visit, key)),
    )
    with st.container(horizontal=True, gap="small"):
        for example in examples:
            st.button(
                example, type="tertiary", icon=":material/search:", on_click=_choose, args=(key, example)
            )
    return query.strip()


def _choose(key: str, query: str) -> None:
    st.session_state[key] = query


def _search(visit: Visit, query: str) -> tuple[list[Hit], float, ChunkMap]:
    """Remembered until the query or the index changes, since with Gemini each search is a paid call."""
    index, remote = visit.index, state.embedder(visit)
    asked = query, index.consult(lambda _, build: build, remote), remote and remote.name
    result: tuple[list[Hit], float, ChunkMap]
    last, result = st.session_state.get("index-search", (None, None))
    if last != asked:
        hits = index.search(query, remote)
        result = hits, index.cutoff(remote), chunk_map(index, query, hits, remote)
        st.session_state["index-search"] = asked, result
    return result


def _ranked(visit: Visit, hits: list[Hit], cutoff: float) -> list[Html]:
    cards = [
        chunk_card(hit, _score_bar(hit, cutoff), str(place), faint=not hit.found)
        for place, hit in enumerate(hits, 1)
    ]
    found = sum(hit.found for hit in hits)
    if found == len(hits):
        return [tag("p", "haru-muted", visit.say("index_page.search.all_found", cutoff=cutoff)), *cards]
    line = visit.say("index_page.search.cutoff" if found else "index_page.search.nothing", cutoff=cutoff)
    return [*cards[:found], tag("div", "haru-cutoff", line), *cards[found:]]


def _score_bar(hit: Hit, cutoff: float) -> Html:
    shares = f"--score: {max(hit.score, 0):.0%}; --cutoff: {max(cutoff, 0):.0%}"
    return tag("span", "haru-score", tag("i", "", style=shares), f"{hit.score:.2f}")


def _ask_agent(visit: Visit, key: str) -> None:
    from haru.agents.team.policy import policy

    chat = visit.haru.new_chat(visit.scratch("index"), setup=visit.setup(alone=policy))
    st.session_state["index-turn"] = chat.start(st.session_state[key]), state.status(visit).build


def _show_answer(visit: Visit, query: str) -> None:
    turn: Turn | None
    turn, build = st.session_state.get("index-turn", (None, None))
    if turn is None or turn.said.split() != query.split() or build != state.status(visit).build:
        return
    running = turn.state == "running"
    with st.container(border=True, key="agent-answer"):
        if not running:
            st.caption(visit.say("index_page.search.answer", model=plain(turn.model_label(visit.lang))))
            st.markdown(plain(turn.answer))
        with st.expander(visit.say("index_page.search.trace"), expanded=running):
            show_trace(visit, turn, "index-trace")
