import time

import pytest

from haru.classroom.cleanup import DAY, STUDENT_DAYS, keep_sweeping, remove_student, reset_student, sweep
from haru.lab.background import latest_batch, start_batch
from haru.lab.batch import Config, Plan
from haru.lab.saved import all_scenarios
from haru.ledger.conversations import find_conversations, start_conversation
from haru.lessons.progress import load_progress, note_place
from haru.wiring import Setup
from haru.wording import HaruError
from tests.classroom.conftest import actions_in, file_refund, refusal
from tests.waiting import wait_until


def fill(haru, workspace):
    """A refund, a conversation, progress and an edited policy."""
    file_refund(haru, workspace)
    start_conversation(workspace, "C003")
    note_place(workspace, "lesson", "step")
    library = haru.policies.own(workspace.id).library
    document = library.documents()[0]
    library.edit(document.title, document.text + "\n고친 문장입니다.")
    return workspace


def held(haru, workspace):
    edited = haru.policies.own(workspace.id).library.changed()
    things = actions_in(workspace), find_conversations(workspace), load_progress(workspace).lesson, edited
    return sum(map(bool, things))


def days_later(monkeypatch, days):
    later = time.time() + days * DAY
    monkeypatch.setattr(time, "time", lambda: later)


@pytest.fixture
def mine(haru, roster):
    return fill(haru, haru.ledger.find(roster.join("mine", "민지").id))


@pytest.fixture
def theirs(haru, roster):
    return fill(haru, haru.ledger.find(roster.join("theirs", "도윤").id))


def test_a_reset_empties_one_workspace_and_keeps_the_student(haru, roster, mine, theirs):
    scratch = fill(haru, haru.ledger.scratch("sandbox", mine.id))
    roster.count_call(mine.id, "class")
    reset_student(haru, mine.id)
    assert [held(haru, each) for each in (mine, scratch, theirs)] == [0, 0, 4]
    assert roster.recognise("mine").class_calls == 1
    assert file_refund(haru, mine).action_id == "A00001"


def test_a_removed_student_leaves_nothing_and_frees_the_nickname(haru, roster, mine):
    haru.policies.own(mine.id).rebuild()
    scenarios = list(all_scenarios(mine).values())
    start_batch(haru, mine.id, Plan(scenarios, [Config.of(haru, Setup(), "course")]))
    batch = latest_batch(mine.id)
    remove_student(haru, mine.id)
    assert batch.stopped and latest_batch(mine.id) is None
    assert list((haru.settings.home / "policy" / "own").iterdir()) == []
    assert haru.ledger.find(mine.id) is roster.recognise("mine") is None
    assert refusal(roster.count_call, mine.id, "offline") == "signed_out"
    assert roster.join("mine", "민지").id != mine.id
    wait_until(lambda: not batch.running)


def test_scratch_workspaces_expire_with_their_policies(haru, mine, monkeypatch):
    old = fill(haru, haru.ledger.scratch("old", mine.id))
    days_later(monkeypatch, 2)
    fresh = fill(haru, haru.ledger.scratch("fresh", mine.id))
    sweep(haru)
    assert haru.ledger.find(old.id) is None
    assert [held(haru, each) for each in (old, fresh, mine)] == [0, 4, 4]


def test_only_students_who_stay_away_expire(haru, roster, mine, theirs, monkeypatch):
    lasting = [
        fill(haru, haru.ledger.workspace()),
        fill(haru, haru.ledger.workspace("visitor-1", "personal")),
    ]
    days_later(monkeypatch, STUDENT_DAYS + 1)
    roster.recognise("theirs")
    sweep(haru)
    assert [student.nickname for student in roster.students()] == ["도윤"]
    assert [held(haru, each) for each in (mine, theirs, *lasting)] == [0, 4, 4, 4]


def test_sweeping_goes_on_after_a_round_that_failed(haru, monkeypatch):
    scratch = haru.ledger.scratch()
    days_later(monkeypatch, 2)
    monkeypatch.setattr("haru.classroom.cleanup.repeat", lambda chore, _: (chore(), chore()))
    rounds = iter([HaruError("ledger.workspace_gone"), haru])

    def current():
        if isinstance(coming := next(rounds), BaseException):
            raise coming
        return coming

    keep_sweeping(current)
    assert haru.ledger.find(scratch.id) is None
