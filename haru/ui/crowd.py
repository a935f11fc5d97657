"""When a class clicks at once, each result is drawn once, and two at a time, so other clicks are answered."""

import threading
from collections.abc import Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager

import streamlit as st

from haru.ui.visit import Visit

AT_ONCE = 2
PATIENCE = 3  # seconds; a page that is stuck holds the others up no longer
NOTICED = 2  # seconds, after which a student is told why it may take longer
LONGEST_QUEUE = 30

_drawing = threading.Semaphore(AT_ONCE)
_thread = threading.local()  # a callback and the page after it run in one thread


def await_run(visit: Visit, job: Future[None], quick: float, offline: bool) -> None:
    """For a callback. A run that ends within `quick` seconds is drawn once, finished.

    So is a student's offline run that only queues: drawing forty half done would make them all end later.
    """
    if not (visit.is_student and offline):
        wait([job], quick)
    elif wait([job], NOTICED).not_done:
        st.toast(visit.say("jobs.queued"), icon=":material/hourglass_top:")
        wait([job], LONGEST_QUEUE)
    draw_in_turn()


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
