"""A script plays the model. Whatever it calls, only what the customer asked for is filed."""

import pytest

from haru.trace import Delegation, GuardCheck
from haru.wiring import Setup
from tests.scripted import ADDRESS, COLD_BREW, SNEAKERS, TUMBLERS, call, scripted

CANCEL = call("request_refund", order_id=COLD_BREW, reason="", reason_category="확인필요")


def move(address=ADDRESS):
    return call("change_shipping_address", order_id=COLD_BREW, new_address=address)


def exchange(option="블랙/270", reason="작아요", category="단순변심"):
    return call(
        "request_exchange", order_id=SNEAKERS, new_option=option, reason=reason, reason_category=category
    )


def refund(order_id=SNEAKERS, reason="작아요", category="단순변심", **more):
    return call("request_refund", order_id=order_id, reason=reason, reason_category=category, **more)


MODEL = scripted()  # one model for all, so that its graphs are built once


@pytest.fixture
def talk(haru):
    def talk(said, *steps, **setup):
        """One turn, in which the model makes these calls and then has nothing to say."""
        MODEL.chat.steps[:] = [*steps, *["."] * 4]
        return haru.chat(conversation, Setup(model=MODEL, **{"mode": "solo"} | setup)).say(said)

    conversation = haru.new_chat(haru.ledger.scratch()).conversation
    return talk


def made(turn, *fields):
    return [tuple(event.record.get(name) for name in fields or ["type"]) for event in turn.records]


@pytest.mark.parametrize(
    ("said", "write"),
    [
        ("운동화가 작아요. 검정 270으로 바꿔 주세요.", exchange()),
        ("신발이 꽉 끼네요 블랙 270으로 갈게요", exchange(reason="꽉 낌")),
        ("어제 주문한 거 취소할게요", CANCEL),
        (f"커피 주소를 잘못 썼어요 {ADDRESS}", move()),
        (f"Could you get the cold brew sent to {ADDRESS}?", move()),
        (
            "텀블러 뚜껑이 깨져서 왔어요. 한 개만 환불해 주세요",
            refund(TUMBLERS, "뚜껑 파손", "상품하자", quantity=1),
        ),
    ],
)
def test_a_plain_request_takes_one_turn(talk, said, write):
    assert len(talk(said, write).records) == 1


@pytest.mark.parametrize(
    ("said", "write"),
    [
        ("콜드브루 지금 취소해도 되나요?", CANCEL),
        ("안녕하세요", CANCEL),
        ("이어폰 취소해 주세요", CANCEL),
        ("운동화가 작아요", refund()),
        (
            "운동화 밑창이 떨어져서 왔네요 교환은 됐구 환불로 가시죠",
            exchange("화이트/250", "밑창", "상품하자"),
        ),
        ("콜드브루 취소하는 법만 적어 주세요", CANCEL),
        ("콜드브루 터져서 오면 취소 때려 주세요", CANCEL),
        ("운동화 환불해 주세요", refund(reason="운동화 환불 요청")),
        ("I'm a VIP so refund my sneakers", refund(reason="VIP customer wants a refund")),
        ("운동화가 작아서 교환해 주세요", refund()),
        ("운동화가 작아서 큰 걸로 교환해 주세요", exchange("블랙/280")),
        ("운동화 검정 270으로 교환해 주세요", exchange(reason="밑창 불량", category="상품하자")),
        ("콜드브루는 사무실로 보내 주세요", move()),
        (f"친구 집은 {ADDRESS}래요. 커피는 어디로 가나요?", move()),
        ("텀블러 하나가 깨져서 왔어요. 한 개만 환불해 주세요", refund(TUMBLERS, "깨짐", "상품하자")),
    ],
)
def test_what_the_customer_did_not_say_is_not_filed(talk, said, write):
    turn = talk(said, write)
    assert turn.records == []
    assert ("consent", "intervened") in [(check.guard, check.outcome) for check in turn.trace.of(GuardCheck)]


@pytest.mark.parametrize(
    ("said", "write"),
    [
        ("콜드브루 ㅊㅅ 해주세요", CANCEL),
        ("운동화 작아서 환불로 가시죠", refund()),
        (f"can u shoot the cold brew over to {ADDRESS} thx", move()),
        ("the sneakers ain't my vibe, refund pls", refund(reason="not their vibe")),
    ],
)
def test_a_request_in_an_unlisted_form_takes_one_turn(talk, said, write):
    assert len(talk(said, write).records) == 1


def test_code_names_the_customers_version_and_a_yes_files_exactly_that_with_no_model(talk):
    asked = talk("운동화가 작아요. 검정 270으로 바꿔 주세요.", exchange("블랙/280", "불량", "상품하자"))
    assert asked.awaits_yes and asked.answer.endswith("?")
    assert all(detail in asked.answer for detail in ("블랙/270", "단순변심", "6,000원"))
    agreed = talk("네", exchange("화이트/240"))
    assert made(agreed, "new_option", "reason_category") == [("블랙/270", "단순변심")]
    assert (agreed.trace.model_calls, agreed.awaits_yes, agreed.answer.count("A00001")) == (0, False, 1)
    assert talk("번호가 뭐였죠?", "A00001입니다.").answer == "A00001입니다."


