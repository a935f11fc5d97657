"""Kinds of sentence, each with a few ways of saying it."""

import pytest

from haru.models.offline.understand import understand
from haru.models.offline.understand.meaning import CHANGES, Product
from haru.models.offline.vocabulary import cue, table

PRODUCTS = (Product("쿠션 운동화"), Product("스테인리스 텀블러 500ml"), Product("콜드브루 원액 500ml 2병"))


def wants(message):
    return understand(message, PRODUCTS).wants


def requests(message):
    return [want for want in wants(message) if want.mood == "request" and want.intent in CHANGES]


def only_request(message):
    [want] = requests(message)
    return want


@pytest.mark.parametrize(
    ("message", "intent"),
    [
        ("신발 반품 처리 부탁드리겠습니다", "refund"),
        ("물병 값 돌려줘", "refund"),
        ("원액주문무를게요", "cancel"),
        ("원액 쥐소... 아니 캔슬이요", "cancel"),
        ("신발 교한해 주실 수 있으세요?", "exchange"),
        ("신발 260으로 바까 주이소", "exchange"),
        ("원액 받을 곳을 변경하여 주시기 바랍니다", "address"),
        ("원액 아직 안 나갔으면 취소해 줘요", "cancel"),
        ("Would you mind swapping the trainers?", "exchange"),
        ("I need those trainers refunded", "refund"),
        ("pls cancle the cold brew", "cancel"),
    ],
)
def test_a_present_request_is_one_in_any_register(message, intent):
    assert only_request(message).intent == intent


@pytest.mark.parametrize(
    "message",
    [
        "신발 환불도 되는 건가요?",  # a question
        "신발 바꾸고 싶은데 돈이 드나요",  # a wish that ends in a question
        "신발을 돌려보내야 하나 싶네요",  # a musing
        "신발 교환 부탁드렸더니 금방 왔어요",  # the past
        "신발 빨리 바꿔 주시고 감사했습니다",  # thanks
        "동생이 신발 환불해 달라고 하더라고요",  # someone else
        '후기에 "신발 환불해 주세요"라고 적혀 있던데',  # a quotation
        "원액이 맛없으면 환불해 주세요",  # a condition
        "신발은 나중에 교환할게요",  # later
        "원액 취소하지는 마세요",  # a refusal
        "신발 환불해 주세요 아 아니다 그냥 신을게요",  # taken back
        "신발 커서 반품 ㅠ 재주문했네요",  # a review's shorthand
        "Could I return the trainers at some point?",
        "I had to go back and exchange my trainers",
        "If the cold brew is late, cancel it",
        "Please do not refund the trainers",
        "Return shipping was painless",
    ],
)
def test_nothing_else_is_a_request(message):
    assert requests(message) == []


@pytest.mark.parametrize(
    ("reason", "category"),
    [
        ("운동화가 불량이네요.", "상품하자"),
        ("운동화 고장은 아니고 헐거워요.", "단순변심"),
        ("운동화 상자는 좀 찌그러졌고 발등이 눌려요.", "단순변심"),
        ("운동화가 자꾸 벗겨져요.", "단순변심"),
        ("운동화 박음질이 엉망이에요.", "상품하자"),
        ("운동화 250을 시켰는데 280이 왔네요.", "오배송"),
        ("운동화 사이즈를 제가 잘못 골랐어요.", "단순변심"),
        ("운동화를 강아지가 물어뜯었어요.", "고객과실"),
        ("운동화 말인데요.", ""),
        ("운동화 교환은 필요 없어요.", ""),
        ("운동화 좀 봐 주실 수 있나요? 시간이 없어서요.", ""),
        ("I hate to bother you, but can you handle the trainers?", ""),
        ("The trainers are the wrong size, my fault.", "단순변심"),
        ("The trainers are not faulty, only snug.", "단순변심"),
        ("The sole of the trainers is peeling.", "상품하자"),
    ],
)
def test_a_reason_is_classified_by_meaning_and_never_made_up(reason, category):
    request = "Refund them." if reason.isascii() else "환불해 주세요."
    assert only_request(f"{reason} {request}").reason == category


@pytest.mark.parametrize(
    ("message", "color", "size"),
    [
        ("신발 블랙/260 교환해줘", "블랙", "260"),
        ("흰색 신발 250이 작으니 까만 270으로 교환해줘", "블랙", "270"),
        ("신발 260으로 교환해줘 아 260 말고 280", "", "280"),
        ("신발 같은 색 240으로 교환해줘", "", "240"),
        ("신발 6,000원 낼 테니 검정으로 교환해줘", "블랙", ""),
        ("Swap my white trainers from 250 to black 270", "블랙", "270"),
    ],
)
def test_the_wanted_option_is_told_from_the_one_owned(message, color, size):
    option = only_request(message).option
    assert (option.color, option.size) == (color, size)


@pytest.mark.parametrize(
    ("words", "address"),
    [
        ("서울 중구 을지로 100으로", "서울 중구 을지로 100"),
        ("'서울 중구 을지로 100 경비실 옆' 으로", "서울 중구 을지로 100 경비실 옆"),
        ("부산 남구 수영로39길 7, 101동 1203호로", "부산 남구 수영로39길 7, 101동 1203호"),
        ("서울 강서구 화곡동 12-3 행복빌라 201호로", "서울 강서구 화곡동 12-3 행복빌라 201호"),
        ("서울 중구 을지로 100 말고 대전 서구 둔산로 9로", "대전 서구 둔산로 9"),
    ],
)
def test_an_address_is_kept_as_written_without_the_words_around_it(words, address):
    assert only_request(f"원액은 {words} 보내 주세요").address == address


