"""Lean mode: the same agents and guards, with code doing the steps that need no judgement."""

import uuid
from typing import Any

from langchain_core.messages import AIMessage, AnyMessage, ToolMessage

from haru.agents.context import TurnContext
from haru.agents.model_call import Handler, Request, Response, written_by_code
from haru.agents.reports import attempted_writes, facts_of, sentences_from
from haru.agents.roles import TOOLS
from haru.agents.tools.base import Result, as_text
from haru.trace import CodeStep
from haru.wording import Lang, say

MORE_TO_ANSWER = {
    "more_to_answer": {"type": "boolean", "description": "처리 결과 말고도 고객에게 답할 것이 남았으면 true"}
}


def preload_for_supervisor(turn: TurnContext) -> list[AnyMessage]:
    """Nearly every turn needs the orders or the grade, so code reports them before the model asks."""
    request = say("agents.lean.request", turn.lang)
    with turn.trace.span(CodeStep(step="preload")) as step:
        orders = TOOLS["get_my_orders"].run(turn, {}, by_code=True)
        member = TOOLS["get_my_membership"].run(turn, {}, by_code=True)
        if turn.failure:
            return []
        lines = [say("agents.lean.member", turn.lang, today=orders["today"], **member)]
        step.text = "\n".join(lines + [_order_line(order, turn.lang) for order in orders["orders"]])
    facts = facts_of("order", request, turn.trace.children(step))
    return _as_if_called("ask_order_agent", {"request": request}, step.text, facts)


def preload_for_specialist(key: str, request: str, turn: TurnContext) -> list[AnyMessage]:
    """The look-ups that the specialist would begin with anyway."""
    first_calls: dict[str, dict[str, dict[str, Any]]] = {
        "order": {"get_my_orders": {}, "get_my_membership": {}},
        "policy": {"search_policy": {"query": request}},
        "action": {"get_my_orders": {}},
    }
    messages: list[AnyMessage] = []
    for name, args in first_calls[key].items():
        result = TOOLS[name].run(turn, args, by_code=True)
        messages += _as_if_called(name, args, as_text(result, turn.lang), result)
    return messages


def report_by_code(request: Request, handler: Handler) -> Response:
    """Once the rules have spoken, a model could only repeat them."""
    results = _latest_results(request.messages)
    settled = [r.artifact for r in results if r.artifact and r.name in TOOLS and TOOLS[r.name].writes]
    if (
        not settled
        or len(settled) < len(results)
        or any(r.get("verdict") == "bad_arguments" for r in settled)
    ):
        return handler(request)
    step = request.runtime.context.trace.add(CodeStep(step="report", text=sentences_from(settled)))
    return written_by_code(step.text)


def answer_by_code(request: Request, handler: Handler) -> Response:
    """After an action that went through, the answer is its receipt in words."""
    turn = request.runtime.context
    results = _latest_results(request.messages)
    settled = attempted_writes(turn.trace.events)
    if not results or not settled or set(turn.trace.route) != {"action"}:
        return handler(request)
    asked = request.messages[-len(results) - 1]
    more = isinstance(asked, AIMessage) and any(c["args"].get("more_to_answer") for c in asked.tool_calls)
    if more or not all(result["ok"] for result in settled):
        return handler(request)
    return written_by_code(turn.trace.add(CodeStep(step="answer", text=sentences_from(settled))).text)


def _latest_results(messages: list[AnyMessage]) -> list[ToolMessage]:
    results: list[ToolMessage] = []
    for message in reversed(messages):
        if not isinstance(message, ToolMessage):
            break
        results.insert(0, message)
    return results


def _as_if_called(name: str, args: dict[str, Any], text: str, artifact: Result) -> list[AnyMessage]:
    call_id = f"code-{uuid.uuid4().hex[:12]}"
    return [
        AIMessage("", tool_calls=[{"name": name, "args": args, "id": call_id}]),
        ToolMessage(text, name=name, tool_call_id=call_id, artifact=artifact),
    ]


def _order_line(order: Result, lang: Lang) -> str:
    name = order["product_name_en"] if lang == "en" and order["product_name_en"] else order["product_name"]
    parts = [say("agents.lean.order", lang, name=name, **order)]
    if order["delivered_at"]:
        parts.append(say("agents.lean.delivered", lang, **order))
    parts += [say("agents.lean.record", lang, **record) for record in order["requests"] or []]
    return " · ".join(parts)
