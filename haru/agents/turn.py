"""One turn: a message goes to an agent, and an answer comes back."""

import re
import unicodedata
from collections.abc import Sequence

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage
from langsmith import tracing_context

from haru.agents.agent import Agent
from haru.agents.context import TurnContext
from haru.agents.delegation import delegate
from haru.wording import HaruError, say

MAX_MESSAGE = 2000  # characters
REMEMBERED_TURNS = 12  # so that a long conversation costs no more per turn than a short one


def storable(text: str) -> str:
    return re.sub(r"[\0\ud800-\udfff]", "", unicodedata.normalize("NFC", text)).strip()


def checked_message(text: str) -> str:
    text = storable(text)
    if not text:
        raise HaruError("agents.empty_message")
    if len(text) > MAX_MESSAGE:
        raise HaruError("agents.long_message", length=len(text), limit=MAX_MESSAGE)
    return text


def take_turn(agent: Agent, history: Sequence[AnyMessage], text: str, turn: TurnContext) -> list[AnyMessage]:
    """Returns the turn's messages: the customer's first and the answer last."""
    message = HumanMessage(text)
    if agent.alone:  # a specialist has no memory
        with tracing_context(enabled=False):
            return [message, AIMessage(delegate(agent.alone, agent.graph(turn.lang), text, turn).text)]

    starts = [place for place, earlier in enumerate(history) if earlier.type == "human"]
    remembered = history[starts[-REMEMBERED_TURNS:][0] :] if starts else []
    replies = agent.run([*remembered, message], turn)
    if turn.failure and turn.failure.key == "models.failure.blocked":
        # The filter reads the history too, so these words would get every later turn blocked.
        message = HumanMessage(say("models.withheld", turn.lang))
    return [message, *replies]
