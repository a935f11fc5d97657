"""Calling a tool, for a model or for code: the call is traced, its result is typed, and it never raises."""

import uuid
from collections.abc import Callable
from functools import lru_cache
from typing import Any, cast, get_origin, get_type_hints

from langchain.tools import ToolRuntime
from langchain_core.messages import ToolCall as ChosenCall
from langchain_core.messages import ToolMessage
from langchain_core.tools import BaseTool
from langchain_core.tools import tool as make_tool
from langgraph.errors import GraphBubbleUp
from langsmith import tracing_context
from pydantic import BaseModel, ValidationError

from haru.agents.context import TurnContext
from haru.agents.middleware import ToolResponse
from haru.agents.tools.results import Failed, Result, read_result
from haru.trace import ToolCall
from haru.wording import as_failure, say


def writes(tool: BaseTool | Callable[..., Any]) -> BaseTool:
    """Marks a tool as one that changes something. Put it above `@tool`."""
    tool = tool if isinstance(tool, BaseTool) else make_tool(tool)
    tool.metadata = {**(tool.metadata or {}), "writes": True}
    return tool


def is_writing(tool: object) -> bool:
    return isinstance(tool, BaseTool) and bool((tool.metadata or {}).get("writes"))


def call_tool(tool: BaseTool, args: dict[str, Any], turn: TurnContext, *, by_code: bool = True) -> Result:
    """Call a tool with no model."""
    return read_result(message_from(tool, args, turn, by_code=by_code).artifact)


def message_from(
    tool: BaseTool, args: dict[str, Any], turn: TurnContext, *, by_code: bool = True
) -> ToolMessage:
    """The same, as the message that a model would have got."""
    call = ChosenCall(name=tool.name, args=args, id=uuid.uuid4().hex[:9], type="tool_call")
    runtime = ToolRuntime[Any, Any](
        state={}, context=turn, config={}, stream_writer=lambda _: None, tool_call_id=call["id"], store=None
    )
    filled = call | {"args": args | dict.fromkeys(_runtime_arguments(getattr(tool, "func", None)), runtime)}
    with tracing_context(enabled=False):
        return cast(ToolMessage, traced_call(turn, tool, call, lambda: tool.invoke(filled), by_code))


def traced_call(
    turn: TurnContext,
    tool: BaseTool | None,
    call: ChosenCall,
    run: Callable[[], ToolResponse],
    by_code: bool = False,
) -> ToolResponse:
    """The model gets the result's text, and the guards get it as the message's artifact."""
    event = ToolCall(name=call["name"], args=call["args"], writes=is_writing(tool), by_code=by_code)
    with turn.trace.span(event):
        result: Result
        try:
            if turn.seat and turn.seat.repeats(turn.trace, event):
                result = read_result(event.result)
            elif wrong := wrong_arguments(tool, call["args"]):
                reason = say("agents.bad_arguments", turn.lang, names=", ".join(wrong))
                result = Failed(reason=reason, verdict="bad_arguments")
            elif not isinstance(response := run(), ToolMessage):
                return response  # a Command, which steers the graph
            elif response.status == "error":  # no such tool, in LangChain's words
                result = Failed(reason=str(response.text), verdict="bad_arguments")
            else:
                result = read_result(response.content)
        except GraphBubbleUp:  # an interrupt must reach the graph
            raise
        except Exception as error:
            turn.failure = as_failure(error)
            result = Failed(reason=turn.failure.message(turn.lang), verdict="failed")
        event.result = result.as_dict()
    text = result.as_text(turn.lang)
    if turn.seat:
        text = turn.seat.told(turn.trace, event, text)
    return ToolMessage(text, name=call["name"], tool_call_id=call["id"], artifact=event.result)


def wrong_arguments(tool: BaseTool | None, args: dict[str, Any]) -> list[str]:
    """The names of the arguments that are missing or of the wrong type."""
    schema = tool and tool.tool_call_schema
    if isinstance(schema, type) and issubclass(schema, BaseModel):
        try:
            schema.model_validate(args)
        except ValidationError as error:
            return list(dict.fromkeys(str((*problem["loc"], "?")[0]) for problem in error.errors()))
    return []


@lru_cache(maxsize=256)
def _runtime_arguments(function: Callable[..., Any] | None) -> list[str]:
    """Inside a graph, LangChain fills these in."""
    hints = get_type_hints(function) if function else {}
    return [name for name, hint in hints.items() if (get_origin(hint) or hint) is ToolRuntime]