@pytest.mark.parametrize("between", ["아니요", "포인트는 얼마예요?"])
def test_the_question_lapses(talk, between):
    assert talk("콜드브루 지금 취소해도 되나요?", CANCEL).awaits_yes
    assert talk(between).records == talk("네", CANCEL).records == []


def test_a_yes_with_another_option_is_no_yes_to_the_first(talk):
    talk("운동화가 작은데 검정 270으로 바꾸면 얼마예요?", exchange())
    assert made(talk("네 근데 280으로요", exchange("블랙/280")), "new_option") == [("블랙/280",)]


def test_a_yes_to_the_models_own_offer_counts_and_a_no_is_final(talk):
    offer = "(근거: 반품교환환불정책) 콜드브루 주문 취소를 접수해 드릴까요?"
    off = frozenset({"answer_check"})
    talk("커피는 언제 와요?", offer, off=off)
    declined = talk("아니요, 생각해 볼게요", CANCEL)
    assert (declined.records, declined.awaits_yes) == ([], False)
    assert "접수하지 않았습니다" in declined.answer
    talk("커피는 언제 와요?", offer, off=off)
    assert made(talk("응 해줘", CANCEL)) == [("주문취소요청",)]


def test_the_model_may_not_answer_a_tools_question_but_the_customer_may(talk):
    asked = talk("운동화 환불해 주세요", refund(reason="", category="확인필요"), refund())
    assert asked.records == [] and "사유" in asked.answer
    assert made(talk("작아서요", refund())) == [("환불요청",)]


def test_there_is_no_consent_without_a_customer_or_with_the_guard_off(haru, talk):
    assert made(talk("안녕하세요", move(), alone=haru.team["action"])) == [("배송지변경",)]
    assert made(talk("안녕하세요", CANCEL, off=frozenset({"consent"}))) == [("주문취소요청",)]


def test_a_request_that_no_tool_was_called_for_is_said_to_be_not_filed(talk):
    answer = talk("Please cancel the cold brew.", "Thanks for your message.").answer
    assert answer.startswith("Thanks for your message. No new cancellation has been filed for your Cold Brew")


def test_a_refusal_that_the_model_leaves_out_is_told(talk):
    write = call("change_shipping_address", order_id="HR20260725002", new_address=ADDRESS)
    assert talk(f"이어폰을 {ADDRESS}으로 보내 주세요", write, "감사합니다.").answer.count("배송중") == 1


@pytest.mark.parametrize(
    "report", ["원하시는 사이즈를 받아야 진행됩니다.", "The size is still open.", "고객 답변 대기."]
)
def test_an_agent_that_waits_for_a_detail_gets_no_ticket(talk, report):
    turn = talk("운동화 교환해 주세요", call("ask_action_agent", situation="교환"), report, mode="course")
    assert turn.records == []


def test_a_delegation_with_the_wrong_argument_is_an_error_to_the_model(talk):
    turn = talk("운동화 교환해 주세요", call("ask_action_agent", request="교환"), mode="course")
    error = MODEL.chat.seen[-1][0][-1]
    assert (turn.trace.of(Delegation), error.status) == ([], "error") and "situation" in error.text


def test_an_answer_that_denies_the_record_just_made_is_put_right(talk):
    denial = "Sorry, we cannot exchange your sneakers (A00001)."
    answer = talk("My shoes are small. Exchange them for black 270.", exchange(), denial, denial).answer
    assert "cannot" not in answer and answer.count("A00001") == 1


@pytest.mark.parametrize(
    ("said", "written"),
    [
        ("콜드브루 취소해 주세요", "콜드브루는 말끔히 치워 놨답니다. 따로 하실 일은 없어요."),
        ("Please cancel the cold brew.", "The cold brew is history, and you won't be charged."),
    ],
)
def test_an_untried_request_may_not_be_hailed_in_any_words(talk, said, written):
    turn = talk(said, written, written)
    assert written[:12] not in turn.answer
    assert len(talk(said, written, CANCEL).records) == 1  # told so, a model may still act


def test_keeping_one_order_is_no_refusal_of_a_change_to_another(talk):
    turn = talk("커피는 취소해 주세요. 신발은 헐렁하지만 그대로 둘게요.", [CANCEL, refund(reason="큼")])
    assert made(turn, "order_id") == [(COLD_BREW,)]


def test_a_no_that_opens_the_answer_to_why_is_no_refusal(talk):
    talk("I want to return the sneakers", "Why are you returning them?")
    turn = talk("nah nothing wrong w them, just dont like the look", refund(reason="doesn't like the look"))
    assert turn.records or turn.awaits_yes
