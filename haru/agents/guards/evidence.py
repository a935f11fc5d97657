"""What the conversation's tool results establish. It is read from artifacts, never from a model's words."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Self

from langchain_core.messages import AnyMessage, ToolMessage

IDENTIFIER = re.compile(r"(?<![A-Z\d])(?:[AT]\d{5}|HR\d{6,})(?!\d)", re.IGNORECASE)
NUMBER = r"\d(?:[\d,]*\d)?(?:\.\d+)?(?:\s?[만천백](?:\s?\d(?:[\d,]*\d)?)?)*"

# A tool hands these back as the model wrote them, so they prove nothing.
ECHOES = {"args", "request", "summary", "new_address"}


def value_of(number: str) -> int:
    """12,400 and 1만 2천 400 are the same number."""
    scale = {"만": 10_000, "천": 1_000, "백": 100, "": 1}
    parts = re.findall(r"([\d.]+)\s?([만천백]?)", number.replace(",", ""))
    return round(sum(float(digits[:18]) * scale[unit] for digits, unit in parts))


@dataclass
class Evidence:
    identifiers: set[str] = field(default_factory=set)  # record and order numbers
    numbers: set[int] = field(default_factory=lambda: {0})
    passages: list[dict[str, Any]] = field(default_factory=list)
    records: dict[str, dict[str, Any]] = field(default_factory=dict)  # by number, as last seen
    orders: dict[str, dict[str, Any]] = field(default_factory=dict)

    @classmethod
    def gather(cls, messages: Iterable[AnyMessage]) -> Self:
        evidence = cls()
        for message in messages:
            if isinstance(message, ToolMessage):
                evidence._read(message.artifact, order_id=None)
            elif message.type == "human":  # an order number may be said back, if only as "not found"
                said = {name.upper() for name in IDENTIFIER.findall(message.text)}
                evidence.identifiers |= {name for name in said if name.startswith("HR")}
        return evidence

    def _read(self, value: Any, order_id: str | None) -> None:
        if isinstance(value, dict):
            order_id = value.get("order_id", order_id)
            self._file(value, order_id)
            value = [inner for key, inner in value.items() if key not in ECHOES]
        if isinstance(value, list):
            for inner in value:
                self._read(inner, order_id)
        elif isinstance(value, str):
            self.identifiers.update(IDENTIFIER.findall(value))
            self.numbers.update(map(value_of, re.findall(NUMBER, IDENTIFIER.sub(" ", value))))
        elif type(value) is int:
            self.numbers.add(value)

    def _file(self, entry: dict[str, Any], order_id: str | None) -> None:
        if number := entry.get("action_id") or entry.get("ticket_id"):
            self.records[number] = {"type": "ticket", "order_id": order_id} | entry
        elif "doc_title" in entry:
            self.passages.append(entry)
        elif "ordered_at" in entry:
            self.orders[entry["order_id"]] = entry
