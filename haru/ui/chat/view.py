"""The chat page: the conversation on one side, the agents on the other."""

from functools import partial

import streamlit as st

from haru.chat.history import Decision, decisions_for, in_order, turns_of
from haru.chat.turns import Turn
from haru.models.cost import cost
from haru.ui.chat.examples import examples, play, show_examples
from haru.ui.chat.messages import show_decision, show_exchange
from haru.ui.chat.offers import show_offers
from haru.ui.chat.state import ChatState, chat_state
from haru.ui.chat.toolbar import show_toolbar
from haru.ui.refresh import rerun_when_changed, reveal, show_outcome
from haru.ui.sidebar import go_offline
from haru.ui.text import plain
from haru.ui.trace.diagram import at_rest
from haru.ui.trace.route import route_of
from haru.ui.trace.view import show_trace
from haru.ui.visit import Visit

PAGE = 20  # turns drawn until the visitor asks for earlier ones


def show_chat(visit: Visit) -> None:
    state = chat_state(visit)
    _play_first_example(state)
    rerun_when_changed(visit.workspace.revision)
    wanted, conversation = st.session_state.get("turns_wanted", PAGE), state.conversation
    turns = turns_of(conversation, last=wanted + 1) if conversation else []
    decisions = decisions_for(conversation, turns) if conversation else state.news()
    has_earlier, turns = len(turns) > wanted, turns[-wanted:]
    inspected = next(
        (t for t in turns if t.started_time == state.tab.inspected), turns[-1] if turns else None
    )

    show_toolbar(state, any(turn.state != "running" for turn in turns))
    left, right = st.columns(2)
    with left:
        with st.container(height=430, autoscroll=bool(turns), key="messages", gap="xsmall"):
            if has_earlier:
                st.button(
                    visit.say("chat.show_earlier"),
                    on_click=st.session_state.update,
                    kwargs={"turns_wanted": wanted + PAGE},
                )
            _show_conversation(state, turns, decisions, inspected)
            if conversation and turns and not conversation.is_open():
                st.info(visit.say("chat.closed"), icon=":material/history:")
            elif turns and turns[-1].state != "running":
                show_offers(state, turns, decisions)
        _show_input(state, turns)
    with right, st.container(height=600, key="trace-pane"):
        if inspected:
            show_trace(visit, inspected, "chat", turns[: turns.index(inspected)], as_run=lambda setup: setup)
        else:
            st.html(at_rest(visit.mode, visit.haru.roster, visit.lang))
            st.info(visit.say("chat.no_trace"))
    reveal("messages", (turns[-1].started_time, turns[-1].state) if turns else None, its_end=True)
    reveal("trace-pane", state.tab.inspected)  # on a phone it lies below the chat
    show_outcome()


def _play_first_example(state: ChatState) -> None:
    """If Home's button led here."""
    visit, tab = state.visit, state.tab
    if (click := st.session_state.pop("home_click", None)) is None:
        return
    with st.spinner(visit.say("chat.starting")), tab.lock:
        if click != tab.home_click:
            tab.home_click, tab.slow = click, not visit.is_student
            state.open(state.customer_id)
            play(state, examples(state, visit.lang)[0], state.moment([]))


def _show_conversation(
    state: ChatState, turns: list[Turn], decisions: list[Decision], inspected: Turn | None
) -> None:
    visit = state.visit
    for item in in_order(turns, decisions):
        if isinstance(item, Turn):
            show_exchange(visit, item, partial(_show_footer, state, item, item is inspected))
        else:
            show_decision(visit, item)
    if not turns:
        st.caption(plain(visit.say("chat.empty", name=visit.haru.customer(state.customer_id).name)))
        show_examples(state)


def _show_footer(state: ChatState, turn: Turn, is_inspected: bool) -> None:
    visit = state.visit
    route = route_of(turn, lambda key: plain(turn.name_of(key, visit.lang)), 5) or visit.say("trace.no_route")
    st.button(
        f":small[{route} · {visit.say('trace.calls', count=turn.trace.model_calls)}]",
        icon=":material/visibility:" if is_inspected else ":material/search:",
        type="tertiary",
        key=f"inspect-{turn.started_time}",
        on_click=setattr,
        args=(state.tab, "inspected", turn.started_time),
    )


def _show_input(state: ChatState, turns: list[Turn]) -> None:
    visit = state.visit
    not_sent, state.tab.not_sent = state.tab.not_sent, None
    with st.container():  # above the box, which a long message makes taller than the window
        if not_sent:
            st.session_state["message"] = not_sent[0]
            st.error(plain(not_sent[1]), icon=":material/error:")
    st.chat_input(
        visit.say("chat.placeholder"),
        key="message",
        on_submit=lambda: state.send(st.session_state["message"] or ""),
    )
    failure = turns[-1].failure if turns else None
    with st.container(horizontal=True, vertical_alignment="center"):
        if (not_sent or failure or visit.lacks_key) and visit.model_kind != "offline":
            label = visit.say("chat.go_offline")
            st.button(label, key="go_offline", type="primary", on_click=go_offline, args=(visit,))
        elif turns and turns[-1].state != "running":
            st.caption(_totals(visit, turns))


def _totals(visit: Visit, turns: list[Turn]) -> str:
    figures = [
        visit.say("chat.totals", turns=len(turns), calls=sum(turn.trace.model_calls for turn in turns))
    ]
    if counted := [tokens for turn in turns if (tokens := turn.trace.tokens)]:
        sent, received = map(sum, zip(*counted, strict=True))
        figures.append(visit.say("trace.tokens", sent=sent, received=received))
        if (dollars := cost(visit.haru.settings, (sent, received))) is not None:
            figures.append(f"\\${dollars:.4f}")
    return " · ".join(figures)
