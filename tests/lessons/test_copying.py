import re
import uuid
from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime, timedelta
from itertools import count

import pytest

from haru.ledger.rows import EVERYTHING, read_rows
from haru.lessons.moves import Say
from haru.lessons.player import Player
from haru.lessons.progress import load_progress
from haru.lessons.stage import Stage
from haru.lessons.text import Text
from haru.wiring import Setup
from tests.copies import told, without_ids_and_times
from tests.scripted import scripted


@pytest.fixture
def student(shop, library):
    return lambda lesson: Player(
        shop, shop.ledger.workspace(uuid.uuid4().hex, "personal"), library.named(lesson)
    )


@pytest.fixture(autouse=True)
def moves_made(monkeypatch, shop):
    """Also a clock on which no two runs share a second, and no copies from other tests."""
    made, perform, ticks = [], Stage.perform, count()

    class Clock:
        now = fromtimestamp = staticmethod(lambda *_: datetime(2026, 1, 1) + timedelta(seconds=next(ticks)))

    monkeypatch.setattr(Stage, "perform", lambda *args: (made.append(args[1]), perform(*args)))
    monkeypatch.setattr("haru.service.counter.datetime", Clock)
    monkeypatch.setattr("haru.chat.copies.datetime", Clock)
    shop._parts.pop("copies", None)
    return made


def everything(player, step, **setup):
    calls = []
    player.play(step, Setup(quota=lambda count=1: calls.append(count), **setup))
    run = player.run_of(step)
    assert run.complete, run.failure
    with player.shop.ledger.database.reading() as connection:
        rows = [read_rows(connection, [side.workspace_id], EVERYTHING) for side in run.sides]
    turns = [told([*side.earlier, *(m.turn for m in side.moments if m.turn)]) for side in run.sides]
    return [run.model_dump(mode="json"), rows, turns, sum(calls), load_progress(player.personal).model_dump()]


def own_marks(result):
    records = [row for rows in result[1] for name in ("actions", "tickets") for row in rows[name]]
    marks = {row[name] for row in records for name in ("uid", "created_at", "conversation_id")}
    return marks | {row["id"] for rows in result[1] for row in rows["conversations"]}


@pytest.mark.parametrize("lesson", ["1", "4", "8", "9"])
def test_a_copy_is_what_ones_own_run_gives_with_ones_own_ids_and_times(student, moves_made, lesson):
    first, second = student(lesson), student(lesson)
    for step in (step for step in first.lesson.steps if step.do):
        original = everything(first, step, may_copy=True)
        moves_made.clear()
        copy = everything(second, step, may_copy=True)
        assert moves_made == []
        assert without_ids_and_times(copy) == without_ids_and_times(original)
        assert not any(mark in repr(copy) for mark in (first.personal.id, *own_marks(original)))
        assert set(re.findall(r"2026-\d\d-\d\d 00:\d\d:\d\d", repr(copy[2]))) <= set(
            re.findall(r"2026-\d\d-\d\d 00:\d\d:\d\d", repr(copy[1]))
        )


def test_a_class_that_asks_at_once_causes_one_run_and_only_copies_say_so(student, moves_made):
    players = [student("10") for _ in range(8)]
    step = players[0].lesson.step("eleven-runs")
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda player: player.play(step, Setup(may_copy=True)), players))
    assert len(moves_made) == 11
    copied = [{side.moments[0].trace.copied for side in player.run_of(step).sides} for player in players]
    assert (copied.count({False}), copied.count({True})) == (1, 7)


@pytest.mark.parametrize(
    ("lesson", "name", "is_copied"), [("15", "catch-it", True), ("13", "your-review", False)]
)
def test_in_an_exercise_an_equal_turn_is_copied_unless_it_pauses(student, lesson, name, is_copied):
    step = student(lesson).lesson.step(name)
    student(lesson).play(step, Setup(may_copy=True))
    run = (solver := student(lesson)).play(step, Setup(may_copy=True), step.exercise.solution)
    assert {side.turns[0].trace.copied for side in run.sides} == {is_copied}
    assert load_progress(solver.personal).of(solver.lesson.id, name).done


def test_nothing_is_copied_that_might_have_gone_otherwise(student, moves_made):
    step = student("5").lesson.step("status")
    student("5").play(step, Setup(may_copy=True))
    llm = scripted(lambda _: "안녕하세요.")
    others = [{"lang": "en"}, {"today": date(2026, 7, 28)}, {"max_calls": 2}, {"model": llm}, {"model": llm}]
    for changes in (*others, {"may_copy": False}):
        moves_made.clear()
        student("5").play(step, Setup(**{"may_copy": True} | changes))
        assert moves_made or ("today" in changes and student("5").lesson.today), changes
    assert (
        "포인트"
        in student("5").play(step, Setup(may_copy=True), [Say(say=Text(ko="포인트 얼마예요?"))]).side().answer
    )
