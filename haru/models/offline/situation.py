"""All that the model knows at one call, read from its messages and the tools bound to it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from langchain_core.messages import AIMessage, BaseMessage, ToolMessage

from haru.models.offline.understand import understand
from haru.models.offline.understand.meaning import Product
from haru.wording import Lang, language_of

Result = dict[str, Any]

STATE_KEY = "dialogue_state"
WRITING_TOOLS = ("change_shipping_address", "request_exchange", "request_refund", "create_ticket")
_PASSED_ON = re.compile(r"\n\n\[(?:보고|Report): ")
HOLDER = {
    **dict.fromkeys(("get_my_orders", "get_order_status", "get_my_membership"), "order"),
    **dict.fromkeys(("search_products", "check_stock"), "order"),
    "search_policy": "policy",
    **dict.fromkeys((*WRITING_TOOLS, "get_my_requests"), "action"),
}


@dataclass(frozen=True)
class Call:
    tool: str
    args: dict[str, Any]
    result: Result


@dataclass
class Draft:
    """A request that is not yet filed, because it waits for a yes or for a detail."""

    intent: str
    # yes, confirm, order, choice, reason, defect, option, address, quantity, whole or, once declined, nothing
    waits_for: str
    asked: bool = False  # the customer requested it; otherwise it is only on offer
    order_id: str = ""
    reason: str = ""
    reason_words: str = ""
    option: dict[str, Any] = field(default_factory=dict)
    address: str = ""
    quantity: int | None = None
    aspects: list[str] = field(default_factory=list)
    subject: str = ""
    words: str = ""
    age: int = 0  # turns since it was last spoken of


@dataclass
class Memory:
    """The state of the dialogue. It travels on the model's own messages, as plain JSON."""

    focus: str = ""  # the order number or product that "그거" means
    listed: list[str] = field(default_factory=list)  # the orders last listed, for "the second one"
    drafts: list[Draft] = field(default_factory=list)
    reasons: dict[str, list[str]] = field(default_factory=dict)  # by order or product: category and words
    explained: list[str] = field(default_factory=list)  # intents whose policy has been looked up
    question: Draft | None = None  # the last one, for "and the tumbler?"
    request: Draft | None = None  # the last one, for "I meant the coffee"
    address: str = ""  # the last one given, for "send it there"
    matter: str = ""  # the last request and its outcome, for a ticket's summary

    @classmethod
    def load(cls, state: dict[str, Any]) -> Self:
        restored: dict[str, Any] = {"drafts": [Draft(**draft) for draft in state["drafts"]]}
        restored |= {name: state[name] and Draft(**state[name]) for name in ("question", "request")}
        return cls(**state | restored)


class Situation:
    def __init__(self, messages: Sequence[BaseMessage], tools: dict[str, list[str]]) -> None:
        starts = [at for at, message in enumerate(messages) if message.type == "human"]
        start = starts[-1] if starts else len(messages)
        said = [_words_of(messages[at])[0] for at in starts]
        self.tools = tools
        self.turn = len(starts)
        self.message = said[-1] if said else ""
        self.lang: Lang = "ko"
        for words in said:
            self.lang = language_of(words, self.lang)
        self.calls = _calls(messages[start:])
        self.earlier_calls = _calls(messages[:start])
        self.reports = _reports(messages[start:])
        self.role = _role({*tools} or {m.name or "" for m in messages if isinstance(m, ToolMessage)})
        self.lean = "more_to_answer" in tools.get("ask_action_agent", [])

        self.orders = {
            o["order_id"]: o for call in self.earlier_calls + self.calls for o in orders_in(call.result)
        }
        self.order_ids = tuple(self.orders)
        # Only the whole list can show that a product was never ordered.
        listed = any("orders" in call.result for call in self.earlier_calls + self.calls)
        self.products = tuple(dict.fromkeys(map(product_of, self.orders.values()))) if listed else ()
        self.memory = self._recall(messages[:start], said[:-1])
        # A report about one order says what "this one" is.
        numbers = set(re.findall(r"[A-Z]{2,4}\d{6,}", _words_of(messages[start])[1] if starts else ""))
        if len(numbers) == 1:
            self.memory.focus = numbers.pop()

    def _recall(self, history: Sequence[BaseMessage], said: list[str]) -> Memory:
        """The state that the last turn left. If another model spoke, only the subject can be recovered."""
        for message in reversed(history):
            if message.type == "human":
                break
            if state := message.response_metadata.get(STATE_KEY):
                return Memory.load(state)
        for words in reversed(said):
            pointer = understand(words, self.products, self.order_ids).details.pointer
            if focus := pointer.order_id or pointer.words:
                return Memory(focus=focus)
        return Memory()


def orders_in(result: Result) -> list[Result]:
    return list(result.get("orders") or ([result] if "ordered_at" in result else []))


def product_of(entry: Result) -> Product:
    options = (*entry.get("colors", ()), *entry.get("sizes", ()))
    return Product(
        entry["product_name"],
        entry.get("product_name_en") or "",
        tuple(entry.get("keywords", ())),
        tuple(option for option in options if option != "단일"),
    )


def _words_of(message: BaseMessage) -> tuple[str, str]:
    """The request, and any report passed on below it. Neither a report nor the customer's words quoted
    beside a delegation are read as requests."""
    text = str(message.additional_kwargs.get("request") or message.text)
    request, *report = _PASSED_ON.split(text, maxsplit=1)
    return request, "".join(report)


def _asked_with(messages: Sequence[BaseMessage]) -> dict[str | None, dict[str, Any]]:
    return {call["id"]: call["args"] for m in messages if isinstance(m, AIMessage) for call in m.tool_calls}


def _calls(messages: Sequence[BaseMessage]) -> list[Call]:
    """The tool results in the messages, including those behind a specialist's report."""
    args = _asked_with(messages)
    calls = []
    for message in (m for m in messages if isinstance(m, ToolMessage)):
        failure: Result = {"ok": False, "reason": message.text}
        facts = message.artifact if isinstance(message.artifact, dict) else failure
        if message.name in HOLDER:
            calls.append(Call(message.name, args.get(message.tool_call_id, {}), facts))
        calls += [Call(c["tool"], c["args"], c["result"]) for c in facts.get("calls", []) if c["result"]]
    return calls


def _reports(messages: Sequence[BaseMessage]) -> list[tuple[str, str]]:
    """Each delegation's request and report."""
    args = _asked_with(messages)
    return [
        (str(next(iter(args.get(m.tool_call_id, {}).values()), "")), str(m.text))
        for m in messages
        if isinstance(m, ToolMessage) and m.name not in HOLDER
    ]


def _role(tools: set[str]) -> str:
    if any(name.startswith("ask_") for name in tools):
        return "supervisor"
    # Two specialists hold get_my_orders, so it tells nothing unless it is the only tool.
    holders = {HOLDER[name] for name in tools - {"get_my_orders"} if name in HOLDER}
    return holders.pop() if len(holders) == 1 else "order" if tools == {"get_my_orders"} else "solo"
