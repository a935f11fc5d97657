"""The one pool for background work. It is bounded, and serves chat before lessons and batches.

A job that computes and a job that waits for a service are counted apart. Python computes in one thread at
a time, so more than a few of the first would only slow every page down, while a whole class may wait at once.
"""

import gc
import logging
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import IntEnum

from haru.wording import HaruError


class Priority(IntEnum):
    CHAT = 0
    LESSON = 1
    BATCH = 2


# How many jobs of a priority and the lower ones may run at once. So some places are always left for chat.
COMPUTING = {Priority.CHAT: 3, Priority.LESSON: 2, Priority.BATCH: 1}
WAITING = {Priority.CHAT: 160, Priority.LESSON: 100, Priority.BATCH: 50}
PER_OWNER = 6  # jobs, running or queued
COLLECT_AFTER = 50_000  # new objects

Work = Callable[[], object] | Iterator[object]
_END = object()


@dataclass(eq=False)
class _Job:
    work: Work
    owner: str
    priority: Priority
    waits: bool
    done: Future[None] = field(default_factory=Future)

    def advance(self) -> bool:
        """Do the next part. True if there may be more."""
        if isinstance(self.work, Iterator):
            return next(self.work, _END) is not _END
        self.work()
        return False


class Pool:
    """Its threads are daemons, unlike ThreadPoolExecutor's, so Ctrl+C need not wait for a model's answer."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._queued: list[_Job] = []
        self._running: list[_Job] = []
        self._held: Counter[str] = Counter()

    def submit(self, work: Work, owner: str, priority: Priority, waits: bool = False) -> Future[None]:
        """Run a function, or an iterator, which goes to the back of the queue after each item.

        `waits` is for work that mostly waits, as on a language model. Raises if the owner has too many jobs.
        """
        with self.booking(owner, priority, waits) as submit:
            return submit(work)

    @contextmanager
    def booking(
        self, owner: str, priority: Priority, waits: bool = False
    ) -> Iterator[Callable[[Work], Future[None]]]:
        """For a caller who stores something first: any refusal comes before that."""

        def submit(work: Work) -> Future[None]:
            job = _Job(work, owner, priority, waits)
            job.done.set_running_or_notify_cancel()  # it cannot be cancelled
            with self._lock:
                self._held[owner] += 1
                self._queued.append(job)
                self._start_what_fits()
            return job.done

        with self._lock:
            if self._held[owner] >= PER_OWNER:
                raise HaruError("jobs.too_many", limit=PER_OWNER)
            self._held[owner] += 1
        try:
            yield submit
        finally:
            with self._lock:
                self._held -= Counter([owner])

    def _start_what_fits(self) -> None:
        for job in sorted(self._queued, key=lambda job: job.priority):
            if self._fits(job):
                self._queued.remove(job)
                self._running.append(job)
                threading.Thread(target=self._run, args=(job,), name="haru-job", daemon=True).start()

    def _fits(self, job: _Job) -> bool:
        alike = [other.priority for other in self._running if other.waits == job.waits]
        limits = WAITING if job.waits else COMPUTING
        levels = (level for level in Priority if level <= job.priority)
        return all(sum(other >= level for other in alike) < limits[level] for level in levels)

    def _run(self, job: _Job) -> None:
        more, failure = False, None
        try:
            more = job.advance()
        except BaseException as error:
            logging.getLogger("haru").exception("A background job failed")
            failure = error
        with self._lock:
            self._running.remove(job)
            if more:
                self._queued.append(job)
            else:
                self._held -= Counter([job.owner])
            self._start_what_fits()
        if failure:
            job.done.set_exception(failure)
        elif not more:
            job.done.set_result(None)


pool = Pool()


def collect_seldom() -> None:
    """For a server that has loaded what it needs. Collecting garbage would take a tenth of its time."""
    gc.freeze()  # what is loaded by now stays, so no collection need stall every visitor to look at it
    gc.set_threshold(COLLECT_AFTER)


def repeat(chore: Callable[[], object], seconds: float) -> None:
    """Do a chore now, and again that long after each time, for as long as the process lasts."""
    timer = threading.Timer(seconds, repeat, (chore, seconds))
    timer.daemon = True
    pool.submit(chore, "chores", Priority.BATCH).add_done_callback(lambda _: timer.start())
