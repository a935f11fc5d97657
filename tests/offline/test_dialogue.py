"""What one turn leaves open for the next."""

import pytest

from tests.offline.outcomes import COLD_BREW, SNEAKERS, TUMBLERS, made

OFFER = "신발이 작은데 260으로 바꾸면 얼마예요?"
EXCHANGED = ("교환접수", SNEAKERS, "화이트/260", "단순변심")
ADDRESS = "대전 서구 둔산로 100"


@pytest.mark.parametrize("mode", ["course", "lean"])
@pytest.mark.parametrize(
    ("messages", "records"),
    [
        ([OFFER, "응 부탁해"], [EXCHANGED]),
        ([OFFER, "네 근데 검정으로요"], [("교환접수", SNEAKERS, "블랙/260", "단순변심")]),
        ([OFFER, "네 잘 알겠습니다"], []),
        ([OFFER, "아뇨 됐습니다", "네"], []),
        ([OFFER, "제 적립금은 얼마죠?", "네"], []),
        ([OFFER, "제 적립금은 얼마죠?", "아까 그거 진행해 주세요"], [EXCHANGED]),
        ([OFFER, "친구는 240으로 바꿨다가 후회했대요"], []),
        (["신발 바꿔 주세요", "260이요", "발가락이 닿아서요"], [EXCHANGED]),
        (["반품할게요", "물병이요", "뚜껑이 헛돌아요"], [("환불요청", TUMBLERS, "상품하자")]),
        (["신발이 불량이면 반품비는요?", "신발 반품할게요"], []),
        (["이어폰 취소할게요", "아 헷갈렸네요 커피였어요"], [("주문취소요청", COLD_BREW, "확인필요")]),
        (
            [f"이어폰을 {ADDRESS}으로 보내 줘", "그럼 커피라도 거기로 보내 줘"],
            [("배송지변경", COLD_BREW, ADDRESS)],
        ),
        (["커피는 언제 오나요?", "정기구독 취소해 줘"], []),
        (["물병 하나만 블랙으로 바꿔 줘요 뚜껑이 깨졌어요"], []),
        (
            ["물병 하나만 블랙으로 바꿔 줘요 뚜껑이 깨졌어요", "네"],
            [("교환접수", TUMBLERS, "블랙/단일", "상품하자")],
        ),
        (["커피는 언제 오나요?", "냉장고 취소해 줘"], []),
        (["신발 검정 260으로 바꿔 주세요", "작아서요. 아 색은 그대로 하고 260이요"], [EXCHANGED]),
        (["신발 260으로 바꿔 주세요", "물건은 제대로 왔는데 작아요"], [EXCHANGED]),
    ],
)
def test_only_a_request_or_a_yes_writes(talk, mode, messages, records):
    assert made(*talk(*messages, mode=mode)) == records


def test_the_record_holds_the_customers_own_words_as_its_reason(talk):
    _, turn = talk("신발 환불해 주세요.", "저랑 안 어울려요")
    assert turn.records[0].record["reason"] == "저랑 안 어울려요"


@pytest.mark.parametrize(
    ("first", "then", "fact"),
    [
        ("물병은 언제 받았죠?", "신발은요?", "7월 25일"),
        ("카드 환불은 며칠 걸리죠?", "계좌이체면요?", "1~2영업일"),
        ("How long do I have to return things?", "What about a faulty item?", "30 days"),
    ],
)
def test_a_short_question_continues_the_last(talk, first, then, fact):
    assert fact in talk(first, then)[1].answer


def test_two_orders_of_one_product_are_asked_about_and_then_told_apart(haru, talk):
    delivered = [order for order in haru.shop.orders.values() if order.status == "배송완료"]
    older, newer = next(
        (a, b)
        for a in delivered
        for b in delivered
        if (a.customer_id, a.product_id) == (b.customer_id, b.product_id)
        and a.ordered_at < b.ordered_at
        and (haru.settings.today - b.delivered_at).days <= 30
    )
    name = haru.shop.products[newer.product_id].name
    messages = f"{name} 불량이라 환불해 주세요", "제일 최근에 산 거요"
    asked, filed = talk(*messages, customer=newer.customer_id)
    assert not asked.records and older.order_id in asked.answer and newer.order_id in asked.answer
    assert made(filed) == [("환불요청", newer.order_id, "상품하자")]


@pytest.mark.parametrize(
    ("first", "then", "fact"),
    [
        ("신발 안 어울려서 환불할게요", "그럼 얼마 돌려받아요?", "49,800"),
        ("신발 안 어울려서 환불할게요", "돈은 언제 들어와요?", "3~5영업일"),
        ("Swap my shoes for 260, they pinch.", "Do I have to pay anything?", "6,000"),
    ],
)
def test_a_question_after_a_request_is_about_that_request(talk, first, then, fact):
    _, turn = talk(first, then)
    assert fact in turn.answer and made(turn) == []
