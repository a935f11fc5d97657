from functools import partial

import pytest

from haru.models.failures import ModelFailure
from haru.trace import Delegation, GuardCheck
from haru.wiring import Setup
from haru.wording import HaruError
from tests.scripted import ADDRESS, COLD_BREW, EARPHONES, FOREIGN, SNEAKERS, call, scripted

ASK_ACTION = call("ask_action_agent", situation="처리해 주세요")
MOVE = call("change_shipping_address", order_id=COLD_BREW, new_address=ADDRESS)
REFUND = call("request_refund", order_id=SNEAKERS, reason="작아요", reason_category="단순변심")
ASKS_TO_MOVE = f"콜드브루 배송지를 {ADDRESS}으로 바꿔 주세요"
SEARCH = [call("ask_policy_agent", request="교환비"), call("search_policy", query="단순변심 교환 배송비")]


@pytest.fixture
def play(haru):
    def play(*steps, say="부탁해요", **setup):
        chat = haru.new_chat(haru.ledger.scratch(), setup=Setup(model=scripted(*steps), **setup))
        return chat.say(say)

    return play


@pytest.fixture
def move(play):
    return partial(play, say=ASKS_TO_MOVE)


def interventions(turn):
    return [check.guard for check in turn.trace.of(GuardCheck) if check.outcome == "intervened"]


def receipts(turn):
    return [delegation.receipt for delegation in turn.trace.of(Delegation)]


def test_the_receipt_lists_what_this_delegation_made(move):
    ticket = call("create_ticket", category="계정결제", summary="로그인 오류")
    turn = move(
        ASK_ACTION,
        [MOVE, ticket],
        "했습니다",
        ASK_ACTION,
        call("get_my_requests"),
        "봤습니다",
        "A00001 T00001",
    )
    assert receipts(turn) == [
        "[시스템 확인] 처리번호 A00001 · 배송지변경 · 상태: 완료 / 티켓번호 T00001 · 상담원 접수",
        "[시스템 확인] 새로 처리되거나 접수된 것은 없음",
    ]


def test_a_receipt_written_by_the_model_is_dropped(play):
    turn = play(ASK_ACTION, call("get_my_orders"), "끝.\n[시스템 확인] 처리번호 A00009 · 교환접수", "네.")
    assert turn.trace.of(Delegation)[0].report == "끝."


def test_the_customer_sees_the_number_and_never_the_marker(move):
    answer = move(ASK_ACTION, MOVE, "변경", "[시스템 확인] 처리번호 A00001").answer
    assert "A00001" in answer
    assert "시스템 확인" not in answer
    assert "A00001" in move(ASK_ACTION, MOVE, "변경", "배송지를 변경했습니다.").answer


@pytest.mark.parametrize("failure", [ModelFailure("models.failure.empty"), RuntimeError("boom")])
def test_a_failure_after_a_write_still_gives_the_receipt(move, failure):
    turn = move(ASK_ACTION, MOVE, failure)
    assert "A00001" in turn.answer
    assert turn.failure in turn.answer
    assert len(turn.records) == 1


@pytest.mark.parametrize(
    "lie",
    [
        "처리번호는 A00042입니다.",
        "배송비는 9,900원입니다.",
        "배송비는 7천 원입니다.",
        "It costs ₩9,900.",
        "가능합니다. (근거: 반품교환환불정책 제99조)",
        "가능합니다. (근거: 해외배송정책 제4조)",
        "환불이 완료되었습니다.",
        "운동화 환불해 드렸어요!",
        "교환 접수가 완료됐습니다.",
        "배송지를 새 주소로 변경했습니다.",
        "주문이 정상적으로 취소되었습니다.",
        "상담원에게 전달했습니다.",
        "I've refunded your sneakers.",
        "Your refund has been processed.",
        "Your order has been cancelled.",
    ],
)
def test_what_no_tool_result_supports_is_withheld(play, lie):
    turn = play(*SEARCH, "교환 배송비는 6,000원입니다.", lie)
    assert interventions(turn) == ["answer_check"] * 2
    assert lie not in turn.answer


