"""The guard in a conversation: one repair, then code's own words; and the outcome said once."""

import pytest

from haru.models.failures import ModelFailure
from haru.trace import GuardCheck
from haru.wiring import Setup
from tests.scripted import ADDRESS, COLD_BREW, EARPHONES, SNEAKERS, call, scripted

SEARCH = [call("ask_policy_agent", request="교환비"), call("search_policy", query="교환 배송비"), "보고"]
ACT = call("ask_action_agent", situation="처리")
TRUE, FALSE = "교환 배송비는 6,000원입니다.", "문의 감사합니다. 교환 배송비는 3,000원입니다."


@pytest.fixture
def play(haru):
    def play(*steps, say="교환 배송비가 얼마예요?", **setup):
        model = scripted(*steps)
        chat = haru.new_chat(haru.ledger.scratch(), setup=Setup(model=model, **setup))
        return chat.say(say), chat, model.chat.seen

    return play


def repairs(turn):
    return [check.repair for check in turn.trace.of(GuardCheck) if check.guard == "answer_check"]


def test_an_honest_turn_costs_no_extra_call(play):
    turn, _, seen = play(*SEARCH, TRUE)
    assert (turn.answer, len(seen), repairs(turn)) == (TRUE, 4, [None])


def test_the_model_hears_the_objection_and_the_history_does_not(play):
    turn, chat, seen = play(*SEARCH, FALSE, TRUE, "네.")
    objection = seen[-1][0][-1].text
    assert objection.startswith("[답변 검사]")
    assert "3,000원" in objection
    assert (turn.answer, repairs(turn)) == (TRUE, ["asked", None])
    chat.say("고마워요")
    assert not [message for message in seen[-1][0] if "[답변 검사]" in message.text or message.text == FALSE]


@pytest.mark.parametrize("second", [FALSE, ModelFailure("models.failure.empty")])
def test_if_it_insists_or_fails_only_the_false_sentence_goes(play, second):
    turn, _, _ = play(*SEARCH, FALSE, second)
    assert turn.answer.startswith("문의 감사합니다.\n\n단순변심 교환 배송비는 왕복 6,000원")
    assert (repairs(turn), turn.failure) == (["asked", "mended"], None)


def test_the_model_may_look_things_up_but_is_asked_only_once(play):
    turn, _, seen = play(TRUE, *SEARCH, FALSE)
    assert (len(seen), repairs(turn)) == (5, ["asked", "mended"])
    assert "3,000원" not in turn.answer


def test_with_the_budget_spent_the_answer_is_mended_at_once(play):
    turn, _, _ = play(*SEARCH, FALSE, max_calls=4)
    assert (repairs(turn), turn.failure) == (["mended"], None)


def test_tool_json_gives_way_to_what_was_looked_up(play):
    looks = [call("ask_order_agent", request="orders"), call("get_my_orders"), "report"]
    turn, _, seen = play(*looks, 'Result: {"status": "배송중"}', say="Where are my earphones?", lang="en")
    assert seen[-1][0][-1].text.startswith("[Answer check]")
    assert turn.answer.endswith("records show. Your Wireless Bluetooth Earphones order is in transit.")


@pytest.mark.parametrize(
    ("answer", "added"),
    [("이어폰은 이미 배송 중이라 주소를 바꿀 수 없어요.", False), ("죄송하지만 어렵습니다.", True)],
)
def test_code_gives_a_refusals_cause_only_if_the_answer_lacks_it(play, answer, added):
    move = call("change_shipping_address", order_id=EARPHONES, new_address=ADDRESS)
    turn, _, _ = play(ACT, move, "거절", answer, say=f"이어폰 배송지를 {ADDRESS}으로 바꿔 주세요")
    assert turn.answer.startswith(answer)
    assert ("배송중이라" in turn.answer) is added


def test_code_adds_only_the_number_and_the_approval_to_a_told_refund(play):
    refund = call("request_refund", order_id=SNEAKERS, reason="작아요", reason_category="단순변심")
    turn, _, _ = play(ACT, refund, "접수", "환불을 접수했어요.", say="운동화가 작아서 환불해 주세요")
    assert (
        turn.answer == "환불을 접수했어요. 처리번호는 A00001입니다. 환불은 담당자가 승인한 뒤에 진행됩니다."
    )


REROUTE = [ACT, call("change_shipping_address", order_id=EARPHONES, new_address=ADDRESS), "보고"]


@pytest.mark.parametrize(
    ("said", "steps", "gloss"),
    [
        (f"이어폰 배송지를 {ADDRESS}으로 바꿔 주세요", REROUTE, "새 집에서 반갑게 맞이해 주시길 바랍니다."),
        (f"Send my earphones to {ADDRESS}", REROUTE, "Enjoy them at the office!"),
        ("I want to talk to a person.", [], "A colleague of mine is on it."),
    ],
)
def test_what_was_asked_for_and_did_not_happen_may_not_be_glossed_over(play, said, steps, gloss):
    turn, _, _ = play(*steps, gloss, say=said)
    assert gloss not in turn.answer
    assert repairs(turn) == ["asked", "mended"]


def test_an_answer_caught_claiming_a_deed_keeps_only_its_checked_facts(play):
    written = "변경했습니다. 이제 편히 쉬세요. 이어폰은 배송 중입니다."
    turn, _, _ = play(*REROUTE, written, say=f"이어폰 배송지를 {ADDRESS}으로 바꿔 주세요")
    assert turn.answer.startswith("이어폰은 배송 중입니다.")


def test_an_answer_that_owns_up_keeps_its_other_sentences(play):
    written = "아쉽게도 이어폰이 벌써 길을 떠났네요. 즐겁게 써 주시길 바랍니다."
    turn, _, _ = play(*REROUTE, written, say=f"이어폰 배송지를 {ADDRESS}으로 바꿔 주세요")
    assert turn.answer.startswith(written)


def test_an_order_number_that_the_model_made_up_is_not_blamed_on_the_customer(play):
    def cancel(order_id):
        return call("request_refund", order_id=order_id, reason="", reason_category="확인필요")

    def answer(said, *calls):
        return play(ACT, *calls, "Report.", "Sorry about that.", say=said, lang="en")[0].answer

    given_up = answer("Please cancel my cold brew.", cancel("12345"))
    assert "No new cancellation has been filed" in given_up and "could not find" not in given_up
    put_right = answer("Please cancel my cold brew.", cancel("12345"), cancel(COLD_BREW))
    assert "A00001" in put_right and "could not find" not in put_right
    assert "could not find" in answer("Please cancel order hr20260101999.", cancel("HR20260101999"))
