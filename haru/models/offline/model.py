"""The offline model as a LangChain chat model: see, understand, decide, phrase."""

import uuid
from collections.abc import Iterable, Sequence
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, ToolCall
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.runnables import Runnable
from langchain_core.utils.function_calling import convert_to_openai_tool

from haru.models.offline import patterns
from haru.models.offline.decide import decide
from haru.models.offline.decide.plan import Plan
from haru.models.offline.decide.recall import situation_of
from haru.models.offline.phrase.delegations import write_delegation
from haru.models.offline.phrase.reply import answer, understood, why
from haru.models.offline.seen.conversation import shop_name, turns_of
from haru.models.offline.seen.tools import DESK, WRITING_TOOLS, Tool, Toolbox
from haru.models.offline.understand import understand
from haru.models.offline.understand.excerpt import sentences_of
from haru.models.offline.understand.terms import terms
from haru.models.offline.vocabulary import table

_MOST_SCHEMAS = 1024
_schemas: dict[int, tuple[Any, dict[str, Any]]] = {}  # an agent binds the same tools at every call


class OfflineModel(BaseChatModel):
    """Not an LLM: it obeys no prompt, and knows only the text of its messages and the tools bound to it.

    With a seed it sometimes leaves out a step that the outcome does not need, as a real model would.
    """

    seed: int | None = None

    @property
    def _llm_type(self) -> str:
        return "haru-offline"

    def bind_tools(self, tools: Sequence[Any], **_: Any) -> Runnable[Any, AIMessage]:
        return self.bind(tools=[_schema(tool) for tool in tools])

    def _generate(self, messages: list[BaseMessage], *_: Any, **bound: Any) -> ChatResult:
        turns = turns_of(messages)
        tools = [_tool(schema["function"]) for schema in bound.get("tools") or ()]
        # With no tools bound it can still answer from the results so far.
        used = [Tool(name) for name in dict.fromkeys(e.tool for turn in turns for e in turn.exchanges)]
        plan = decide(situation_of(*patterns.as_seen(turns, Toolbox(tuple(tools or used))), self.seed))
        calls = _tool_calls(plan, patterns.decision(plan, tools)) if tools else []
        wants = [understood(want, plan.situation.lang) for want in plan.wants]
        notes = {"understood": wants, "why": patterns.why(calls) or why(plan)}
        words = "" if calls else answer(plan, shop_name(messages, plan.situation.lang))
        words = words and patterns.reworded(words, plan, turns[-1])
        reply = AIMessage(words, tool_calls=calls, response_metadata=notes)
        return ChatResult(generations=[ChatGeneration(message=reply)])


def warm_up(passages: Iterable[str] = ()) -> None:
    """Loads the classifiers, compiles the vocabulary and reads the passages, ahead of the first message."""
    for sentence in (sentence for passage in passages for sentence in sentences_of(passage)):
        terms(sentence)
    for message in table("warm_up"):
        understand(message)


def _schema(tool: Any) -> dict[str, Any]:
    if len(_schemas) > _MOST_SCHEMAS:
        _schemas.clear()
    known = _schemas.get(id(tool))
    if known is None or known[1]["function"].get("description") != getattr(tool, "description", None):
        known = _schemas[id(tool)] = tool, convert_to_openai_tool(tool)
    return known[1]


def _tool(function: dict[str, Any]) -> Tool:
    schema = function.get("parameters") or {}
    required = tuple(schema.get("required", ()))
    return Tool(function["name"], function.get("description", ""), schema.get("properties", {}), required)


def _tool_calls(plan: Plan, decision: tuple[str, dict[str, Any]] | None) -> list[ToolCall]:
    """A tool gets the arguments that its schema names. An agent gets all of its jobs in one request."""
    needs, calls = ([], [decision]) if decision else (plan.next_needs(), [])
    if needs and (agent := needs[0].holder).is_agent:
        request = "\n".join(write_delegation(need.tool, need.args, plan.situation.lang) for need in needs)
        args: dict[str, Any] = dict.fromkeys((agent.required or tuple(agent.parameters))[:1], request)
        more = plan.lines or any(need.tool not in WRITING_TOOLS for need in needs)
        if more and "more_to_answer" in agent.parameters:
            args["more_to_answer"] = True
        calls.append((agent.name, args))
    for need in (need for need in needs if not need.holder.is_agent):
        tool = need.holder
        blanks = dict.fromkeys(tool.required, "") if tool.name in DESK else {}
        only = dict(zip(tool.required, need.args.values(), strict=False)) if len(need.args) == 1 else {}
        named = {name: value for name, value in need.args.items() if name in tool.parameters}
        calls.append((tool.name, blanks | only | named))
    return [ToolCall(name=name, args=args, id=f"offline-{uuid.uuid4().hex[:12]}") for name, args in calls]
