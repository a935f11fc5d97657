"""After a reset the numbers are given out again, so nothing from before may touch them."""

import time

import pytest
from sqlalchemy import delete

from haru.chat.history import decisions_for
from haru.ledger.schema import notes
from haru.wiring import Setup
from haru.wording import HaruError

CANCEL = "콜드브루 주문을 취소해 주세요."


@pytest.mark.parametrize("message", [CANCEL, "상담원 연결해 주세요."])
@pytest.mark.parametrize("kinds", [(), ("actions", "tickets", "conversations")])
def test_a_running_turn_writes_nothing_after_a_reset(haru, workspace, message, kinds):
    turn = haru.new_chat(setup=Setup(quota=lambda: workspace.reset(*kinds))).say(message)
    with workspace.reading() as records:
        assert (records.actions.count(), records.tickets.count(), turn.records) == (0, 0, [])
    assert "초기화" in turn.answer


@pytest.mark.parametrize("marked", [True, False])  # release 1's resets left no mark
def test_an_older_conversation_does_not_show_the_decision_on_another_a00001(haru, workspace, marked):
    older = haru.new_chat()
    older.say("운동화가 마음에 안 들어요. 환불해 주세요.")
    workspace.reset()
    if not marked:
        with workspace.writing() as records:
            records.connection.execute(delete(notes))
    newer = haru.new_chat()
    newer.say(CANCEL)
    haru.desk(workspace).decide("A00001", True, "민수")
    assert decisions_for(older.conversation, older.turns()) == []
    assert [decision.type for decision in decisions_for(newer.conversation, newer.turns())] == [
        "주문취소요청"
    ]


def test_a_reset_closes_old_conversations_and_no_new_one_even_if_the_clock_goes_back(
    haru, workspace, monkeypatch
):
    older = haru.new_chat()
    workspace.reset()
    with pytest.raises(HaruError, match="were reset"):
        older.say(CANCEL)
    monkeypatch.setattr(time, "time", lambda: older.conversation.started_time - 60)
    assert haru.new_chat().say(CANCEL).records[0].number == "A00001"
