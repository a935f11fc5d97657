"""A finished turn as it stood at each of its steps."""

from haru.chat.turns import Turn
from haru.trace import AnyEvent, Delegation, ModelCall, ToolCall, Trace


def stops(turn: Turn) -> list[AnyEvent]:
    """The events worth stopping at. A rule's verdict or a record comes with its tool call."""
    return [event for event in turn.trace.events if event.kind in ("model", "delegation", "tool", "code")]


def can_change(event: AnyEvent) -> bool:
    """Whether a fork can begin here: at what a model wrote, or at what one was told in answer to that."""
    if isinstance(event, ToolCall):
        return bool(event.result) and not event.by_code
    if isinstance(event, Delegation):
        return bool(event.report)
    return isinstance(event, ModelCall) and event.sent is not None


def moment(turn: Turn, step: int) -> tuple[Turn, set[str]]:
    """The turn after so many steps, and who was at work in the last of them."""
    marks = stops(turn)
    if step >= len(marks):
        return turn, set()
    upcoming = marks[step]
    events = [event for event in turn.trace.events if event.id < upcoming.id]
    for place, event in enumerate(events):
        if isinstance(event, Delegation) and (event.end or 0) > upcoming.start:  # it had not reported yet
            events[place] = event.model_copy(update={"report": "", "receipt": None})
    then = turn.model_copy(update={"trace": Trace(events=events), "answer": ""})
    return then, {marks[step - 1].actor} if step else set()
