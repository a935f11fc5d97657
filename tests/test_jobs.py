import threading
from concurrent.futures import wait
from functools import partial

import pytest

from haru.jobs import COMPUTING, PER_OWNER, Pool, Priority, repeat
from haru.wording import HaruError

SOON = 30  # seconds


@pytest.fixture
def pool():
    return Pool()


@pytest.fixture
def gate():
    yield (event := threading.Event())
    event.set()


def test_a_whole_class_waits_for_a_model_at_once_and_holds_up_nobody(pool, gate):
    everyone = threading.Barrier(41)
    for student in range(40):
        pool.submit(lambda: (everyone.wait(SOON), gate.wait()), str(student), Priority.CHAT, waits=True)
    everyone.wait(SOON)
    pool.submit(lambda: None, "offline", Priority.BATCH).result(SOON)


@pytest.mark.parametrize("waits", [False, True])
def test_lessons_and_batches_leave_a_place_for_chat(pool, gate, waits):
    for student in range(200):
        pool.submit(gate.wait, str(student), [Priority.LESSON, Priority.BATCH][student % 2], waits)
    pool.submit(lambda: None, "me", Priority.CHAT, waits).result(SOON)


def test_the_queue_is_served_by_priority_and_then_in_order(pool, gate):
    one_place, order = threading.Event(), []
    for held in [one_place, *[gate] * (COMPUTING[Priority.CHAT] - 1)]:
        pool.submit(held.wait, "busy", Priority.CHAT)
    queued = [
        ("batch", Priority.BATCH),
        ("lesson", Priority.LESSON),
        ("a", Priority.CHAT),
        ("b", Priority.CHAT),
    ]
    jobs = [pool.submit(partial(order.append, name), name, priority) for name, priority in queued]
    assert order == []
    one_place.set()
    wait(jobs, SOON)
    assert order == ["a", "b", "lesson", "batch"]


def test_batches_take_turns_part_by_part(pool, gate):
    order = []
    pool.submit(gate.wait, "busy", Priority.BATCH)
    jobs = [pool.submit(map(order.append, name * 3), name, Priority.BATCH) for name in "ab"]
    gate.set()
    wait(jobs, SOON)
    assert "".join(order) == "ababab"


def test_one_student_cannot_fill_the_queue(pool, gate):
    jobs = [pool.submit(gate.wait, "greedy", Priority.BATCH) for _ in range(PER_OWNER)]
    with pytest.raises(HaruError, match="already have"):
        pool.submit(gate.wait, "greedy", Priority.CHAT)
    pool.submit(lambda: None, "modest", Priority.CHAT).result(SOON)
    gate.set()
    wait(jobs, SOON)
    pool.submit(lambda: None, "greedy", Priority.CHAT).result(SOON)


def test_a_failure_gives_its_place_back(pool):
    for _ in range(PER_OWNER + 1):
        assert isinstance(pool.submit(lambda: 1 / 0, "me", Priority.BATCH).exception(SOON), ZeroDivisionError)
        with pytest.raises(KeyError), pool.booking("me", Priority.CHAT):
            raise KeyError


def test_a_chore_is_repeated(monkeypatch):
    times, twice = [], threading.Event()

    def chore():
        times.append(1)
        if len(times) == 2:
            monkeypatch.setattr("haru.jobs.repeat", lambda *_: None)
        if len(times) == 3:
            twice.set()

    repeat(chore, 0.01)
    assert twice.wait(SOON)
