"""Reading a conversation. This needs no model, and loads none."""

from collections.abc import Sequence
from heapq import merge
from typing import Any, Literal

from pydantic import BaseModel, FiniteFloat

from haru.chat.turns import Turn
from haru.ledger.conversations import Conversation, find_conversations, shown_in
from haru.ledger.workspaces import Ledger, Workspace
from haru.shop.records import Action, Ticket
from haru.wording import say

# The turns being answered in this process, by conversation. They belong to no page, so a reload finds them.
running: dict[str, Turn] = {}


def turns_of(conversation: Conversation, last: int | None = None) -> list[Turn]:
    """The turns so far. One that is running is the live object, whose trace is still growing."""
    before = running.get(conversation.id)
    return _as_turns(conversation, conversation.shown(last), before)


def turns_by_conversation(ledger: Ledger, conversation_ids: Sequence[str]) -> dict[str, list[Turn]]:
    """The same for several at once. One that is gone is left out."""
    before = running.copy()
    found = shown_in(ledger.database, conversation_ids)
    return {each.id: _as_turns(each, shown, before.get(each.id)) for each, shown in found.items()}


def _as_turns(conversation: Conversation, stored: list[dict[str, Any]], before: Turn | None) -> list[Turn]:
    """`before` was running before they were read, and may have ended since."""
    turns = [Turn.model_validate(shown).stored_in(conversation) for shown in stored]
    live = {turn.started_time: turn for turn in (before, running.get(conversation.id)) if turn}
    for place, turn in enumerate(turns):
        if turn.state == "running":
            turns[place] = live.get(turn.started_time) or _interrupted(turn)
    return turns


def _interrupted(turn: Turn) -> Turn:
    turn.state, turn.failure_key = "interrupted", "agents.interrupted"
    turn.answer = turn.failure = say(turn.failure_key, turn.lang)
    return turn


class Decision(BaseModel):
    """What a person at the desk decided, as the customer is told it. Recordings store it."""

    number: str
    outcome: Literal["승인완료", "반려", "철회", "ticket"]
    status: str
    time: FiniteFloat
    decided_by: str = ""
    type: str = ""
    note: str = ""
    refund_amount: int = 0


def decisions_for(conversation: Conversation, turns: Sequence[Turn] = ()) -> list[Decision]:
    """What the desk has decided for this customer since the conversation began, oldest first.

    A number that its `turns` gave out means that record alone, even if another has it now.
    """
    if not conversation.is_open():
        return []
    own = {made.number for turn in turns for made in turn.records}
    return [
        decision
        for record in _decided(conversation.workspace, conversation.customer_id, conversation.started_time)
        if (decision := _told(record)).number not in own or record.conversation_id == conversation.id
    ]


def news_for(workspace: Workspace, customer_id: str, since: float | None = None) -> list[Decision]:
    """For a chat with no message yet: the decisions since then, or else since the customer last wrote."""
    if since is None:
        latest = find_conversations(workspace, limit=5, customer_id=customer_id)
        since = max((turn["started_time"] for each in latest for turn in each.shown(last=1)), default=0)
    return [_told(record) for record in _decided(workspace, customer_id, since)]


def in_order(turns: Sequence[Turn], decisions: Sequence[Decision]) -> list[Turn | Decision]:
    """The turns as they are, with each decision before the first turn that began after it."""
    both: list[Sequence[Turn | Decision]] = [turns, decisions]
    return list(merge(*both, key=_when))


def _when(item: Turn | Decision) -> float:
    return item.started_time if isinstance(item, Turn) else item.time


def _decided(workspace: Workspace, customer_id: str, since: float) -> list[Action | Ticket]:
    with workspace.reading() as records:
        decided: list[Action | Ticket] = [
            *records.actions.decided_since(
                since, customer_id=customer_id, status=["승인완료", "반려", "철회"]
            ),
            *records.tickets.decided_since(since, customer_id=customer_id),
        ]
    return sorted(decided, key=lambda record: record.decided_time or 0)


def _told(record: Action | Ticket) -> Decision:
    facts = {name: value for name, value in vars(record).items() if value is not None}
    if isinstance(record, Action):
        facts |= {"number": record.action_id, "outcome": record.status}
    else:
        facts |= {"number": record.ticket_id, "outcome": "ticket"}
    return Decision.model_validate(facts | {"time": record.decided_time})
