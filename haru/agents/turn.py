"""One turn: a message goes to an agent, and an answer comes back."""

import re
import unicodedata
from collections.abc import Sequence

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage

from haru.agents.context import TurnContext
from haru.agents.graph import Agent
from haru.agents.lean import preload_for_supervisor
from haru.agents.roles import SPECIALISTS
from haru.agents.specialists import delegate
from haru.wording import HaruError, say

MAX_MESSAGE = 2000  # characters
REMEMBERED_TURNS = 12  # so that a long conversation costs no more per turn than a short one
QUOTED_TURNS = 4  # how many of the customer's messages the action agent is shown


def checked_message(text: str) -> str:
    text = re.sub(r"[\0\ud800-\udfff]", "", unicodedata.normalize("NFC", text)).strip()
    if not text:
        raise HaruError("agents.empty_message")
    if len(text) > MAX_MESSAGE:
        raise HaruError("agents.long_message", length=len(text), limit=MAX_MESSAGE)
    return text


def take_turn(agent: Agent, history: Sequence[AnyMessage], text: str, turn: TurnContext) -> list[AnyMessage]:
    """Returns the turn's messages: the customer's first and the answer last."""
    message = HumanMessage(text)
    if agent.key in SPECIALISTS:  # a specialist has no memory
        return [message, AIMessage(delegate(agent, text, turn).text)]

    starts = [place for place, earlier in enumerate(history) if earlier.type == "human"]
    remembered = history[starts[-REMEMBERED_TURNS:][0] :] if starts else []
    turn.customer_words = [*(str(history[place].text) for place in starts), text][-QUOTED_TURNS:]
    loaded = preload_for_supervisor(turn) if agent.lean and agent.key == "supervisor" else []
    replies = agent.run([*remembered, message, *loaded], turn)
    if turn.failure and turn.failure.key == "models.failure.blocked":
        # The filter reads the history too, so these words would get every later turn blocked.
        message = HumanMessage(say("models.withheld", turn.lang))
    return [message, *replies]
