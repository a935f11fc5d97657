"""Short names for what LangChain hands to a middleware, and for what Haru's hand back."""

from collections.abc import Callable
from typing import Any, cast

from langchain.agents.middleware import ModelRequest, ModelResponse
from langchain.tools.tool_node import ToolCallRequest
from langchain_core.messages import AIMessage, ToolMessage
from langgraph.types import Command

from haru.agents.context import TurnContext

Request = ModelRequest[TurnContext]
Response = ModelResponse[Any]
Handler = Callable[[Request], Response]
ToolResponse = ToolMessage | Command[Any]
ToolHandler = Callable[[ToolCallRequest], ToolResponse]


def turn_of(request: Request | ToolCallRequest) -> TurnContext:
    return cast(TurnContext, request.runtime.context)


def reply_in(response: Response) -> AIMessage:
    return cast(AIMessage, response.result[-1])


def reworded(response: Response, text: str, **metadata: Any) -> Response:
    """The reply with another text. It keeps its token counts, and the signature that Gemini wants back."""
    reply = reply_in(response)
    changes: dict[str, Any] = {"response_metadata": reply.response_metadata | metadata}
    if text != reply.text.strip():
        changes["content"] = text
    return ModelResponse(result=[*response.result[:-1], reply.model_copy(update=changes)])


def written_by_code(text: str) -> Response:
    """A reply that takes the place of the model's."""
    return ModelResponse(result=[AIMessage(text, response_metadata={"written_by": "code"})])
