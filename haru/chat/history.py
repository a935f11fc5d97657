"""Reading a conversation. This needs no model, and loads none."""

from haru.chat.turns import Turn
from haru.ledger.conversations import Conversation
from haru.shop.records import Action, Ticket
from haru.wording import say

# The turns being answered in this process, by conversation. They belong to no page, so a reload finds them.
running: dict[str, Turn] = {}


def turns_of(conversation: Conversation, last: int | None = None) -> list[Turn]:
    """The turns so far. One that is running is the live object, whose trace is still growing."""
    before = running.get(conversation.id)
    turns = [Turn.model_validate(shown) for shown in conversation.shown(last)]
    live = {turn.started_time: turn for turn in (before, running.get(conversation.id)) if turn}
    for place, turn in enumerate(turns):
        if turn.state == "running":
            turns[place] = live.get(turn.started_time) or _interrupted(turn)
    return turns


def _interrupted(turn: Turn) -> Turn:
    turn.state, turn.failure_key = "interrupted", "agents.interrupted"
    turn.answer = turn.failure = say(turn.failure_key, turn.lang)
    return turn


def decisions_for(conversation: Conversation) -> list[Action | Ticket]:
    """What the desk has decided for this customer since the conversation began, oldest first."""
    with conversation.workspace.reading() as records:
        decided: list[Action | Ticket] = [
            *records.actions.decided_since(conversation.started_time, customer_id=conversation.customer_id),
            *records.tickets.decided_since(conversation.started_time, customer_id=conversation.customer_id),
        ]
    return sorted(decided, key=lambda record: record.decided_time or 0)
