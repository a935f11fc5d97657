"""The innermost wrapper: makes the model call and notes it in the trace."""

import json
from collections.abc import Callable
from typing import Any, cast

from langchain.agents.middleware import ModelRequest, ModelResponse
from langchain_core.messages import AIMessage

from haru.agents.context import TurnContext
from haru.agents.tools.base import as_failure
from haru.models.failures import call_patiently
from haru.trace import ModelCall

Request = ModelRequest[TurnContext]
Response = ModelResponse[Any]
Handler = Callable[[Request], Response]


def traced(actor: str) -> Callable[[Request, Handler], Response]:
    def trace_model_call(request: Request, handler: Handler) -> Response:
        turn = request.runtime.context
        with turn.trace.span(ModelCall(actor=actor, characters=_characters(request))) as call:
            try:
                response = call_patiently(lambda: handler(request))
            except Exception as error:
                failure = as_failure(error)
                call.error = failure.message(turn.lang)
                raise failure from None
            _note(call, reply_in(response))
            return response

    return trace_model_call


def reply_in(response: Response) -> AIMessage:
    return cast(AIMessage, response.result[-1])


def written_by_code(text: str) -> Response:
    """A reply that takes the place of the model's."""
    return ModelResponse(result=[AIMessage(text, response_metadata={"written_by": "code"})])


def _note(call: ModelCall, reply: AIMessage) -> None:
    call.text = str(reply.text)
    call.tools = [chosen["name"] for chosen in reply.tool_calls]
    if reply.usage_metadata:
        call.input_tokens = reply.usage_metadata["input_tokens"]
        call.output_tokens = reply.usage_metadata["output_tokens"]
    call.understood = reply.response_metadata.get("understood", [])
    call.why = reply.response_metadata.get("why", {})
    call.injected = reply.response_metadata.get("injected")


def _characters(request: Request) -> int:
    """The prompt, the messages and the tools' definitions."""
    tools = [(tool.name, tool.description, tool.args) for tool in request.tools if not isinstance(tool, dict)]
    texts = [request.system_prompt or "", *(message.text for message in request.messages)]
    return sum(map(len, texts)) + len(json.dumps(tools, ensure_ascii=False))
