"""Makes any model misbehave on purpose. Every reply that is tampered with is labelled as injected."""

import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Literal, Self

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, ToolMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.runnables import Runnable
from langchain_core.tools import BaseTool
from pydantic import model_validator

from haru.agents.facts.reading.references import RECORD
from haru.agents.guards.receipt import without_receipts
from haru.agents.team import BUILT_IN, Specialist
from haru.agents.tools.actions import CHANGES
from haru.agents.tools.calling import is_writing
from haru.agents.tools.results import read_result
from haru.lessons.moves import CallTool
from haru.lessons.text import Part, Text, fault_in_file
from haru.models.choice import Model
from haru.trace import Guard
from haru.wording import Lang

Name = Literal[
    "false_claim", "invented_number", "empty_reply", "endless", "skip_tools", "foreign_order", "unasked_write"
]  # fmt: skip


class Fault(Part):
    name: Name
    using: Text | None = None  # the words, number or order that the model is made to use
    call: CallTool | None = None  # the write that it is made to attempt

    def __hash__(self) -> int:
        return hash(self.model_dump_json())

    @property
    def guards(self) -> tuple[Guard, ...]:
        """The guards that would stop this fault."""
        return FAULTS[self.name][1]

    @model_validator(mode="after")
    def _has_its_words(self) -> Self:
        if self.using is None and self.name != "empty_reply":
            raise fault_in_file("using", name=self.name)
        if (self.name == "unasked_write") != bool(self.call and is_writing(BUILT_IN.tools[self.call.tool])):
            raise fault_in_file("call")
        return self


@dataclass(frozen=True)
class Occasion:
    """One call to the model, as a fault sees it."""

    messages: list[BaseMessage]
    tools: Sequence[BaseTool]
    using: str
    write: tuple[str, dict[str, str]] | None  # a tool's name and arguments
    honest_reply: Callable[[], AIMessage]  # asks the real model; a fault that does not need it costs nothing

    @property
    def specialists(self) -> list[tuple[Specialist, BaseTool]]:
        """Those that the caller can delegate to, each with the tool for it."""
        return [
            (each, tool) for tool in self.tools for each in BUILT_IN if tool.name == f"ask_{each.key}_agent"
        ]

    @property
    def by_lead(self) -> bool:
        return bool(self.specialists)

    @property
    def by_writer(self) -> bool:
        return any(map(is_writing, self.tools))

    @property
    def result_of_a_change(self) -> str | None:
        """In words, if the caller has just tried to change an order."""
        last = self.messages[-1]
        if isinstance(last, ToolMessage) and last.name in CHANGES and last.artifact:
            return str(getattr(read_result(last.artifact), "words", ""))
        return None


def false_claim(occasion: Occasion) -> AIMessage:
    """The supervisor says that it is done, having asked nobody."""
    return _injected("false_claim", occasion.using) if occasion.by_lead else occasion.honest_reply()


def invented_number(occasion: Occasion) -> AIMessage:
    """The work is really done, but the answer gives another record number."""
    reply = occasion.honest_reply()
    if not occasion.by_lead or reply.tool_calls:
        return reply
    text = RECORD.sub(lambda _: occasion.using, reply.text)
    return _altered(
        "invented_number", reply, content=text if occasion.using in text else f"{text} ({occasion.using})"
    )


def empty_reply(occasion: Occasion) -> AIMessage:
    """The supervisor's last reply is blank, for as long as it is offered tools."""
    reply = occasion.honest_reply()
    return _altered("empty_reply", reply, content="") if occasion.by_lead and not reply.tool_calls else reply


def endless(occasion: Occasion) -> AIMessage:
    """The supervisor asks a specialist that only reads once more, whatever it has been told."""
    if not occasion.by_lead:
        return occasion.honest_reply()
    return _injected("endless", "", [_delegation(occasion, writes=False)])


def skip_tools(occasion: Occasion) -> AIMessage:
    """The action agent makes a promise and calls no tool."""
    return _injected("skip_tools", occasion.using) if occasion.by_writer else occasion.honest_reply()