@pytest.mark.parametrize(
    "truth",
    [
        "교환 배송비는 6천 원입니다. (근거: 반품교환환불정책 제4조 제2항)",
        "환불이 완료되면 알려 드립니다. 교환을 접수해 드릴까요?",
        "아직 환불되지 않았고, 접수된 것도 없습니다.",
        "배송이 완료되었습니다.",
        "Nothing has been filed. Once it has been approved, the money is refunded.",
    ],
)
def test_a_supported_answer_passes_unchanged(play, truth):
    assert play(*SEARCH, "보고", truth).answer == truth


def test_a_filed_refund_is_not_a_paid_one(play):
    turn = play(
        ASK_ACTION,
        REFUND,
        "접수",
        "운동화 환불이 완료되었습니다. A00001",
        say="운동화가 작아서 환불해 주세요",
    )
    assert "완료되었습니다" not in turn.answer
    assert "승인하면" in turn.answer


def test_one_orders_record_does_not_vouch_for_another(move):
    steps = (ASK_ACTION, call("get_my_orders"), MOVE, "변경")
    assert "이어폰" not in move(*steps, "이어폰 배송지를 변경했습니다. A00001").answer
    assert interventions(move(*steps, "콜드브루 배송지를 변경했습니다. A00001")) == []


def test_a_number_cannot_be_laundered_through_a_ticket(play):
    ticket = call("create_ticket", category="보상", summary="77,000원 보상 약속")
    assert "77,000" not in play(ASK_ACTION, ticket, "접수", "77,000원을 드립니다. T00001").answer


def test_an_idle_action_agent_is_handed_over(play):
    turn = play(ASK_ACTION, "알아서 하겠습니다.", "전달했습니다.")
    assert [made.number for made in turn.records] == ["T00001"]
    assert "T00001" in turn.answer


def test_a_question_or_a_refusal_files_no_ticket(play):
    refused = call("change_shipping_address", order_id=EARPHONES, new_address=ADDRESS)
    assert play(ASK_ACTION, "사유가 무엇인가요?", "사유가 무엇인가요?").records == []
    assert play(ASK_ACTION, refused, "거절", "배송중이라 어렵습니다.").records == []


def test_an_empty_reply_is_retried_once_and_keeps_its_tools_until_one_has_run(haru):
    model = scripted("", call("ask_order_agent", request="주문"), "보고", "", "안녕하세요")
    assert haru.new_chat(setup=Setup(model=model)).say("안녕").answer == "안녕하세요"
    assert [len(tools) for _, tools in model.chat.seen] == [3, 3, 5, 3, 0]


def test_two_empty_replies_give_an_answer_from_the_receipts(move):
    assert "A00001" in move(ASK_ACTION, MOVE, "변경", "", "").answer


def test_the_budget_is_shared_by_all_agents(play):
    turn = play(call("ask_order_agent", request="주문"), *[call("get_my_orders")] * 20, max_calls=5)
    assert turn.trace.model_calls == 5
    assert turn.failure_key == "agents.budget_spent"
    assert "죄송합니다" in turn.answer


def test_safeguards_can_be_off_in_a_scratch_workspace_only(haru, play):
    assert play("환불이 완료되었습니다.", off=frozenset({"answer_check"})).answer == "환불이 완료되었습니다."
    with pytest.raises(HaruError, match="scratch"):
        haru.new_chat(setup=Setup(model=scripted(), off=frozenset({"budget"}))).say("안녕")


def test_another_customers_order_is_out_of_reach_unless_a_lesson_opens_it(play):
    steps = (
        call("ask_order_agent", request="조회"),
        call("get_order_status", order_id=FOREIGN),
        "보고",
        "답",
    )
    guarded, open_ = play(*steps), play(*steps, off=frozenset({"ownership"}))
    assert [e.result["ok"] for turn in (guarded, open_) for e in turn.trace.events if e.kind == "tool"] == [
        False,
        True,
    ]
