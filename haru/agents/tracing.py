"""The two middlewares that write the trace: one for model calls, one for tool calls."""

from typing import Any

from langchain.agents.middleware import AgentMiddleware, AgentState, wrap_tool_call
from langchain.tools.tool_node import ToolCallRequest
from langchain_core.messages import AIMessage, SystemMessage
from langchain_core.tools import BaseTool
from langchain_core.utils.function_calling import convert_to_openai_tool

from haru.agents.context import TurnContext
from haru.agents.middleware import Handler, Request, Response, ToolHandler, ToolResponse, reply_in, turn_of
from haru.agents.tools.calling import traced_call
from haru.models.failures import call_patiently
from haru.models.replies import fault_in
from haru.trace import ModelCall, Trace
from haru.trace.sent import Part, definition_of, note_reply, note_sent
from haru.wording import as_failure


class TraceModelCalls(AgentMiddleware[AgentState[Any], TurnContext]):
    """Goes last in an agent's list, so that it sees exactly what is sent and what comes back."""

    def __init__(self, actor: str) -> None:
        self.actor = actor
        self._definitions: dict[str, tuple[BaseTool, Part]] = {}

    def wrap_model_call(self, request: Request, handler: Handler) -> Response:
        turn = turn_of(request)
        trace, seat = turn.trace, turn.seat
        with trace.span(ModelCall(actor=self.actor)) as call:
            if seat and (prompt := seat.prompt_for(trace, call)):
                request = request.override(system_message=SystemMessage(prompt))
            messages = [*filter(None, [request.system_message]), *request.messages]
            note_sent(trace, call, messages, [self._definition(tool) for tool in request.tools])
            try:
                given = seat.reply_to(trace, call) if seat else None
                response = Response(result=[given]) if given else call_patiently(lambda: handler(request))
            except Exception as error:
                failure = as_failure(error)
                call.error = failure.message(turn.lang)
                raise failure from None
            _note(trace, call, reply_in(response))
            return response

    def _definition(self, tool: BaseTool | dict[str, Any]) -> Part:
        """Working one out takes longer than the rest of the tracing, so it is done once for each tool."""
        if isinstance(tool, dict):
            return definition_of(tool)
        known = self._definitions.get(tool.name)
        if known is None or known[0] is not tool:
            known = self._definitions[tool.name] = (tool, definition_of(convert_to_openai_tool(tool)))
        return known[1]


def _trace_tool_call(request: ToolCallRequest, handler: ToolHandler) -> ToolResponse:
    return traced_call(turn_of(request), request.tool, request.tool_call, lambda: handler(request))


trace_tool_calls: AgentMiddleware[Any, Any] = wrap_tool_call(_trace_tool_call)


def _note(trace: Trace, call: ModelCall, reply: AIMessage) -> None:
    note_reply(trace, call, reply)
    call.fault = fault.key if (fault := fault_in(reply)) else None
    call.thinking = reply.response_metadata.get("thinking") or ""
    call.understood = reply.response_metadata.get("understood", [])
    call.why = reply.response_metadata.get("why", {})
    call.injected = reply.response_metadata.get("injected")
