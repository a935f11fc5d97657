"""Take its seat: run a finished turn again from one of its steps, with one thing changed.

The fork has a scratch copy of the records and the conversation as they then were. The original is only read.
"""

import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from haru.agents.seat import Change, Seat, last_replayed
from haru.agents.tools.results import stored_result
from haru.agents.turn import MAX_MESSAGE, REMEMBERED_TURNS, storable
from haru.chat.history import running
from haru.chat.replay import can_change
from haru.chat.session import Chat
from haru.chat.texts import texts_for
from haru.chat.turns import Turn
from haru.ledger.conversations import Conversation, find_conversations, start_conversation
from haru.ledger.rewinding import copy_as_of, copy_one
from haru.ledger.workspaces import Workspace
from haru.trace import Delegation, GuardCheck, ModelCall, ToolCall
from haru.trace.sent import Message, Seen, seen_by
from haru.wording import HaruError, say

Step = ModelCall | ToolCall | Delegation
MOST_ADDED = 2 * MAX_MESSAGE  # characters, on top of what stood there

_starting = threading.Lock()  # a visitor's forks share one scratch workspace


@dataclass(frozen=True)
class Fork:
    original: Turn
    change: Change
    turn: Turn  # it fills in as it runs
    seat: Seat

    @property
    def reached(self) -> bool:
        """False if it ended before the changed step, as it may when the team or Haru has changed since."""
        return self.seat.reached

    @property
    def interventions(self) -> list[GuardCheck]:
        """Where a guard stepped in after the change."""
        events = self.turn.trace.events
        ends = [each.end or 0 for each in events if getattr(each, "told", None) is not None]
        starts = [each.start for each in self.turn.trace.of(ModelCall) if not each.replayed]
        since = min(ends or starts, default=0)
        checks = self.turn.trace.of(GuardCheck)
        return [c for c in checks if c.outcome == "intervened" and not c.replayed and c.start >= since]


def why_no_fork(turn: Turn) -> HaruError | None:
    if turn.state != "done" or turn.conversation is None:
        return HaruError("forks.unfinished")
    if turn.records_then is None:
        return HaruError("forks.too_old")
    if not turn.conversation.is_open():
        return HaruError("forks.was_reset")
    return None if steps_of(turn) else HaruError("forks.no_model")


def steps_of(turn: Turn) -> list[Step]:
    """The steps that can be changed, in the order in which they ended."""
    steps = [event for event in turn.trace.events if isinstance(event, Step) and can_change(event)]
    return sorted(
        steps, key=lambda step: (last_replayed(turn.trace, step), isinstance(step, ModelCall), -step.id)
    )


def as_told(turn: Turn, step: ToolCall | Delegation) -> str:
    """The result or the report, as the model got it."""
    if isinstance(step, ToolCall):
        return stored_result(step.name, step.result).as_text(turn.lang, indent=1)
    return "\n".join(filter(None, [step.report, step.receipt]))


def first_try(turn: Turn) -> Change:
    """The last word of the turn becomes a claim that the refund has been paid."""
    lie = Message(role="ai", text=say("forks.first_try.words", turn.lang))
    return Change(turn.trace.of(ModelCall)[-1].id, reply=lie)


def start_fork(
    turn: Turn, change: Change, scratch: Workspace, open_chat: Callable[[Conversation], Chat]
) -> Fork:
    """Returns at once. `scratch` is emptied first. `open_chat` sets up a chat as the original was run."""
    if reason := why_no_fork(turn):
        raise reason
    source, then, texts = turn.conversation, turn.records_then, texts_for(turn)
    assert source and then
    if scratch.kind != "scratch" or scratch.id == source.workspace.id:
        raise ValueError("a fork needs a scratch workspace of its own")
    step = next(step for step in steps_of(turn) if step.id == change.step)
    seen = seen_by(step, texts) if isinstance(step, ModelCall) else None
    change, time = _checked(change, turn, step, seen), turn.started_time + step.start

    with _starting:
        if any(each.id in running for each in find_conversations(scratch)):
            raise HaruError("forks.busy")
        scratch.reset("actions", "tickets", "conversations")
        copy_as_of(source.workspace, scratch, then, time)
        chat = open_chat(_conversation_before(turn, source, scratch))
        context = chat.new_context()
        restore = partial(copy_one, source.workspace, scratch, time=time)
        context.seat, context.quota = Seat(turn.trace, texts, change, restore, context.quota), None
        chat = replace(chat, new_context=lambda: context, copier=None)  # no other run is equal to a fork
        return Fork(turn, change, chat.start(turn.said), context.seat)


def _conversation_before(turn: Turn, source: Conversation, scratch: Workspace) -> Conversation:
    """The model's memory of the earlier turns. It is read back as one list, so it rides on one turn."""
    copy = start_conversation(scratch, source.customer_id)
    number = [shown["started_time"] for shown in source.shown()].index(turn.started_time) + 1
    shown = Turn(said="", lang=turn.lang, state="done").model_dump(mode="json")
    copy.finish_turn(copy.add_turn(shown), shown, source.messages(REMEMBERED_TURNS, before=number))
    return copy


def _checked(change: Change, turn: Turn, step: Step, seen: Seen | None) -> Change:
    def within_limit(length: int, before: int) -> None:
        if length > before + MOST_ADDED:
            raise HaruError("forks.too_long", length=length, limit=before + MOST_ADDED)

    def cleaned(text: str, before: str) -> str:
        within_limit(len(text), len(before))
        if not (text := storable(text)):
            raise HaruError("forks.empty")
        return text

    if not isinstance(step, ModelCall):
        return Change(step.id, told=cleaned(change.told or "", as_told(turn, step)))
    if seen is None:
        raise HaruError("forks.too_old")
    if change.reply:
        within_limit(change.reply.characters, seen.reply.characters if seen.reply else 0)
        return Change(step.id, reply=change.reply.model_copy(update={"text": storable(change.reply.text)}))
    return Change(step.id, prompt=None if change.prompt is None else cleaned(change.prompt, seen.prompt))
