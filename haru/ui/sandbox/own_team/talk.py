"""Chatting with a team. A team that has changed starts a new conversation, so that it is judged afresh."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from haru.agents.patterns import find_pattern
from haru.agents.turn import checked_message
from haru.chat.history import turns_of
from haru.chat.turns import Turn
from haru.ledger.conversations import Conversation, find_conversations, start_conversation
from haru.sandbox.own_team.design import Design
from haru.sandbox.own_team.example import EXAMPLE, badly_described
from haru.ui.chat.messages import show_exchange
from haru.ui.lab.save import save_scenario_button
from haru.ui.page import plain_errors
from haru.ui.refresh import reveal
from haru.ui.sandbox.place import Workplace
from haru.ui.text import plain
from haru.ui.trace.view import show_trace
from haru.ui.visit import Visit

EARLIER = 10  # turns shown


@dataclass(frozen=True)
class Talk:
    conversation_id: str
    design: Design
    spoilt: bool  # the example was given a bad description for it


def show_talk(place: Workplace, design: Design, key: str = "team-talk") -> None:
    visit = place.visit
    question, has_example = visit.say("own_team.example.question"), bool(design.role(EXAMPLE))
    asked = spoilt = False
    with st.container(key="team-talk-top", gap="xsmall"):
        typed = st.chat_input(visit.say("own_team.message"), key=f"{key}-message")
        if has_example:
            button = partial(st.container(horizontal=True, gap="xsmall").button, icon=":material/play_arrow:")
            asked = button(plain(question), key="team-ask")
            if find_pattern(design.pattern).delegates:  # a single agent never reads the description
                spoilt = button(visit.say("own_team.ask_spoilt"), key="team-spoil")
    with st.container(), plain_errors(visit.lang):
        if asked or spoilt:
            st.session_state.pop(key, None)
            _send(place, badly_described(design, visit.lang) if spoilt else design, question, key, spoilt)
        elif typed:
            try:
                _send(place, design, typed, key)
            except Exception:
                st.code(typed, language=None, wrap_lines=True)  # the box has been emptied
                raise

    conversation = _conversation(place, key)
    turns = turns_of(conversation, last=EARLIER + 1) if conversation else []
    if not conversation or not turns:
        st.info(visit.say("own_team.empty.ask" if has_example else "own_team.empty.start"))
    else:
        _show_turns(place.visit, design, conversation, turns, key)
    reveal("team-answer", turns and (turns[-1].started_time, turns[-1].state))


def _show_turns(
    visit: Visit, design: Design, conversation: Conversation, turns: list[Turn], key: str
) -> None:
    talk: Talk = st.session_state[key]
    if talk.spoilt:
        words = visit.say("own_team.example.bad_description")
        st.warning(plain(visit.say("own_team.spoilt", description=words)))
    elif talk.design != design:
        st.caption(visit.say("own_team.outdated"))
    if earlier := turns[:-1]:
        with st.expander(visit.say("own_team.earlier", count=len(earlier))):
            for turn in earlier:
                show_exchange(visit, turn)
    with st.container(key="team-answer"):
        show_exchange(visit, turns[-1])
    with st.container(key="team-trace"):
        show_trace(visit, turns[-1], key, earlier)
    if turns[-1].state == "done" and not talk.spoilt:
        save_scenario_button(visit, conversation)


def _send(place: Workplace, design: Design, text: str, key: str, spoilt: bool = False) -> None:
    text, conversation = checked_message(text), _conversation(place, key)
    if not conversation or st.session_state[key].design != design:
        conversation = start_conversation(place.workspace, place.customer_id)
    place.visit.haru.chat(conversation, design.applied_to(place.visit.setup())).start(text)
    st.session_state[key] = Talk(conversation.id, design, spoilt)


def _conversation(place: Workplace, key: str) -> Conversation | None:
    """None after a reset, or a change of customer."""
    if talk := st.session_state.get(key):
        found = find_conversations(place.workspace, id=talk.conversation_id, customer_id=place.customer_id)
        return next((each for each in found if each.is_open()), None)
    return None
