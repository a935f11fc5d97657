"""Lean mode's four middlewares. Each saves a model call whose result code can foresee."""

import json
from functools import lru_cache
from typing import Any

from langchain.agents.middleware import AgentMiddleware, AgentState, before_agent, wrap_model_call
from langchain_core.messages import AIMessage, AnyMessage, ToolMessage
from langgraph.runtime import Runtime

from haru.agents.context import TurnContext
from haru.agents.facts.wishes import left_to_do
from haru.agents.middleware import Handler, Request, Response, turn_of, written_by_code
from haru.agents.reports import in_words, is_stray, outcomes_of, results_in
from haru.agents.team import Specialist, Team
from haru.agents.tools.calling import call_tool, message_from
from haru.agents.tools.orders import get_my_membership, get_my_orders
from haru.agents.tools.policies import search_policy
from haru.agents.tools.results import Membership, Orders
from haru.models.offline.phrase.delegations import write_delegation
from haru.models.offline.phrase.reports import write_report
from haru.trace import CodeStep, Delegation, ToolCall
from haru.wording import Lang

Update = dict[str, Any] | None
_PRELOADED = {tool.name: tool for tool in (get_my_orders, get_my_membership)}


def preload_orders(team: Team) -> AgentMiddleware[Any, Any]:
    """Nearly every turn needs the orders or the grade, so code reports them before the supervisor asks.

    The report goes with each call of this turn, and not into the history: the next turn gets a fresh one.
    """
    holder = next((m for m in team if set(_PRELOADED) <= _tools_of(m)), None)

    @wrap_model_call
    def preload(request: Request, handler: Handler) -> Response:
        turn, messages = turn_of(request), list(request.messages)
        if holder and turn.tools_allowed and (text := _orders_and_grade(turn)):
            asked = "\n".join(write_delegation(name, {}, turn.lang) for name in _PRELOADED)
            report = ToolMessage(text, name=f"ask_{holder.key}_agent", tool_call_id="preloaded")
            after = max(place for place, message in enumerate(messages) if message.type == "human") + 1
            messages[after:after] = _as_if_called(report, {holder.argument: asked})
        return handler(request.override(messages=messages))

    return preload


def _orders_and_grade(turn: TurnContext) -> str:
    """Looked up once in a turn."""
    for earlier in turn.trace.of(CodeStep):
        if earlier.step == "preload":
            return earlier.text
    with turn.trace.span(CodeStep(step="preload")) as step:
        results = {name: call_tool(tool, {}, turn) for name, tool in _PRELOADED.items()}
        if all(isinstance(result, Orders | Membership) for result in results.values()):
            step.text = "\n\n".join(_report(name, str(each), turn.lang) for name, each in results.items())
    return step.text


@lru_cache(maxsize=256)  # most turns find the orders as the last one left them
def _report(tool: str, result: str, lang: Lang) -> str:
    return write_report(tool, json.loads(result), lang)


def preload_look_ups(member: Specialist) -> AgentMiddleware[Any, Any]:
    """The look-ups that a specialist with these tools would begin with anyway."""

    @before_agent
    def preload(state: AgentState[Any], runtime: Runtime[TurnContext]) -> Update:
        turn, messages, request = runtime.context, [], state["messages"][0].text
        theirs = turn.counter.shop.orders_of(turn.customer.customer_id)
        if member.writes and any(order.order_id in request for order in theirs):
            return None  # it needs the orders only to find the number
        query = {"query": request}
        for tool, args in ((get_my_orders, {}), (get_my_membership, {}), (search_policy, query)):
            if tool.name in _tools_of(member):
                messages += _as_if_called(message_from(tool, args, turn), args)
        return {"messages": messages}

    return preload


@wrap_model_call
def report_by_code(request: Request, handler: Handler) -> Response:
    """Once the rules have spoken on all that was asked, the specialist could only repeat them."""
    turn, delegation = turn_of(request), turn_of(request).trace.current
    if not isinstance(delegation, Delegation):
        return handler(request)
    calls = [event for event in turn.trace.inside(delegation) if isinstance(event, ToolCall)]
    latest = calls[len(calls) - len(_latest_results(request.messages)) :]
    settled = latest and all(outcomes_of([call]) and not is_stray(call, turn) for call in latest)
    if not settled or left_to_do(turn, delegation.request):
        return handler(request)
    return written_by_code(turn.trace.add(CodeStep(step="report", text=in_words(outcomes_of(calls)))).text)


@wrap_model_call
def answer_by_code(request: Request, handler: Handler) -> Response:
    """When all that the customer wanted has been filed, the answer is the receipt in words."""
    turn = turn_of(request)
    reports, outcomes = _latest_results(request.messages), outcomes_of(turn.trace.events)
    only_writers = all(delegation.receipt for delegation in turn.trace.of(Delegation))
    if not (any(results_in(reports)) and outcomes and only_writers and all(each.ok for each in outcomes)):
        return handler(request)
    asked = request.messages[-len(reports) - 1]
    more = isinstance(asked, AIMessage) and any(c["args"].get("more_to_answer") for c in asked.tool_calls)
    if more or left_to_do(turn):
        return handler(request)
    return written_by_code(turn.trace.add(CodeStep(step="answer", text=in_words(outcomes))).text)


def _tools_of(member: Specialist) -> set[str]:
    return {tool.name for tool in member.tools}


def _latest_results(messages: list[AnyMessage]) -> list[ToolMessage]:
    results: list[ToolMessage] = []
    for message in reversed(messages):
        if not isinstance(message, ToolMessage):
            break
        results.insert(0, message)
    return results


def _as_if_called(result: ToolMessage, args: dict[str, Any]) -> list[AnyMessage]:
    return [
        AIMessage("", tool_calls=[{"name": result.name, "args": args, "id": result.tool_call_id}]),
        result,
    ]
