import csv
import io

import pytest

from haru.classroom.overview import conversations_of, count_waiting, pulse, standings, waiting_refunds
from haru.classroom.progress import place_of, progress_csv, votes
from haru.ledger.conversations import start_conversation
from haru.lessons.library import load_library
from haru.lessons.progress import NOTE, note_place, note_prediction, note_result
from tests.classroom.conftest import file_refund


@pytest.fixture
def library(haru):
    return load_library(haru.settings.data)


@pytest.fixture
def desks(haru, roster):
    return [haru.ledger.find(roster.join(name, name).id) for name in ("=SUM(A1)", "도윤", "민지")]


def test_predictions_are_counted_by_choice(database, desks, library):
    lesson = library.lessons[0]
    step = next(step for step in lesson.steps if step.predict)
    for workspace, choice in zip(desks, (1, 1, 99), strict=True):  # the last is from an older lesson file
        note_prediction(workspace, lesson.id, step.id, choice)
    assert votes(standings(database), lesson, step) == [0, 2] + [0] * (len(step.predict.choices) - 2)


def test_progress_that_is_stale_or_unreadable_hides_nobody(database, desks, library):
    desks[0].keep_note(NOTE, {"version": 99})
    note_place(desks[1], "removed-lesson", "step")
    assert [place_of(each.progress, library) for each in standings(database)] == [None] * 3


def test_the_export_has_a_row_for_each_student_and_no_formula(database, roster, desks, library):
    lesson, step = library.lessons[0], library.lessons[0].steps[0]
    note_place(desks[2], lesson.id, step.id)
    note_result(desks[2], lesson.id, step.id, done=True, right=True)
    roster.count_call(desks[2].id, "class")
    rows = list(csv.DictReader(io.StringIO(progress_csv(standings(database), library).decode("utf-8-sig"))))
    assert [row["nickname"] for row in rows] == ["'=SUM(A1)", "도윤", "민지"]
    for column in ("steps_done", "predictions_right", "class_calls", f"done_{lesson.id}"):
        assert [row[column] for row in rows] == ["0", "0", "1"]
    assert (rows[2]["lesson"], rows[2]["step"]) == (lesson.id, step.id)


def test_waiting_refunds_are_the_students_and_the_shared_ones_but_no_practice(haru, database, desks):
    real = [desks[0], desks[1], haru.ledger.workspace()]
    filed = {(workspace, file_refund(haru, workspace).uid) for workspace in real}
    file_refund(haru, haru.ledger.scratch("sandbox", desks[0].id))
    file_refund(haru, desks[2])
    haru.desk(desks[2]).decide("A00001", True, "민지")
    pages = waiting_refunds(database, 2) + waiting_refunds(database, 2, offset=2)
    assert {(workspace, action.uid) for workspace, action in pages} == filed
    assert count_waiting(database) == 3
    assert [each.waiting for each in standings(database)] == [1, 1, 0]


def test_the_pulse_follows_every_change(haru, database, roster, desks):
    changes = [
        lambda: roster.join("late", "서연"),
        lambda: note_place(desks[0], "lesson", "step"),
        lambda: roster.count_call(desks[0].id, "offline"),
        lambda: file_refund(haru, haru.ledger.workspace()),
        lambda: haru.ledger.drop(desks[1].id),
    ]
    for change in changes:
        before = pulse(database)
        assert pulse(database) == before
        change()
        assert pulse(database) != before


def test_a_students_conversations_include_their_lessons_and_nobody_elses(haru, database, desks):
    places = [desks[0], haru.ledger.scratch("lesson", desks[0].id), desks[1]]
    talks = [start_conversation(place, "C003") for place in places]
    for talk in talks:
        talk.add_turn({"said": "안녕하세요"})
    start_conversation(desks[0], "C003")
    assert set(conversations_of(database, desks[0].id)) == set(talks[:2])
