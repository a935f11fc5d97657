"""The offline model as a LangChain chat model: understand, decide, phrase."""

import uuid
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, ToolCall
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.runnables import Runnable
from langchain_core.tools import BaseTool
from langchain_core.utils.function_calling import convert_to_openai_tool

from haru.models.offline.decide import decide
from haru.models.offline.decide.plan import Plan
from haru.models.offline.phrase.reply import answer, delegation, understood, why
from haru.models.offline.situation import STATE_KEY, Situation
from haru.models.offline.understand import understand


class OfflineModel(BaseChatModel):
    """Not an LLM: it reads no prompt, and knows only its messages and the tools bound to it.

    With a seed it sometimes leaves out a step that the outcome does not need, as a real model would.
    """

    seed: int | None = None

    @property
    def _llm_type(self) -> str:
        return "haru-offline"

    def bind_tools(self, tools: Sequence[Any], **_: Any) -> Runnable[Any, AIMessage]:
        return self.bind(tools=dict(map(_name_and_arguments, tools)))

    def _generate(
        self,
        messages: list[BaseMessage],
        stop: list[str] | None = None,
        run_manager: Any = None,
        **bound: Any,
    ) -> ChatResult:
        situation = Situation(messages, bound.get("tools") or {})
        reading = understand(situation.message, situation.products, situation.order_ids)
        plan = decide(reading, situation, self.seed)
        calls = _tool_calls(plan)
        notes = {"understood": understood(plan), "why": why(plan), STATE_KEY: asdict(plan.memory)}
        reply = AIMessage("" if calls else answer(plan), tool_calls=calls, response_metadata=notes)
        return ChatResult(generations=[ChatGeneration(message=reply)])


def warm_up() -> None:
    """Loads the classifiers and compiles the vocabulary, which the first message would wait for."""
    understand("My shoes are small, so please exchange them. Where is my order?")
    understand("신발이 작아서 검정 270으로 교환해 주세요. 포인트는 얼마예요?")


def _name_and_arguments(tool: Any) -> tuple[str, list[str]]:
    if isinstance(tool, BaseTool):
        return tool.name, list(tool.args)
    function = convert_to_openai_tool(tool)["function"]
    return function["name"], list(function.get("parameters", {}).get("properties", {}))


def _tool_calls(plan: Plan) -> list[ToolCall]:
    """A specialist calls its tools; the supervisor asks whoever holds them, in one request."""
    needs = plan.next_needs()
    calls = [(need.tool, need.args) for need in needs]
    if needs and plan.situation.role == "supervisor":
        tool = f"ask_{needs[0].agent}_agent"
        arguments = plan.situation.tools[tool]
        args: dict[str, Any] = {arguments[0]: delegation(needs, plan.situation.lang)}
        if "more_to_answer" in arguments and (plan.lines or not all(need.writes for need in needs)):
            args["more_to_answer"] = True
        calls = [(tool, args)]
    return [ToolCall(name=name, args=args, id=f"offline-{uuid.uuid4().hex[:12]}") for name, args in calls]
