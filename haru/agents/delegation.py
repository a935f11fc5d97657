"""A specialist takes a request in words and returns a report in words. It knows only what it is told."""

from typing import Any, NamedTuple

from langchain_core.messages import HumanMessage

from haru.agents.agent import Graph
from haru.agents.context import TurnContext
from haru.agents.guards.receipt import without_receipts
from haru.agents.reports import calls_behind
from haru.agents.team import Specialist
from haru.trace import Delegation
from haru.wording import Lang, say


class Report(NamedTuple):
    text: str  # for the model; that of an agent that writes ends with its receipt
    artifact: dict[str, Any]  # for the guards: the tool calls behind the text


def delegate(specialist: Specialist, graph: Graph, request: str, turn: TurnContext) -> Report:
    words = turn.customer_words if specialist.writes else []
    with turn.trace.span(Delegation(actor=specialist.key, request=request, customer_words=words)) as event:
        state = graph.invoke({"messages": [briefing(request, words, turn.lang)]}, context=turn)
        text = str(state["messages"][-1].text)
        event.report = without_receipts(text)
    if turn.seat:
        text = turn.seat.told(turn.trace, event, text)
    return Report(text, calls_behind(specialist.key, request, turn.trace.inside(event)))


def briefing(request: str, customer_words: list[str], lang: Lang) -> HumanMessage:
    """The customer's own words go beside the request, so that no reason is lost or made up on the way."""
    if not customer_words:
        return HumanMessage(request)
    quoted = "\n".join(f"- {' '.join(words.split())}" for words in customer_words)
    return HumanMessage(f"{request}\n\n{say('agents.customer_words', lang)}\n{quoted}")
