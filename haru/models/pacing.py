"""Waiting, visibly, and one request limiter for everyone who shares a key."""

import hashlib
import logging
import threading
from collections import deque
from contextlib import nullcontext
from time import monotonic, sleep
from typing import Literal

from haru.trace import Wait, active_trace
from haru.wording import say

LONGEST_WAIT = 90  # seconds; past this a class is better served by a message


def pause(seconds: float, cause: Literal["rate_limit", "unavailable", "pacing"]) -> None:
    """Sleep, and say so: in the running turn's trace, and on the console for a command or a script."""
    logging.getLogger("haru").warning(say(f"models.waiting.{cause}", "en", seconds=seconds))
    trace = active_trace()
    with trace.span(Wait(seconds=seconds, cause=cause)) if trace else nullcontext():
        sleep(seconds)


class Limiter:
    """Lets no more than so many requests start in any minute, first come first served.

    LangChain's limiter is a token bucket. It either spaces out every call or lets twice the quota through
    in one minute, and it cannot say how long a wait will be.
    """

    def __init__(self, per_minute: float) -> None:
        allowed = max(int(per_minute), 1)
        self._window = 60 / min(per_minute, 1)
        self._starts: deque[float] = deque(maxlen=allowed)
        self._lock = threading.Lock()

    def reserve(self) -> float | None:
        """Book the next free moment and return the seconds until it, or None if the queue is too long."""
        with self._lock:
            now = monotonic()
            full = len(self._starts) == self._starts.maxlen
            start = max(now, self._starts[0] + self._window) if full else now
            if start - now > max(LONGEST_WAIT, self._window):
                return None
            self._starts.append(start)
            return start - now


_limiters: dict[tuple[bytes, float], Limiter] = {}


def limiter_for(address: str, key: str, per_minute: float) -> Limiter:
    """The process's one limiter for that key."""
    owner = hashlib.sha256(f"{address} {key}".encode()).digest()
    return _limiters.setdefault((owner, per_minute), Limiter(per_minute))
