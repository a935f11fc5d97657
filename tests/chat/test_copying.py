import shutil
import uuid
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import count

import pytest

from haru.agents.team import Specialist
from haru.ledger.rows import EVERYTHING, read_rows
from haru.settings import Settings, bundled
from haru.wiring import Haru, Setup
from haru.wording import say
from tests.copies import told, without_ids_and_times
from tests.scripted import scripted

COPYING = Setup(may_copy=True)
FEE = "교환 배송비는 얼마예요?"
CANCEL = "콜드브루 주문을 취소해 주세요."


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    home = tmp_path_factory.mktemp("copying")
    haru = Haru(Settings(home=home, data=shutil.copytree(bundled("data"), home / "data")))
    haru.policies.shared().rebuild()
    return haru


@pytest.fixture(autouse=True)
def no_two_records_share_a_second(monkeypatch):
    ticks = count()

    class Clock:
        now = fromtimestamp = staticmethod(lambda *_: datetime(2026, 1, 1) + timedelta(seconds=next(ticks)))

    monkeypatch.setattr("haru.service.counter.datetime", Clock)
    monkeypatch.setattr("haru.chat.copies.datetime", Clock)


def new_chat(school, setup=COPYING, customer=None):
    return school.new_chat(school.ledger.workspace(uuid.uuid4().hex, "personal"), customer, setup)


def rows_of(chat):
    workspace = chat.conversation.workspace
    with workspace.database.reading() as connection:
        return read_rows(connection, [workspace.id], EVERYTHING)


@pytest.mark.parametrize("mode", ["course", "lean"])
def test_a_conversation_of_copies_and_own_turns_is_what_real_turns_give(school, mode):
    calls = [[], []]
    first, second = (
        new_chat(school, replace(COPYING, mode=mode, quota=lambda count=1, mine=mine: mine.append(count)))
        for mine in calls
    )
    *lines, last = say("chat.example.course.five_turns", "ko").splitlines()[1:]
    for line in lines:
        assert [chat.say(line).trace.copied for chat in (first, second)] == [False, True]
    for chat in (first, second):
        replace(chat, copier=None).say(last)

    theirs, mine = ([rows_of(chat), told(chat.turns())] for chat in (first, second))
    assert without_ids_and_times(mine) == without_ids_and_times(theirs)
    assert sum(calls[0]) == sum(calls[1])
    assert len(theirs[0]["actions"]) == 2
    for name in ("uid", "created_at", "conversation_id"):
        assert not any(row[name] in repr(mine) for row in theirs[0]["actions"])


def test_other_records_or_another_customer_get_a_run_of_their_own(school):
    new_chat(school).say(CANCEL)
    chat = new_chat(school)
    assert chat.say(CANCEL).trace.copied
    again = school.new_chat(chat.conversation.workspace, setup=COPYING).say(CANCEL)
    assert (again.trace.copied, again.records) == (False, [])
    assert not new_chat(school, customer="C001").say(CANCEL).trace.copied


def test_what_may_not_repeat_itself_is_never_copied(school):
    def roll() -> str:
        """Roll a die."""
        return "4"

    index = school.policies.own("editor")
    document = index.library.documents()[0]
    index.library.edit(document.title, document.text + "\n덧붙임")
    team = school.team.joined_by(Specialist("dice", "Rolls.", "Roll.", [roll]))
    for changes in (
        {"model": scripted(lambda _: "네.")},
        {"index": index},
        {"team": team},
        {"may_copy": False},
    ):
        assert [new_chat(school, replace(COPYING, **changes)).say(FEE).trace.copied for _ in "ab"] == [
            False
        ] * 2


def test_a_changed_file_ends_the_copying_of_what_was_made_before(school):
    new_chat(school).say(FEE)
    assert new_chat(school).say(FEE).trace.copied
    (school.settings.data / "policies" / "새 문서.md").write_text(
        "# 새 문서\n\n내용입니다.", encoding="utf-8"
    )
    assert not new_chat(school).say(FEE).trace.copied
    school.policies.shared().rebuild()
    assert not new_chat(school).say(FEE).trace.copied
