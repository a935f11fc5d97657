"""The two middlewares that write the trace: one for model calls, one for tool calls."""

import json
from typing import Any

from langchain.agents.middleware import AgentMiddleware, AgentState, wrap_tool_call
from langchain.tools.tool_node import ToolCallRequest
from langchain_core.messages import AIMessage

from haru.agents.context import TurnContext
from haru.agents.middleware import Handler, Request, Response, ToolHandler, ToolResponse, reply_in, turn_of
from haru.agents.tools.calling import traced_call
from haru.models.failures import call_patiently
from haru.trace import ModelCall
from haru.wording import as_failure


class TraceModelCalls(AgentMiddleware[AgentState[Any], TurnContext]):
    """Goes last in an agent's list, so that it sees exactly what is sent and what comes back."""

    def __init__(self, actor: str) -> None:
        self.actor = actor

    def wrap_model_call(self, request: Request, handler: Handler) -> Response:
        turn = turn_of(request)
        with turn.trace.span(ModelCall(actor=self.actor, characters=_characters(request))) as call:
            try:
                response = call_patiently(lambda: handler(request))
            except Exception as error:
                failure = as_failure(error)
                call.error = failure.message(turn.lang)
                raise failure from None
            _note(call, reply_in(response))
            return response


def _trace_tool_call(request: ToolCallRequest, handler: ToolHandler) -> ToolResponse:
    return traced_call(turn_of(request), request.tool, request.tool_call, lambda: handler(request))


trace_tool_calls: AgentMiddleware[Any, Any] = wrap_tool_call(_trace_tool_call)


def _note(call: ModelCall, reply: AIMessage) -> None:
    call.text = str(reply.text)
    call.tools = [chosen["name"] for chosen in reply.tool_calls]
    if reply.usage_metadata:
        call.input_tokens = reply.usage_metadata["input_tokens"]
        call.output_tokens = reply.usage_metadata["output_tokens"]
    call.thinking = reply.response_metadata.get("thinking") or ""
    call.understood = reply.response_metadata.get("understood", [])
    call.why = reply.response_metadata.get("why", {})
    call.injected = reply.response_metadata.get("injected")


def _characters(request: Request) -> int:
    """The prompt, the messages and the tools' definitions."""
    tools = [(tool.name, tool.description, tool.args) for tool in request.tools if not isinstance(tool, dict)]
    texts = [request.system_prompt or "", *(message.text for message in request.messages)]
    return sum(map(len, texts)) + len(json.dumps(tools, ensure_ascii=False))
