"""Empty reply: one retry without tools, then an answer built from the receipts."""

from langchain_core.messages import AIMessage

from haru.agents.model_call import Handler, Request, Response, reply_in
from haru.models.failures import why_empty


def empty_reply(request: Request, handler: Handler) -> Response:
    turn = request.runtime.context
    without_tools = request.override(tools=[])
    response = handler(request if turn.tools_allowed else without_tools)
    if not is_empty(reply_in(response)) or turn.is_off("empty_reply"):
        return response
    turn.intervened("empty_reply")
    failure = why_empty(reply_in(response))
    # A garbled tool call never ran and is still wanted, so that retry alone keeps its tools.
    garbled = failure.key == "models.failure.malformed"
    retried = handler(request if garbled else without_tools) if turn.tools_allowed else response
    if is_empty(reply_in(retried)):
        raise failure  # `wind_up` answers from the receipts
    return retried


def is_empty(reply: AIMessage) -> bool:
    return not reply.tool_calls and not reply.text.strip()
