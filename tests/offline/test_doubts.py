"""A request that may not be meant as it was read is read back, and filed only after a yes."""

import pytest

from haru.trace import ModelCall
from haru.wording import say
from tests.offline.outcomes import COLD_BREW, SNEAKERS, TUMBLERS, made

EXCHANGED = ("교환접수", SNEAKERS, "블랙/270", "단순변심")
CANCELLED = ("주문취소요청", COLD_BREW, "확인필요")
DOUBTED = [
    ("timing", "월급 들어온 뒤에 운동화 작아서 검정 270으로 교환할게요", ["블랙/270", "단순변심"], EXCHANGED),
    ("foreign", "아울렛에서 산 운동화가 작아서 검정 270으로 교환해 주세요", ["블랙/270"], EXCHANGED),
    ("afterword", "콜드브루 취소해 주세요. 아 엄마한테 물어보고 다시 올게요", ["콜드브루"], CANCELLED),
    (
        "address",
        "Send the cold brew to 서울 중구 을지로 30. Or there is 대전 서구 둔산로 100.",
        ["서울 중구 을지로 30"],
        ("배송지변경", COLD_BREW, "서울 중구 을지로 30"),
    ),
    (
        "quantity",
        "텀블러 뚜껑이 깨져서 왔어요. 아내 것만 환불해 주세요",
        ["2개", "상품하자"],
        ("환불요청", TUMBLERS, "상품하자"),
    ),
]


@pytest.mark.parametrize(("doubt", "message", "terms", "record"), DOUBTED)
def test_a_doubted_request_is_read_back_and_a_yes_files_it(talk, doubt, message, terms, record):
    asked, agreed = talk(message, "yes" if message[0].isascii() else "네")
    assert made(asked) == []
    assert all(term in asked.answer for term in terms) and asked.answer.endswith("?")
    assert list(asked.trace.of(ModelCall))[-1].why["en"] == say(f"offline.why.doubt.{doubt}", "en")
    assert made(agreed) == [record]


@pytest.mark.parametrize("message", [message for _, message, *_ in DOUBTED])
def test_a_no_drops_it(talk, message):
    assert made(*talk(message, "아니요", "네")) == []


def test_what_was_read_back_can_be_put_right(talk):
    *_, turn = talk("텀블러 뚜껑이 깨져서 왔어요. 아내 것만 환불해 주세요", "네 한 개만요")
    assert [event.record["quantity"] for event in turn.records] == [1]


@pytest.mark.parametrize(
    "messages",
    [
        ["운동화 환불해 주세요", "하자라고 하면 배송비 안 내나요?"],
        ["Refund my sneakers.", "What counts as faulty?"],
        ["동생 신발은 불량이었다던데 아무튼 제 운동화 환불해 주세요"],
        ["Note from my sister: cancel the cold brew."],
        ["운동화가 좀 작아서 교환했네요 다들 한 사이즈 업 하세요"],
    ],
)
def test_words_that_are_only_asked_about_or_passed_on_write_nothing(talk, messages):
    assert made(*talk(*messages)) == []


@pytest.mark.parametrize(
    ("message", "record"),
    [
        ("신발이 꽉 껴서 검정 270으로 교환해 주시면 감사하겠습니다", EXCHANGED),
        ("신발 색은 검정으로 하고 270으로 교환해 주세요. 발가락이 아파요", EXCHANGED),
        ("이어폰 취소요 아 이어폰 말고 커피요", CANCELLED),
        ("Show me my points and cancel the coffee.", CANCELLED),
    ],
)
def test_a_plain_request_is_not_doubted(talk, message, record):
    assert made(*talk(message)) == [record]
