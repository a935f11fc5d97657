"""When a class clicks at once, its results are drawn two at a time, so any other click is soon answered."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

AT_ONCE = 2
PATIENCE = 3  # seconds; a page that is stuck holds the others up no longer

_drawing = threading.Semaphore(AT_ONCE)
_thread = threading.local()  # a callback and the page after it run in one thread


def draw_in_turn() -> None:
    """For a callback that a whole class may set off."""
    _thread.queues = True


@contextmanager
def when_its_turn() -> Iterator[None]:
    queues, _thread.queues = getattr(_thread, "queues", False), False
    admitted = queues and _drawing.acquire(timeout=PATIENCE)
    try:
        yield
    finally:
        if admitted:
            _drawing.release()
