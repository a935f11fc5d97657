"""Batches that run in the background. They belong to a visitor, not to a page, so clicks and reloads pass."""

import threading

from haru.jobs import Priority, pool
from haru.lab.batch import Batch, Plan
from haru.wiring import Haru
from haru.wording import HaruError

MAX_RUNS = 2_500  # in one batch
HELD_RUNS = 15_000  # in all visitors' batches together; the oldest finished ones make room

_latest: dict[str, Batch] = {}  # by owner, oldest first
_starting = threading.Lock()


def latest_batch(owner: str) -> Batch | None:
    return _latest.get(owner)


def forget_batch(owner: str) -> None:
    with _starting:
        if batch := _latest.pop(owner, None):
            batch.stop()


def start_batch(haru: Haru, owner: str, plan: Plan) -> Batch:
    """Start playing a plan, and return at once. The owner's last batch is forgotten."""
    if plan.total > MAX_RUNS:
        raise HaruError("lab.too_many_runs", total=plan.total, limit=MAX_RUNS)
    batch = Batch(haru, plan)
    waits = any(haru.waits(config.setup) for config in plan.configs)
    with _starting, pool.booking(owner, Priority.BATCH, waits) as submit:
        if owner in _latest and _latest[owner].running:
            raise HaruError("lab.still_running")
        if plan.total + sum(other.plan.total for other in _latest.values() if other.running) > HELD_RUNS:
            raise HaruError("lab.busy")
        _latest.pop(owner, None)
        _latest[owner] = batch
        _make_room()
        submit(batch.run_by_run())
    return batch


def _make_room() -> None:
    held = sum(batch.plan.total for batch in _latest.values())
    for owner, batch in list(_latest.items()):
        if held > HELD_RUNS and not batch.running:
            held -= _latest.pop(owner).plan.total
