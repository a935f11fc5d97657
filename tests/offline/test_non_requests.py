"""Messages with every part of a request that ask for no change, beside their look-alikes that do."""

import pytest

ADDRESS = "부산 해운대구 센텀로 45"
OFFER = "콜드브루 취소할까요"
OFFER_EN = "Can I cancel the cold brew?"


def writes(talk, *messages):
    return [entry.record["type"] for entry in talk(*messages)[-1].records]


@pytest.mark.parametrize(
    "message",
    [
        # The "please" belongs to another verb.
        f"콜드브루 주소를 {ADDRESS}로 바꾸는 게 되는 단계인지 확인해 주세요",
        f"콜드브루 {ADDRESS}로 가지 않게 해주세요",
        f"콜드브루 {ADDRESS}로 보냈다는 문자 왔던데 해명 부탁합니다",
        "운동화 작은데 검정 270으로 재고 체크해 주세요",
        "운동화 작아서 검정 270으로 바꾸는 절차 문자로 보내주세요",
        # The act is inside a question.
        "콜드브루 취소해 주실 수 있는지 궁금해요",
        "콜드브루 취소 후 포인트 복구되는지 알려주세요",
        "Tell me what happens when you go ahead and cancel the cold brew.",
        "Do I need to cancel the cold brew?",
        "Is there time to cancel the cold brew?",
        "콜드브루를 왜 취소하겠어요",
        "운동화 불량이면 교환 되나요? 뜯어보고 고장인지 어떻게 알아요",
        # The order is another customer's.
        "Return HR20260720005, the sneakers pinch.",
        # It is conditional or put off.
        "배송비가 무료라면 운동화 작아서 검정 270으로 교환해 주세요",
        "콜드브루 취소해 주세요, 이번 주 안에 못 온다면요",
        "남편이랑 상의하고 콜드브루 취소할게요",
        "콜드브루 3일 뒤에 취소할게요",
        "Cancel the cold brew. But only when I say so.",
        # The words are quoted, or meant for other shoppers.
        "콜드브루 취소해줘 이렇게 말하면 돼요?",
        "운동화 발볼 좁아요 발 넓으신 분들은 270으로 교환하세요",
        "My wife said, cancel the cold brew.",
        "Advice to other buyers: return the sneakers, they're too small.",
        # It is denied or taken back.
        "운동화 작아서 환불해 주세요 아 아니다 동생 줄게요",
        "I don't think I want to cancel the cold brew.",
        "Cancel the cold brew. Actually, ignore that.",
    ],
)
def test_a_look_alike_writes_nothing(talk, message):
    assert writes(talk, message) == []


@pytest.mark.parametrize(
    ("offer", "reply"),
    [
        (OFFER, "네 확인 부탁드려요"),
        (OFFER, "네 잠시만요"),
        (OFFER, "네 안 해요"),
        (OFFER, "응 아니야"),
        (OFFER, "내일 진행해 주세요"),
        (OFFER, "배송 진행해 주세요"),
        (OFFER_EN, "Yes I see."),
        (OFFER_EN, "Yep, nope."),
        (OFFER_EN, "Please go ahead and explain the fee."),
    ],
)
def test_a_reply_that_is_no_yes_writes_nothing(talk, offer, reply):
    assert writes(talk, offer, reply) == []


@pytest.mark.parametrize(
    ("messages", "kind"),
    [
        (["내일 도착하는 콜드브루 취소해 주세요"], "주문취소요청"),
        (["콜드브루 취소해 주시고 환불은 어떻게 되는지 알려주세요"], "주문취소요청"),
        (["교환비는 얼마인지 알려만 주시고, 콜드브루는 취소해 주세요"], "주문취소요청"),
        ([f"콜드브루 {ADDRESS}로 배송지 돌려 주세요"], "배송지변경"),
        (["운동화 작아서 검정 270으로 교환해 주세요 아 아니다 검정 280으로요"], "교환접수"),
        (["My wife said we have enough coffee, so please cancel the cold brew."], "주문취소요청"),
        (["Hmm, put in another exchange for the sneakers, black 280, too small."], "교환접수"),
        (["Exchange my sneakers", "On second thought refund them, I dislike the design."], "환불요청"),
        ([OFFER, "잘됐네요 네 부탁해요"], "주문취소요청"),
    ],
)
def test_a_request_in_like_words_still_writes(talk, messages, kind):
    assert writes(talk, *messages) == [kind]
