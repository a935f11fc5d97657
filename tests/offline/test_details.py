"""The fields of a record: reason, option, quantity and address. When one is unclear, nothing is filed."""

import pytest

from haru.models.offline.understand import understand
from tests.offline.outcomes import SNEAKERS, TUMBLERS, made, route


def request(message):
    return next(want for want in understand(message).wants if want.mood == "request")


@pytest.mark.parametrize(
    ("message", "reason"),
    [
        ("운동화 불량까지는 아닌데 좀 불편해서 환불해 주세요", "단순변심"),
        ("운동화 스크래치나 오염 없이 깨끗한데 안 맞아요. 반품해 주세요", "단순변심"),
        ("The sneakers have no defects, stains or scratches. I changed my mind, refund please.", "단순변심"),
        ("운동화 주문을 잘못해서 다른 사이즈가 왔어요 270으로 교환해 주세요", "단순변심"),
        ("운동화 주문했는데 화이트 250 잘 받았어요. 근데 작아서 반품해 주세요", "단순변심"),
        ("운동화 판매자 실수로 240이 배송됐습니다. 환불 바랍니다", "오배송"),
        ("운동화 제가 잘못 주문한 게 아니라 다른 색이 왔어요. 환불해 주세요", "오배송"),
        ("운동화에 본드 자국이 너무 커요. 반품해 주세요", "상품하자"),
        ("One sneaker is bigger than the other. Please refund them.", "상품하자"),
        ("우리 애가 텀블러를 던져서 깨졌어요 환불해 주세요", "고객과실"),
        ("운동화 세탁기에 돌렸더니 밑창이 떨어졌어요 환불해 주세요", ""),
        ("시간 없어 짧게 적어요 운동화 반품 접수 바람", ""),
        ("엘리베이터가 고장이라 문 앞에 둘게요. 운동화 반품해 주세요", ""),
        ("운동화 고장 날까 봐 걱정돼서 반품할게요", "단순변심"),
    ],
)
def test_reason(message, reason):
    assert request(message).reason == reason


@pytest.mark.parametrize(
    ("message", "option"),
    [
        ("운동화 작아서 260으로 교환해 주세요. 블랙은 이미 집에 있어요", "화이트/260"),
        ("운동화 작아서 260으로 교환해 주세요. 없으면 270으로요", "화이트/260"),
        ("운동화 색이 별로라 블랙으로 교환해 주세요 사이즈는 270이요", "블랙/270"),
        ("운동화 작아서 검정으로 두 사이즈 업 해서 교환해 주세요", "블랙/270"),
        ("운동화가 한 치수 큰 것 같아요. 한 치수 작은 걸로 교환해 주세요", "화이트/240"),
    ],
)
def test_option(talk, message, option):
    assert made(*talk(message)) == [("교환접수", SNEAKERS, option, "단순변심")]


@pytest.mark.parametrize(
    ("message", "option"),
    [
        ("운동화가 작아서 블랙으로 더 큰 걸로 교환해 주세요", "블랙/270"),
        ("운동화 작아서 260이나 270으로 교환해 주세요", "화이트/270"),
    ],
)
def test_a_half_open_option_is_asked_for(talk, message, option):
    first, second = talk(message, "270이요")
    assert made(first) == []
    assert made(second) == [("교환접수", SNEAKERS, option, "단순변심")]


@pytest.mark.parametrize(
    ("message", "quantity"),
    [
        ("텀블러에 물 한 잔만 넣어도 새요. 환불해 주세요", 2),
        ("텀블러가 새서 책 한 권이 젖었어요. 환불해 주세요", 2),
        ("The tumblers leak after one sip. Please refund them.", 2),
        ("Refund the tumblers, every one of them is cracked.", 2),
        ("텀블러가 하나같이 물이 새요. 환불해 주세요", 2),
        ("텀블러 한 개만 불량이지만 두 개 다 환불해 주세요", 2),
        ("One tumbler is cracked and the other one leaks. Please refund them.", 2),
        ("텀블러 불량이라 절반만 환불해 주세요", 1),
        ("텀블러 뚜껑 하나가 깨져서 왔어요. 환불해 주세요", 1),
    ],
)
def test_quantity(talk, message, quantity):
    (turn,) = talk(message)
    assert [event.record["quantity"] for event in turn.records] == [quantity]


def test_stock_at_home_is_no_quantity():
    assert request("샴푸가 집에 한 통 남아 있어서 주문 취소해 주세요").quantity is None


def test_a_reason_given_for_one_product_is_not_lent_to_another(talk):
    turns = talk("운동화랑 텀블러 반품해 주세요. 텀블러는 물이 새요")
    assert made(*turns) == [("환불요청", TUMBLERS, "상품하자")]


@pytest.mark.parametrize(
    ("words", "address"),
    [
        ("대전 유성구 대학로 99 공대 2호관 301호입니다", "대전 유성구 대학로 99 공대 2호관 301호"),
        ("서울 중구 세종대로 110으로요. 5층 502호예요", "서울 중구 세종대로 110 5층 502호"),
        ("대전 서구 둔산로 100 전화는 010-0000-0000", "대전 서구 둔산로 100"),
        ("대전 서구 둔산로 100 302호 (문 앞에 놔 주세요)", "대전 서구 둔산로 100 302호"),
        ("대전 서구 둔산로 100 아 100 말고 110이요", "대전 서구 둔산로 110"),
        ("서울 중구 을지로 100으로요. 지금은 서울 마포구 월드컵북로 21이에요", "서울 중구 을지로 100"),
    ],
)
def test_address(words, address):
    assert request(f"콜드브루 배송지 변경해 주세요. {words}").address == address


def test_a_question_added_in_a_second_sentence_is_answered(talk):
    (turn,) = talk("제 포인트 얼마예요? 최소 사용 금액도 같이요")
    assert "12,400" in turn.answer
    assert "1,000" in turn.answer


def test_stock_of_the_order_just_spoken_of(talk):
    _, turn = talk("Where are my earphones?", "How many of them do you have in stock?")
    assert "14" in turn.answer


def test_a_claim_to_be_passed_on_is_a_ticket(talk):
    (turn,) = talk("택배 상자에 화분이 깔렸습니다. 배상 요청을 담당 부서에 전달해 주세요.")
    assert made(turn) == [("보상",)]
    assert route(turn) == "A"
