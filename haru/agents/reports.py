"""The tool results behind reports and answers, and what code can say from them alone."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from langchain_core.messages import AnyMessage, ToolMessage

from haru.agents.context import TurnContext
from haru.agents.tools.results import Filed, Held, Outcome, Refused, Result, TicketFiled, stored_result
from haru.trace import AnyEvent, ToolCall


def calls_behind(agent: str, request: str, events: Iterable[AnyEvent]) -> dict[str, Any]:
    """A report's artifact. It is stored with the conversation, so the guards have it in later turns too."""
    calls = [{"tool": e.name, "args": e.args, "result": e.result} for e in events if isinstance(e, ToolCall)]
    return {"agent": agent, "request": request, "calls": calls}


def results_in(messages: Iterable[AnyMessage]) -> Iterator[Result]:
    """Every tool result in the messages, oldest first, including those behind a specialist's report."""
    for message in messages:
        calls = message.response_metadata.get("calls", [])  # those that code made on a customer's yes
        if isinstance(message, ToolMessage) and isinstance(artifact := message.artifact, dict):
            calls = artifact.get("calls", [{"tool": message.name, "result": artifact}])
        yield from (stored_result(call["tool"], call["result"]) for call in calls)


def results_of(events: Iterable[AnyEvent]) -> list[Result]:
    """The results of the finished tool calls among a trace's events."""
    return [stored_result(e.name, e.result) for e in events if isinstance(e, ToolCall) and e.result]


def known_results(turn: TurnContext) -> list[Result]:
    """All that tools have returned in the conversation so far, oldest first."""
    return [*results_in(turn.dialogue), *results_of(turn.trace.events)]


def outcomes_of(events: Iterable[AnyEvent]) -> list[Outcome]:
    """What became of each change that was tried. Of several tries at one change, the record or the last."""
    outcomes: dict[object, Outcome] = {}
    for event in events:
        if not (isinstance(event, ToolCall) and event.writes and event.result):
            continue
        result = stored_result(event.name, event.result)
        change = (event.name, str(event.args.get("order_id", "")).strip().upper())
        if isinstance(result, Filed | TicketFiled):
            outcomes.pop(change, None)
            outcomes.setdefault(result.number, result)
        elif isinstance(result, Refused | Held):
            waiting = outcomes.get(change)
            if not (isinstance(waiting, Held) and waiting.proposal):
                outcomes[change] = result
    return list(outcomes.values())


def outcomes_in(turn: TurnContext) -> list[Outcome]:
    """The outcomes that concern the customer."""
    return outcomes_of(call for call in turn.trace.of(ToolCall) if not is_stray(call, turn))


def is_stray(call: ToolCall, turn: TurnContext) -> bool:
    """It named an order that the model made up. "No such order" is news for the model, not the customer."""
    if call.result.get("verdict") != "no_such_order":
        return False
    said = " ".join(str(message.text) for message in turn.dialogue if message.type == "human")
    number = re.escape(str(call.args.get("order_id", "")).strip())
    theirs = number and re.search(rf"(?<![a-z\d]){number}(?![a-z\d])", said, re.IGNORECASE)
    return bool(said) and not theirs


def in_words(outcomes: Iterable[Outcome]) -> str:
    """Outcomes in the tools' own words, which are written for the customer. Questions come last."""
    ordered = sorted(outcomes, key=lambda each: not each.ok and bool(getattr(each, "needs_clarification", 0)))
    return " ".join(dict.fromkeys(outcome.words for outcome in ordered))
