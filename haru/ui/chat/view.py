"""The chat page: the conversation on one side, the agents on the other."""

from functools import partial

import streamlit as st

from haru.chat.history import decisions_for, turns_of
from haru.chat.turns import Turn
from haru.models.cost import cost
from haru.ui.chat.examples import examples, next_line, show_examples
from haru.ui.chat.messages import show_decisions, show_exchange
from haru.ui.chat.state import ChatState, chat_state
from haru.ui.chat.toolbar import show_toolbar
from haru.ui.refresh import rerun_when_changed, show_outcome
from haru.ui.sidebar import choose, page_link
from haru.ui.text import plain
from haru.ui.trace import show_trace
from haru.ui.trace.diagram import overview
from haru.ui.visit import Visit

PAGE = 20  # turns drawn until the visitor asks for earlier ones


def show_chat(visit: Visit) -> None:
    state = chat_state(visit)
    if st.session_state.pop("first_conversation", False):
        st.session_state["slow_motion"] = not visit.is_student
        state.open(state.customer_id)
        with st.spinner(visit.say("chat.starting")):
            state.send(next(iter(examples(state).values()))[0])
    rerun_when_changed(visit.workspace.revision)
    wanted = st.session_state.get("turns_wanted", PAGE)
    turns = turns_of(state.conversation, last=wanted + 1) if state.conversation else []
    has_earlier, turns = len(turns) > wanted, turns[-wanted:]
    inspected = next(
        (t for t in turns if t.started_time == st.session_state.get("inspected")),
        turns[-1] if turns else None,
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
            _show_conversation(state, turns, inspected)
        _show_input(state, turns)
    with right, st.container(height=600, key="trace-pane"):
        if inspected:
            show_trace(visit, inspected, "chat", turns[: turns.index(inspected)])
        else:
            st.html(overview(visit.haru.roster, visit.lang, whole=False))
            st.info(visit.say("chat.no_trace"))
    show_outcome()


def _show_conversation(state: ChatState, turns: list[Turn], inspected: Turn | None) -> None:
    visit = state.visit
    if not turns or not state.conversation:
        st.caption(plain(visit.say("chat.empty", name=visit.haru.customer(state.customer_id).name)))
        show_examples(state)
        return
    decisions = decisions_for(state.conversation)
    for turn in turns:
        before = [record for record in decisions if (record.decided_time or 0) < turn.started_time]
        decisions = decisions[len(before) :]
        show_decisions(visit, before)
        show_exchange(visit, turn, partial(_show_footer, visit, turn, turn is inspected))
    show_decisions(visit, decisions)
    if turns[-1].state != "running":
        _show_next_steps(state, turns, decided=bool(decisions))


def _show_footer(visit: Visit, turn: Turn, is_inspected: bool) -> None:
    route = " → ".join(plain(turn.name_of(key, visit.lang)) for key in turn.trace.route[:5]) or visit.say(
        "trace.no_route"
    )
    st.button(
        f":small[{route} · {visit.say('trace.calls', count=turn.trace.model_calls)}]",
        icon=":material/visibility:" if is_inspected else ":material/search:",
        type="tertiary",
        key=f"inspect-{turn.started_time}",
        on_click=st.session_state.update,
        kwargs={"inspected": turn.started_time},
    )


def _show_next_steps(state: ChatState, turns: list[Turn], decided: bool) -> None:
    visit, last = state.visit, turns[-1]
    if not decided and any(made.record.get("status") == "승인대기" for made in last.records):
        page_link(visit, "desk", visit.say("chat.to_desk"))
    if line := next_line(state, [turn.said for turn in turns]):
        with st.container(key="examples"):
            label = f"**{visit.say('chat.next_line')}**  \n{plain(line)}"
            st.button(label, key="next_line", on_click=state.send, args=(line,), width="stretch", wrap=True)


def _show_input(state: ChatState, turns: list[Turn]) -> None:
    visit = state.visit
    not_sent = st.session_state.pop("not_sent", None)
    with st.container():  # above the box, which a long message makes taller than the window
        if not_sent:
            st.error(plain(not_sent), icon=":material/error:")
    st.chat_input(
        visit.say("chat.placeholder"),
        key="message",
        on_submit=lambda: state.send(st.session_state["message"] or ""),
    )
    failure = turns[-1].failure if turns else None
    with st.container(horizontal=True, vertical_alignment="center"):
        if (not_sent or failure) and visit.model_kind != "offline":
            go_offline = partial(choose, "model", "offline", visit.haru.settings.model_kind)
            st.button(visit.say("chat.go_offline"), key="go_offline", type="primary", on_click=go_offline)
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
