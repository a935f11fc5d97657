"""A stored turn holds only those prompts and messages that no earlier turn of its conversation holds."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from haru.chat.turns import Turn
from haru.ledger.conversations import Conversation
from haru.trace import ModelCall
from haru.trace.sent import Texts, digests_behind


def store_turn(conversation: Conversation, number: int, turn: Turn, messages: list[dict[str, Any]]) -> None:
    """Store a turn as done."""
    held = _held_by(conversation.id)
    if not held and number > 1:
        held.update(_stored(conversation))
    shown = turn.model_dump(mode="json", exclude={"trace": {"texts"}})
    shown["state"] = "done"
    new = {digest: text for digest, text in turn.trace.texts.items() if digest not in held}
    shown["trace"]["texts"] = new
    conversation.finish_turn(number, shown, messages)
    held.update(new)


def texts_for(turn: Turn, earlier: Sequence[Turn] = ()) -> Texts:
    """All that it takes to open the calls of these turns, however few of a conversation's they are."""
    texts = _stored(turn.conversation) if turn.conversation else {}
    return texts | {digest: text for each in (*earlier, turn) for digest, text in each.trace.texts.items()}


def standing_alone(kept: Sequence[Turn], left_out: Sequence[Turn]) -> list[Turn]:
    """The later turns of a conversation. The first takes over the texts that they need of the earlier."""
    first = kept[0].model_copy(update={"trace": kept[0].trace.model_copy()})
    theirs = {digest: text for turn in left_out for digest, text in turn.trace.texts.items()}
    texts = theirs | {digest: text for turn in kept for digest, text in turn.trace.texts.items()}
    needed = digests_behind((call for turn in kept for call in turn.trace.of(ModelCall)), texts)
    first.trace.texts = first.trace.texts | {digest: theirs[digest] for digest in needed if digest in theirs}
    return [first, *kept[1:]]


def _stored(conversation: Conversation) -> dict[str, str]:
    held = (shown.get("trace", {}).get("texts", {}) for shown in conversation.shown())
    return {digest: text for texts in held for digest, text in texts.items()}


@lru_cache(maxsize=256)
def _held_by(conversation_id: str) -> set[str]:
    """The digests that a conversation is known to hold, so that a turn need not read all the earlier ones."""
    return set()
