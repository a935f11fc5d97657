"""A specialist takes a request in words and returns a report in words. It knows only what it is told."""

from dataclasses import dataclass
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import HumanMessage

from haru.agents import lean as shortcuts
from haru.agents.context import TurnContext
from haru.agents.graph import Agent, Wrapper, build_agent
from haru.agents.guards.answer_check import answer_check
from haru.agents.guards.hand_over import hand_over_if_idle
from haru.agents.guards.receipt import receipt_for, without_receipts
from haru.agents.reports import facts_of
from haru.agents.roles import Role, prompt
from haru.trace import Delegation


@dataclass(frozen=True)
class Report:
    text: str  # for the model; the action agent's ends with its receipt
    facts: dict[str, Any]  # for code: the tool calls behind the text


def build_specialist(model: BaseChatModel, role: Role, lean: bool = False) -> Agent:
    own: list[Wrapper] = [answer_check] if role.key == "solo" else []  # the solo agent faces the customer
    instructions = role.prompt
    if lean:
        own.append(shortcuts.report_by_code)
        instructions += "\n\n" + prompt("lean_specialist")
    tools = [tool.for_langchain for tool in role.tools]
    return build_agent(role.key, model, instructions, tools, *own, lean=lean)


def delegate(specialist: Agent, request: str, turn: TurnContext) -> Report:
    acts = specialist.key == "action"
    words = turn.customer_words if acts else []
    with turn.trace.span(
        Delegation(actor=specialist.key, request=request, customer_words=words)
    ) as delegation:
        loaded = shortcuts.preload_for_specialist(specialist.key, request, turn) if specialist.lean else []
        replies = specialist.run([_briefing(request, words), *loaded], turn)
        delegation.report = without_receipts(replies[-1].text)
        if acts:
            hand_over_if_idle(delegation, turn)
            delegation.receipt = receipt_for(delegation, turn)
        text = "\n".join(filter(None, (delegation.report, delegation.receipt)))
        return Report(text, facts_of(specialist.key, request, turn.trace.children(delegation)))


def _briefing(request: str, customer_words: list[str]) -> HumanMessage:
    """The customer's own words go beside the request, so that no reason is lost or made up on the way."""
    request = request.strip() or "(요청 없음)"
    if not customer_words:
        return HumanMessage(request)
    quoted = "\n".join(f"- {' '.join(words.split())}" for words in customer_words)
    parts = {"request": request, "customer_words": customer_words}
    return HumanMessage(f"{request}\n\n[고객이 한 말]\n{quoted}", additional_kwargs=parts)
