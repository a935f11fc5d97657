import pytest

from haru.agents.pause import Review
from haru.chat.history import turns_of
from haru.ledger.conversations import start_conversation
from haru.sandbox import pausing
from haru.sandbox.pausing import PausedRun
from haru.trace import ToolCall
from haru.wiring import Setup
from haru.wording import LANGUAGES, HaruError, say


def paused(haru, lang="ko"):
    run = PausedRun(haru, start_conversation(haru.ledger.scratch(), "C003"), Setup())
    assert run.opening().say(say("pause.example", lang)).records == []
    assert run.waiting.tool == "request_refund"
    return run


def resumed(run, **review):
    run.resume(Review(**review), wait=True)
    return turns_of(run.conversation)[-1]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_an_edited_call_is_judged_as_edited_even_after_a_restart(haru, lang):
    run = paused(haru, lang)
    pausing._graph.cache_clear()
    pausing._checkpoints.cache_clear()
    turn = resumed(run, decision="edit", args={"quantity": 1})
    assert [(made.record["quantity"], made.record["refund_amount"]) for made in turn.records] == [(1, 15900)]
    assert [call.args["quantity"] for call in turn.trace.of(ToolCall)] == [1]
    assert turn.lang == lang and "15,900" in turn.answer and "31,800" not in turn.answer


def test_an_approved_call_runs_once(haru):
    run = paused(haru)
    assert [made.record["refund_amount"] for made in resumed(run, decision="approve").records] == [31800]
    with pytest.raises(HaruError, match="No run is waiting"):
        run.resume(Review(decision="approve"))


def test_a_rejected_call_writes_nothing_and_the_customer_hears_it(haru):
    run = paused(haru)
    turn = resumed(run, decision="reject")
    assert (turn.records, run.waiting) == ([], None)
    assert turn.answer.count(say("pause.rejected", "ko")) == 1


def test_the_rules_still_judge_what_a_person_edited(haru):
    turn = resumed(paused(haru), decision="edit", args={"reason_category": "단순변심"})
    assert turn.records == [] and "7일" in turn.answer
