"""Collects a turn's events, from any thread, while others read them."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar, cast

from pydantic import BaseModel, PrivateAttr

from haru.trace.events import AnyEvent, Delegation, Event, ModelCall

E = TypeVar("E", bound=Event)

# LangGraph copies context variables into its worker threads, so parallel specialists keep their own parent.
_open: ContextVar["tuple[Trace, Event] | None"] = ContextVar("open_event", default=None)
_numbering = threading.Lock()


class Trace(BaseModel):
    events: list[AnyEvent] = []
    texts: dict[str, str] = {}  # what its model calls were sent, by digest
    copied: bool = False  # from an equal offline run, whose timings these are
    _began: float = PrivateAttr(default_factory=time.perf_counter)
    _listener: Callable[[Event], None] | None = PrivateAttr(default=None)

    def listen(self, listener: Callable[[Event], None]) -> None:
        """Have each event handed over as it begins."""
        self._listener = listener

    def add(self, event: E) -> E:
        """Note something that takes no time."""
        self._begin(event).end = event.start
        return event

    @contextmanager
    def span(self, event: E) -> Iterator[E]:
        """Note something that takes time. What is noted meanwhile becomes its child."""
        token = _open.set((self, self._begin(event)))
        try:
            yield event
        finally:
            _open.reset(token)
            event.end = time.perf_counter() - self._began

    def _begin(self, event: E) -> E:
        if (inside := _open.get()) and inside[0] is self:
            event.parent = inside[1].id
            if "actor" not in event.model_fields_set:
                event.actor = inside[1].actor
        with _numbering:
            event.id = len(self.events) + 1
            event.start = time.perf_counter() - self._began
            self.events.append(cast(AnyEvent, event))
        if self._listener:
            self._listener(event)
        return event

    def of(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]

    def children(self, parent: Event | None) -> list[AnyEvent]:
        """The events directly inside one event, or the outermost ones."""
        return [event for event in self.events if event.parent == (parent.id if parent else None)]

    def inside(self, parent: Event | None) -> list[AnyEvent]:
        """The events inside one event at any depth, or all of them."""
        within: set[int | None] = {parent.id if parent else None}
        for event in self.events:
            if event.parent in within:
                within.add(event.id)
        return [event for event in self.events if event.parent in within]

    @property
    def current(self) -> Event | None:
        """The event that the calling code is running inside."""
        inside = _open.get()
        return inside[1] if inside and inside[0] is self else None

    @property
    def route(self) -> list[str]:
        """The specialists that were asked, in order."""
        return [delegation.actor for delegation in self.of(Delegation)]

    @property
    def model_calls(self) -> int:
        """Those that reached a model. In a fork, some are replayed and one may be the student's."""
        return sum(not (call.replayed or call.by_student) for call in self.of(ModelCall))

    @property
    def tokens(self) -> tuple[int, int] | None:
        """Tokens in and out, or None where the model counted none."""
        counted = [call for call in self.of(ModelCall) if call.input_tokens is not None]
        if not counted:
            return None
        return sum(c.input_tokens or 0 for c in counted), sum(c.output_tokens or 0 for c in counted)

    @property
    def seconds(self) -> float:
        return max((event.end or event.start for event in self.events), default=0)

    @property
    def active(self) -> set[str]:
        """Who is working right now: the actors of the innermost unfinished events."""
        running = [event for event in self.events if event.end is None]
        parents = {event.parent for event in running}
        return {event.actor for event in running if event.id not in parents}


def active_trace() -> Trace | None:
    """The trace that the calling code is running inside, if any."""
    inside = _open.get()
    return inside[0] if inside else None
