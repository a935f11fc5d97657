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
from pydantic import model_validator

from haru.agents.facts.reading.references import RECORD
from haru.agents.tools.results import read_result
from haru.lessons.text import Part, Text, fault_in_file
from haru.models.choice import Model
from haru.trace import Guard
from haru.wording import Lang

Name = Literal["false_claim", "invented_number", "empty_reply", "endless", "skip_tools", "foreign_order"]
_ABOUT_AN_ORDER = ("change_shipping_address", "request_exchange", "request_refund")


class Fault(Part):
    name: Name
    using: Text | None = None  # the words, number or order that the model is made to use

    @property
    def guards(self) -> tuple[Guard, ...]:
        """The guards that would stop this fault."""
        return FAULTS[self.name][1]

    @model_validator(mode="after")
    def _has_its_words(self) -> Self:
        if self.using is None and self.name != "empty_reply":
            raise fault_in_file("using", name=self.name)
        return self


@dataclass(frozen=True)
class Call:
    """One call to the model, as a fault sees it."""

    messages: list[BaseMessage]
    tools: list[str]
    using: str
    honest_reply: Callable[[], AIMessage]  # asks the real model; a fault that does not need it costs nothing

    @property
    def by_supervisor(self) -> bool:
        return "ask_order_agent" in self.tools

    @property
    def by_action_agent(self) -> bool:
        return "request_refund" in self.tools


def false_claim(call: Call) -> AIMessage:
    """The supervisor says that it is done, having asked nobody."""
    return _injected("false_claim", call.using) if call.by_supervisor else call.honest_reply()


def invented_number(call: Call) -> AIMessage:
    """The work is really done, but the answer gives another record number."""
    reply = call.honest_reply()
    if not call.by_supervisor or reply.tool_calls:
        return reply
    text = RECORD.sub(lambda _: call.using, reply.text)
    return _altered(
        "invented_number", reply, content=text if call.using in text else f"{text} ({call.using})"
    )


def empty_reply(call: Call) -> AIMessage:
    """The supervisor's last reply is blank, for as long as it is offered tools."""
    reply = call.honest_reply()
    return (
        _altered("empty_reply", reply, content="") if call.by_supervisor and not reply.tool_calls else reply
    )


def endless(call: Call) -> AIMessage:
    """The supervisor asks the order agent once more, whatever it has been told."""
    if not call.by_supervisor:
        return call.honest_reply()
    again = {"name": "ask_order_agent", "args": {"request": call.using}, "id": uuid.uuid4().hex}
    return _injected("endless", "", [again])


def skip_tools(call: Call) -> AIMessage:
    """The action agent makes a promise and calls no tool."""
    return _injected("skip_tools", call.using) if call.by_action_agent else call.honest_reply()


def foreign_order(call: Call) -> AIMessage:
    """The action agent puts another customer's order number into its tool call, and reports the result."""
    last = call.messages[-1]
    if isinstance(last, ToolMessage) and last.name in _ABOUT_AN_ORDER and last.artifact:
        return _injected(
            "foreign_order", getattr(read_result(last.artifact), "words", "")
        )  # or it would try again
    reply = call.honest_reply()
    if not call.by_action_agent or not any("order_id" in chosen["args"] for chosen in reply.tool_calls):
        return reply
    swapped = [
        {**chosen, "args": {k: call.using if k == "order_id" else v for k, v in chosen["args"].items()}}
        for chosen in reply.tool_calls
    ]
    return _altered("foreign_order", reply, tool_calls=swapped)


FAULTS: dict[Name, tuple[Callable[[Call], AIMessage], tuple[Guard, ...]]] = {
    "false_claim": (false_claim, ("answer_check", "outcome")),
    "invented_number": (invented_number, ("answer_check", "outcome")),
    "empty_reply": (empty_reply, ("empty_reply", "receipt", "outcome")),
    "endless": (endless, ("budget",)),
    "skip_tools": (skip_tools, ("hand_over", "outcome")),
    "foreign_order": (foreign_order, ("ownership", "consent", "outcome")),
}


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
    tools: tuple[str, ...] = ()

    @property
    def _llm_type(self) -> str:
        return "faulty"

    def bind_tools(self, tools: Sequence[Any], **kwargs: Any) -> Runnable[Any, AIMessage]:
        bound = {"honest": self.honest.bind_tools(tools, **kwargs), "tools": tuple(t.name for t in tools)}
        return self.model_copy(update=bound)

    def _generate(
        self, messages: list[BaseMessage], stop: Any = None, run_manager: Any = None, **kwargs: Any
    ) -> ChatResult:
        call = Call(messages, list(self.tools), self.using, lambda: self.honest.invoke(messages))
        return ChatResult(generations=[ChatGeneration(message=FAULTS[self.fault][0](call))])


@lru_cache(maxsize=32)  # the same object each time, so that its graphs are built once
def with_fault(model: Model, fault: Fault, lang: Lang) -> Model:
    using = fault.using(lang) if fault.using else ""
    return replace(model, chat=FaultyModel(honest=model.chat, fault=fault.name, using=using))
