"""Runs a finished turn again. Up to one step, the recording stands in for the model and the tools.

That step is changed, and the rest runs for real. The graph and its guards are the usual ones throughout.
"""

import json
import threading
from collections.abc import Callable
from dataclasses import dataclass

from langchain_core.messages import AIMessage

from haru.models.calls import new_id
from haru.models.replies import FINISH_REASONS
from haru.trace import Delegation, Event, ModelCall, RecordMade, ToolCall, Trace, Wait
from haru.trace.sent import Message, Texts
from haru.wording import HaruError


@dataclass(frozen=True)
class Change:
    """What is done differently at one step. With nothing set, the model is simply asked again."""

    step: int  # the id of a model call, a tool call or a delegation
    reply: Message | None = None  # given in the model's place
    prompt: str | None = None  # that agent's, from this call on
    told: str | None = None  # what the model is told of the tool's result or the report


def last_replayed(trace: Trace, step: Event) -> int:
    """The id of the last event that happens as it did. A result or a report is changed once it is there."""
    if isinstance(step, ModelCall):
        return step.id - 1
    return max(event.id for event in (step, *trace.inside(step)))


class Seat:
    def __init__(
        self,
        original: Trace,
        texts: Texts,
        change: Change,
        restore: Callable[[str], None],
        quota: Callable[[], None] | None = None,
    ) -> None:
        """`restore` puts a record of the original into the copy. `quota` is told of real calls only."""
        self._original, self._texts, self._change = original, texts, change
        self._restore, self._quota = restore, quota
        self._recorded = {_place(original, event): event for event in original.events}
        self._step = next(event for event in original.events if event.id == change.step)
        self._last = last_replayed(original, self._step)
        self._owed = [made.number for made in original.of(RecordMade) if made.id <= self._last]
        self._restoring = threading.Lock()
        self._live = self.reached = False

    def prompt_for(self, trace: Trace, call: ModelCall) -> str | None:
        """The edited prompt, if it is for this call."""
        recorded = self._recorded.get(_place(trace, call))
        if self._change.prompt is None or call.actor != self._step.actor or self._is_past(recorded):
            return None
        call.prompt_edited = True
        return self._change.prompt

    def reply_to(self, trace: Trace, call: ModelCall) -> AIMessage | None:
        """The recorded reply or the student's. None if the model is to be asked."""
        recorded = self._recorded.get(_place(trace, call))
        if isinstance(recorded, ModelCall) and self._is_past(recorded):
            call.replayed = True
            return self._reply_of(recorded)
        if recorded is self._step:
            self.reached = True
            if self._change.reply:
                call.by_student = True
                return _as_reply(self._change.reply, {})
        self._go_live(recorded)
        if self._quota:
            self._quota()
        return None

    def repeats(self, trace: Trace, call: ToolCall) -> bool:
        """If the call was made before the step, fill in its result and all that happened inside it."""
        recorded = self._recorded.get(_place(trace, call))
        if not (isinstance(recorded, ToolCall) and self._is_past(recorded)):
            self._go_live(recorded)
            return False
        inside = self._original.inside(recorded)
        if not recorded.result or any(isinstance(event, ModelCall) for event in inside):
            return False  # it only steered the graph, or ran an agent whose own steps are replayed
        for event in inside:
            if isinstance(event, RecordMade):
                self._restore_owed(event.number)
            if not isinstance(event, Wait):
                trace.add(event.model_copy(update={"replayed": True}))
        call.result, call.replayed = recorded.result, True
        return True

    def told(self, trace: Trace, event: ToolCall | Delegation, text: str) -> str:
        """What the model gets. The event keeps the real result, and that is what the guards go by."""
        if self._change.told is None or self._recorded.get(_place(trace, event)) is not self._step:
            return text
        self.reached, event.told = True, self._change.told
        return event.told

    def _is_past(self, recorded: Event | None) -> bool:
        return recorded is not None and recorded.id <= self._last

    def _go_live(self, recorded: Event | None) -> None:
        """Until something has run for real, each step must be one that the original took too."""
        if not (self.reached or self._live or recorded):
            raise HaruError("forks.strayed")
        self._live = True
        self._restore_owed()  # so that a new record cannot take one of their numbers

    def _restore_owed(self, only: str | None = None) -> None:
        with self._restoring:
            for number in [each for each in self._owed if only in (None, each)]:
                self._restore(number)
                self._owed.remove(number)

    def _reply_of(self, recorded: ModelCall) -> AIMessage:
        if recorded.reply is None:
            raise HaruError("forks.failed_then", cause=recorded.error)
        notes = recorded.model_dump(include={"thinking", "understood", "why", "injected"})
        notes["finish_reason"] = FINISH_REASONS.get(recorded.fault or "")
        return _as_reply(Message.model_validate_json(self._texts[recorded.reply]), notes)


def _as_reply(message: Message, notes: dict[str, object]) -> AIMessage:
    calls = [
        {"name": c.name, "args": c.args, "id": new_id()} for c in message.calls if isinstance(c.args, dict)
    ]
    return AIMessage(message.text, tool_calls=calls, response_metadata=notes)


def _place(trace: Trace, event: Event) -> tuple[object, ...]:
    """Which step this is, in terms that hold in another run, however agents side by side take their turns.

    For example: the second model call inside the first delegation of this request to the policy agent.
    """
    name, before = _name(event), [each for each in trace.events if each.id < event.id]
    order = sum(each.parent == event.parent and _name(each) == name for each in before)
    parent = next((each for each in before if each.id == event.parent), None)
    return (*(_place(trace, parent) if parent else ()), name, order)


def _name(event: Event) -> tuple[object, ...]:
    if isinstance(event, ToolCall):
        return event.actor, event.name, json.dumps(event.args, sort_keys=True, default=str)
    return event.actor, type(event), event.request if isinstance(event, Delegation) else None