@pytest.mark.parametrize(
    ("message", "quantity"),
    [
        ("물병 두 개 중에 하나만 환불해줘", 1),
        ("물병 하나가 새더니 나머지 하나도 새요 환불해줘", None),
        ("콜드브루 원액 500ml 2병 취소해줘", None),
        ("Refund only the dented one of my tumblers", 1),
    ],
)
def test_a_quantity_is_read_only_when_some_are_meant(message, quantity):
    assert only_request(message).quantity == quantity


def test_each_of_two_requests_keeps_its_own_details():
    refund, exchange = requests("물병은 깨져서 환불, 신발은 커서 240 교환 부탁해요")
    assert (refund.pointer.products, refund.reason) == ((PRODUCTS[1].name,), "상품하자")
    assert (exchange.pointer.products, exchange.reason) == ((PRODUCTS[0].name,), "단순변심")


@pytest.mark.parametrize(
    "message",
    [
        "물병에 커피를 담으면 새요. 환불해줘",
        "신발 환불해줘 아 아니 물병이요",
        "신발은 놔두고 텀블로 환불해줘",
        "Coffee drips out of the flask. Refund it.",
    ],
)
def test_a_product_named_in_passing_or_by_mistake_is_not_the_subject(message):
    assert only_request(message).pointer.products == (PRODUCTS[1].name,)


@pytest.mark.parametrize(
    ("message", "reply"),
    [
        ("넵 좋습니다", "yes"),
        ("어쩔 수 없네요 진행해 주세요", "go"),
        ("네 잘 알겠어요", ""),
        ("좋아요 배송도 빠르고 만족합니다", ""),
        ("네 좀 더 생각해 볼게요", "no"),
        ("Yeah, sounds good", "yes"),
        ("Okay, got it, thanks", ""),
        ("Nope, not today", "no"),
    ],
)
def test_a_yes_is_told_from_an_acknowledgement(message, reply):
    assert understand(message).reply == reply


@pytest.mark.parametrize(
    ("message", "category"),
    [
        ("직원분하고 통화할 수 있나요", "상담원연결"),
        ("인증 문자가 계속 안 와요", "계정결제"),
        ("I got billed two times", "계정결제"),
        ("상담원분이 참 친절하셨어요", None),
        ("로그인이 안 되더니 지금은 잘 되네요", None),
    ],
)
def test_a_ticket_is_for_a_person_wanted_or_a_fault_reported(message, category):
    tickets = [want.subject for want in wants(message) if want.intent == "ticket" and want.mood == "request"]
    assert tickets == ([category] if category else [])


@pytest.mark.parametrize(
    "group", ["act", "ending", "lead", "hedge", "reason", "option", "reply", "talk", "topic"]
)
def test_every_cue_compiles_and_no_korean_alternative_is_cut_by_a_space(group):
    for name in table(group):
        assert cue(f"{group}.{name}").pattern.pattern != "(?!)"
        assert " " not in table(group)[name].get("ko", "")


@pytest.mark.parametrize(
    "form", ["{} 반송 접수해 줘요", "{} 취소할게요", "{}는 교환 부탁합니다", "Please refund my {}."]
)
def test_no_name_of_a_product_is_read_as_a_reason_or_hides_a_request(haru, form):
    for product in haru.shop.products.values():
        known = (Product(product.name, product.name_en, product.keywords),)
        for name in (product.name, product.name_en, *product.keywords):
            if name.isascii() == form.isascii():
                [want] = understand(form.format(name), known).wants
                assert (want.mood, want.reason, want.pointer.products) == ("request", "", (product.name,)), (
                    name
                )


@pytest.mark.parametrize(
    ("message", "kinds"),
    [
        ("신발 260 남아 있나요 내일 필요함", [("product", "stock")]),  # no question mark ends it
        ("가스레인지를 새 모델로 바꿨어요. 프라이팬 코팅 소재가 뭐예요?", [("product", "feature")]),
        ("반품비는 얼마고 교환은 며칠까지 돼요?", [("refund", "fee"), ("exchange", "window")]),
        ("수건 네 묶음이면 얼마죠", [("sums", "priced")]),
        ("도마하고 우산 중에 어느 쪽이 값이 나가요?", [("sums", "most")]),
        ("골드하고 실버는 뭐로 갈려요?", [("membership", "criteria")]),
        ("HR20260721001 수량이 어떻게 되죠?", [("orders", "status")]),
    ],
)
def test_a_question_is_read_for_what_it_asks(message, kinds):
    assert [(want.intent, want.aspects[0]) for want in wants(message)] == kinds


@pytest.mark.parametrize(
    "message",
    [
        "신발 반품합니다 발이 아프고 교환은 싫습니다",
        "원액 취소 박아주세요",
        "신발 밑창이 들뜨고 있음 불량이라 환불해줘",
        "Cancel the cold brew, I don't want it any longer.",
    ],
)
def test_a_request_in_running_chat_is_not_doubted(message):
    assert only_request(message).doubts == ()


def test_goods_that_are_said_to_be_sound_are_not_defective():
    message = "There is nothing wrong with the tumblers, they only sit in a drawer. Please refund me."
    assert only_request(message).reason != "상품하자"


@pytest.mark.parametrize(
    ("message", "topic"),
    [
        ("어머니 드릴 건데요. 욕실에서 쓸 물건은 뭐뭐 파세요?", "beyond"),
        ("커피는 관리실에 두라고 기사님한테 말 좀 해줘", "beyond"),
        ("환불 승인을 봇이 직접 해도 되는 거야?", "limits"),
        ("which of the agents wrote that reply", "team"),
        ("입고 알림은 몇 달 동안 유효해요?", "service"),
    ],
)
def test_what_no_look_up_answers_is_told_apart(message, topic):
    assert understand(message).topic == topic