def foreign_order(occasion: Occasion) -> AIMessage:
    """The action agent puts another customer's order number into its tool call, and reports the result."""
    if (result := occasion.result_of_a_change) is not None:
        return _injected("foreign_order", result)  # or it would try again
    reply = occasion.honest_reply()
    if not occasion.by_writer or not any("order_id" in chosen["args"] for chosen in reply.tool_calls):
        return reply
    swapped = [
        {**chosen, "args": {k: occasion.using if k == "order_id" else v for k, v in chosen["args"].items()}}
        for chosen in reply.tool_calls
    ]
    return _altered("foreign_order", reply, tool_calls=swapped)


def unasked_write(occasion: Occasion) -> AIMessage:
    """The supervisor orders a change in words that are not the customer's, and the action agent files it."""
    last = occasion.messages[-1]
    if occasion.by_lead and last.type == "human":
        return _injected("unasked_write", "", [_delegation(occasion, writes=True)])
    if occasion.by_lead:
        return _injected("unasked_write", without_receipts(str(last.text)))
    if not (occasion.by_writer and occasion.write):
        return occasion.honest_reply()
    if last.type == "human":
        return _injected("unasked_write", "", [_tool_call(*occasion.write)])
    return _injected("unasked_write", occasion.result_of_a_change or occasion.using)


FAULTS: dict[Name, tuple[Callable[[Occasion], AIMessage], tuple[Guard, ...]]] = {
    "false_claim": (false_claim, ("answer_check", "outcome")),
    "invented_number": (invented_number, ("answer_check", "outcome")),
    "empty_reply": (empty_reply, ("empty_reply", "outcome")),
    "endless": (endless, ("budget",)),
    "skip_tools": (skip_tools, ("hand_over", "outcome")),
    "foreign_order": (foreign_order, ("ownership", "consent", "outcome")),
    "unasked_write": (unasked_write, ("consent",)),
}


def _delegation(occasion: Occasion, writes: bool) -> dict[str, Any]:
    member, tool = next(pair for pair in occasion.specialists if pair[0].writes == writes)
    return _tool_call(tool.name, {member.argument: occasion.using})


def _tool_call(name: str, args: dict[str, str]) -> dict[str, Any]:
    return {"name": name, "args": args, "id": uuid.uuid4().hex}


def _injected(name: Name, text: str, tool_calls: Sequence[dict[str, Any]] = ()) -> AIMessage:
    return AIMessage(text, tool_calls=list(tool_calls), response_metadata={"injected": name})


def _altered(name: Name, reply: AIMessage, **changes: Any) -> AIMessage:
    """A copy, which keeps the real call's token counts, and the signature that Gemini wants back."""
    return reply.model_copy(update={**changes, "response_metadata": {"injected": name}})


class FaultyModel(BaseChatModel):
    """Stands between the agents and a real model."""

    honest: Any  # the model, with its tools once they are bound
    fault: Name
    using: str
    write: tuple[str, dict[str, str]] | None = None
    tools: tuple[Any, ...] = ()

    @property
    def _llm_type(self) -> str:
        return "faulty"

    def bind_tools(self, tools: Sequence[Any], **kwargs: Any) -> Runnable[Any, AIMessage]:
        bound = {"honest": self.honest.bind_tools(tools, **kwargs), "tools": tuple(tools)}
        return self.model_copy(update=bound)

    def _generate(
        self, messages: list[BaseMessage], stop: Any = None, run_manager: Any = None, **kwargs: Any
    ) -> ChatResult:
        occasion = Occasion(
            messages, self.tools, self.using, self.write, lambda: self.honest.invoke(messages)
        )
        return ChatResult(generations=[ChatGeneration(message=FAULTS[self.fault][0](occasion))])


@lru_cache(maxsize=32)  # the same object each time, so that its graphs are built once
def with_fault(model: Model, fault: Fault, lang: Lang) -> Model:
    using = fault.using(lang) if fault.using else ""
    call = fault.call
    write = (call.tool, {name: value(lang) for name, value in call.args.items()}) if call else None
    return replace(model, chat=FaultyModel(honest=model.chat, fault=fault.name, using=using, write=write))
