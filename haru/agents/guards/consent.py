"""Consent: an order is changed only as the customer asked. In doubt, nothing is written and code asks."""

from typing import Any

from langchain.agents.middleware import AgentMiddleware, AgentState
from langchain.tools.tool_node import ToolCallRequest
from langchain_core.messages import ToolMessage

from haru.agents.context import TurnContext
from haru.agents.facts.vouching import vouch
from haru.agents.middleware import (
    Handler,
    Request,
    Response,
    ToolHandler,
    ToolResponse,
    turn_of,
    written_by_code,
)
from haru.agents.proposals import hold, request_in, settle_proposals


class Consent(AgentMiddleware[AgentState[Any], TurnContext]):
    def wrap_tool_call(self, request: ToolCallRequest, handler: ToolHandler) -> ToolResponse:
        """Before the write: did the customer ask for this, and is every detail theirs?"""
        turn, change = turn_of(request), request_in(request.tool_call)
        if change is None or not turn.dialogue or turn.is_off("consent"):
            return handler(request)
        vouched = vouch(change, turn)
        if not vouched.doubts:
            turn.passed("consent")
            return handler(request)
        turn.intervened("consent", *vouched.doubts)
        return ToolMessage(str(hold(vouched, turn)), tool_call_id=request.tool_call["id"])

    def wrap_model_call(self, request: Request, handler: Handler) -> Response:
        """After code has asked: a yes files exactly what was named, and no model has a say in it."""
        turn = turn_of(request)
        answer = settle_proposals(turn) if turn.calls == 0 else None
        return written_by_code(answer) if answer else handler(request)


consent = Consent()
