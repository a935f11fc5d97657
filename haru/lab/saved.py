"""A visitor's own scenarios, from chats and uploads. They are kept in that visitor's workspace."""

import re
import threading
from collections.abc import Iterator, Sequence
from typing import Any

from haru.chat.history import turns_of
from haru.chat.turns import Turn
from haru.lab.judge import holds
from haru.lab.scenarios import MAX_BYTES, MAX_TURNS, Expected, Scenario, bundled_scenarios, to_jsonl
from haru.ledger.conversations import Conversation
from haru.ledger.workspaces import Workspace
from haru.trace import ToolCall
from haru.wording import HaruError, term

NOTE = "lab.scenarios"
KIND = "saved"
MAX_SAVED = 300

# What must be the same in every run. A summary or a reason is the model's wording, and may differ.
_BINDING = (
    *("type", "order_id", "new_address", "new_option", "reason_category"),
    *("quantity", "fee", "refund_amount", "category"),
)
_FACTS = ("product_name", "product_name_en", "status", "grade", "stock")  # in a tool's result
_FIGURES = re.compile(r"\d{1,3}(?:,\d{3})+|제\d+조|Article \d+")  # amounts and citations
_changing = threading.Lock()


def saved_scenarios(personal: Workspace) -> list[Scenario]:
    return [Scenario.model_validate(entry) for entry in personal.note(NOTE) or []]


def all_scenarios(personal: Workspace) -> dict[str, Scenario]:
    """The bundled ones and the visitor's own, by id. Their own version of a bundled one takes its place."""
    return {scenario.id: scenario for scenario in (*bundled_scenarios(), *saved_scenarios(personal))}


def add_scenarios(personal: Workspace, scenarios: Sequence[Scenario]) -> int:
    """Keep them all, or none. Returns how many took the place of one with the same id."""
    with _changing:
        before = saved_scenarios(personal)
        after = list({scenario.id: scenario for scenario in (*before, *scenarios)}.values())
        if len(after) > MAX_SAVED or len(to_jsonl(after).encode()) > MAX_BYTES:
            raise HaruError("lab.saved.full", limit=MAX_SAVED, megabytes=MAX_BYTES // 1_000_000)
        _keep(personal, after)
    return len(before) + len(scenarios) - len(after)


def remove_scenario(personal: Workspace, scenario_id: str) -> None:
    with _changing:
        _keep(personal, [scenario for scenario in saved_scenarios(personal) if scenario.id != scenario_id])


def save_conversation(personal: Workspace, conversation: Conversation) -> Scenario:
    """Keep a chat as a scenario that expects what happened in it. Saving it again brings it up to date."""
    turns = [turn for turn in turns_of(conversation) if turn.state == "done"]
    turns = [turn for turn in turns if turn.records or not turn.failure]
    if not turns:
        raise HaruError("lab.saved.nothing_to_save")
    if len(turns) > MAX_TURNS:
        raise HaruError("lab.saved.too_long", limit=MAX_TURNS)
    numbers = _numbers_from_empty(turns)
    scenario = Scenario(
        id=f"chat-{conversation.id[:6]}",
        kind=KIND,
        lang=turns[0].lang,
        customer=conversation.customer_id,
        turns=[_expected(turn, numbers) for turn in turns],
    )
    add_scenarios(personal, [scenario])
    return scenario


def may_replay_differently(conversation: Conversation) -> bool:
    """A scenario starts from empty records and has no desk. Whether this chat had more than that."""
    with conversation.workspace.reading() as records:
        actions = records.actions.find(customer_id=conversation.customer_id)
    return any(action.conversation_id != conversation.id or action.decided_time for action in actions)


def _keep(personal: Workspace, scenarios: Sequence[Scenario]) -> None:
    personal.keep_note(NOTE, [scenario.model_dump(mode="json") for scenario in scenarios])


def _numbers_from_empty(turns: Sequence[Turn]) -> dict[str, str]:
    """The number that each of the chat's records would have had in an empty ledger."""
    made = [record.number for turn in turns for record in turn.records]
    return {
        number: f"{letter}{place:05}"
        for letter in "AT"
        for place, number in enumerate((n for n in made if n.startswith(letter)), start=1)
    }


def _expected(turn: Turn, numbers: dict[str, str]) -> Expected:
    made = [{name: new.record[name] for name in _BINDING if name in new.record} for new in turn.records]
    quoted = [renumbered for number, renumbered in numbers.items() if number in turn.answer]
    known = (term(fact, turn.lang) for call in turn.trace.of(ToolCall) for fact in _facts(call.result))
    facts = [*_FIGURES.findall(turn.answer), *(fact for fact in known if holds(turn.answer, fact))]
    facts = [fact for fact in facts if not any(fact in longer for longer in set(facts) - {fact})]
    return Expected(
        say=turn.said,
        actions=[fields for fields in made if "type" in fields],
        tickets=[fields for fields in made if "type" not in fields],
        # Where records were made they are the outcome, and the answer has only to name them.
        mentions=[[word] for word in dict.fromkeys(quoted if made else [*quoted, *facts])],
    )


def _facts(result: Any) -> Iterator[str]:
    if isinstance(result, dict):
        yield from (str(result[name]) for name in _FACTS if result.get(name))
        result = list(result.values())
    if isinstance(result, list):
        for inner in result:
            yield from _facts(inner)
