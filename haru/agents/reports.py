"""Facts travel as data: the tool results behind a report, and what code can say from them alone."""

from collections.abc import Iterable
from typing import Any

from haru.trace import AnyEvent, ToolCall


def facts_of(agent: str, request: str, events: Iterable[AnyEvent]) -> dict[str, Any]:
    """A report's artifact."""
    calls = [{"tool": e.name, "args": e.args, "result": e.result} for e in events if isinstance(e, ToolCall)]
    return {"agent": agent, "request": request, "calls": calls}


def attempted_writes(events: Iterable[AnyEvent]) -> list[dict[str, Any]]:
    """The results of the writing tools that reached the rules: records made, questions and refusals."""
    results = (event.result for event in events if isinstance(event, ToolCall) and event.writes)
    return [
        result for result in results if result and result.get("verdict") not in ("bad_arguments", "failed")
    ]


def sentences_from(results: Iterable[dict[str, Any]]) -> str:
    """Those results in the tools' own words, which are written for the customer."""
    return " ".join(
        dict.fromkeys(result["message"] if result["ok"] else result["reason"] for result in results)
    )


def number_in(result: dict[str, Any]) -> str | None:
    """The number of the record that a successful result is about."""
    return result.get("action_id") or result.get("ticket_id")
