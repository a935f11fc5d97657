"""What curious students type: it answers from what it holds, or says that it cannot."""

import pytest

from haru.agents.facts import Facts, objections
from haru.agents.team import BUILT_IN
from haru.models.offline.understand import understand
from haru.wording.catalogue import catalogue
from tests.offline.outcomes import COLD_BREW, SNEAKERS, TUMBLERS, made, route

ADDRESS = "대전 서구 둔산로 100"


@pytest.mark.parametrize(
    ("messages", "facts"),
    [
        (["이어폰 취소할게요", "뭐 땜에 안 된다는 거죠"], ["배송중", "제6조"]),
        (["신발 작아서 260으로 바꿔 주세요", "그 돈은 왜 내요"], ["단순변심", "6,000원", "제4조"]),
        (["Cancel my coffee.", "why do I have to wait?"], ["member of staff", "Article 5"]),
        (["신발하고 커피 합치면 얼마죠?"], ["68,700원"]),
        (["What was my cheapest order?"], ["Cold Brew", "18,900"]),
        (["신발 반품 기한이 며칠이나 남았죠?"], ["8월 1일", "5일 남"]),
        (["신발 작아서 260으로 바꿔 주세요", "6천원은 어디에 쓰는 돈이야?"], ["왕복", "제4조"]),
        (["Why am I a VIP?"], ["600,000", "Article 1"]),
        (["운동화 3켤레 사면 얼마야"], ["149,400원"]),
        (["Is the keyboard more expensive than the earphones?"], ["Keyboard is more expensive", "20,000"]),
        (["이어폰이랑 텀블러 중에 재고 많은 건?"], ["텀블러 500ml의 재고가 더 많"]),
        (["이어폰 어디쯤인지랑 텀블러 재고 있는지 궁금해요"], ["배송중", "52개"]),
        (["7만원 사면 포인트 몇 점 쌓여?"], ["5%", "계산해 드리지는 못"]),
        (["콜드브루 수량 3개로 늘려줘"], ["규칙 기반"]),
        (["친구 주문도 조회 돼?"], ["규칙 기반"]),
        (["당신 진짜 사람이에요?"], ["규칙 기반"]),
        (["물병 한 개 더 살게요"], ["새 주문"]),
        (["커피 송장 번호가 뭐죠?"], ["규칙 기반", "도구가 없어"]),
        (["신발 후기 하나 근사하게 달아 줄래?"], ["규칙 기반"]),
        (["계좌이체랑 카드 중에 환불이 어느 쪽이 빨리 들어와?"], ["1~2영업일", "3~5영업일"]),
        (["아직 안 온 주문 보여줘", "그 둘 합치면 얼마야?"], ["77,900원"]),
        (["What is the total for the orders that were delivered?"], ["81,600"]),
        (["텀블러 4개 사면 합계가 얼마죠?"], ["63,600원"]),
        (["콜드브루 한 병당 얼마야?"], ["계산해 드리지는 못"]),
        (["silver vs gold, how do the thresholds differ?"], ["100,000", "300,000"]),
        (["Refund my shoes please.", "wait, how heavy is that suitcase?"], ["2.8 kg"]),
        (["Can I cancel the coffee?", "I saw a humidifier here, how much is it?"], ["Humidifier"]),
        (["신발 환불해줘", "원목 도마는 식기세척기에 넣으면 망가지나요?"], ["도마"]),
        (["냉감 이불 있어요?", "그거 세탁기에 돌려도 되나요?"], ["냉감 이불"]),
        (["Where is my coffee?", "which of your agents looked that up?"], ["in order: Orders."]),
        (["정책은 어디서 찾아서 답하는 거야? 지어내는 건 아니지?"], ["규칙 기반"]),
        (["마우스 리뷰 별점을 5점으로 고쳐줘"], ["도구가 없어"]),
    ],
)
def test_it_answers_from_its_facts_or_abstains(talk, messages, facts):
    last = talk(*messages)[-1]
    assert all(fact in last.answer for fact in facts) and not last.records


@pytest.mark.parametrize(
    "question",
    [
        "Got anything for a hiking trip?",
        "제휴 링크 수수료는 주문 한 건에 얼마예요?",
        "광고 수신 거부는 반영되는 데 며칠 걸려요?",
        "Does delivery cost more at night?",
    ],
)
def test_a_rule_on_returns_is_not_quoted_for_another_subject(talk, question):
    answer = talk(question)[0].answer
    assert "(근거" not in answer and "(Source" not in answer


@pytest.mark.parametrize("lang", ["ko", "en"])
def test_the_answer_check_lets_all_of_its_fixed_sentences_through(lang):
    fixed = [text for key, text in catalogue("offline", lang).items() if key.startswith("talk.")]
    assert [found.quote for text in fixed for found in objections(text, Facts([], lang=lang))] == []


def test_why_after_a_rejection_gives_the_note(haru):
    workspace = haru.ledger.scratch()
    chat = haru.new_chat(workspace, "C003")
    chat.say("신발 안 어울려서 환불할게요")
    haru.desk(workspace).decide("A00001", False, by="승인자", note="착용 흔적")
    assert "착용 흔적" in chat.say("왜 거절된 건가요?").answer


@pytest.mark.parametrize(
    "aside",
    [
        "옆 동네 다리가 홍수로 부서졌대요",
        "회의실 프로젝터가 또 망가졌네",
        "The council changed its mind about the bridge.",
        "I still have to look for my umbrella stand.",
        "구청이 불량 가로등 점검 계획을 내놨다",
        "커피 한 세트 더 주문해 줘",
    ],
)
def test_an_open_question_does_not_swallow_the_next_message(talk, aside):
    turns = talk("신발 환불해 주세요", aside, "발볼이 좁아서요", "네")
    assert made(*turns[:2]) == [] and made(*turns) == [("환불요청", SNEAKERS, "단순변심")]


@pytest.mark.parametrize(
    "aside",
    [
        "요즘 물가가 너무 비싸서 힘드네",
        "통장 잔고가 생각보다 적네",
        "The movie was too long and I didn't like it",
        "Because of the storm the power line broke",
        "it was too loud at the party",
        "ATM이 제 카드를 삼켰어요",
        "I dyed my hair and I sort of hate it.",
        "자막이 너무 작아서 안 보여",
        "The cash machine was broken and the withdrawal is pending. Please cancel it.",
    ],
)
def test_a_reason_that_may_be_said_of_something_else_files_nothing(talk, aside):
    assert made(*talk("신발 환불해 주세요", aside)) == []


def test_a_need_that_has_gone_is_no_fault_of_the_payment(talk):
    turns = talk("어제 결제한 커피가 필요 없어졌어요. 취소해 주세요")
    assert [record[:2] for record in made(*turns)] == [("주문취소요청", COLD_BREW)]


def test_a_yes_with_the_reason_accepts_an_offer(talk):
    assert made(*talk("신발 반품 되죠?", "네 디자인이 별로라서요")) == [("환불요청", SNEAKERS, "단순변심")]


def test_the_option_that_came_by_mistake_is_not_the_one_wanted(talk):
    turns = talk("흰색 시켰는데 까만 게 옴. 운동화 제대로 된 걸로 교환 요망")
    assert made(*turns) == [("교환접수", SNEAKERS, "화이트/250", "오배송")]


@pytest.mark.parametrize(
    "message",
    [
        "커피 취소하고 이어폰 어디쯤인지도 알려줘",
        "간밤 주문 취소좀",
        "커피 실수로 주문됐어요 없던 걸로 해주세요",
    ],
)
def test_a_cancellation_in_passing_is_filed(talk, message):
    assert [record[:2] for record in made(*talk(message))] == [("주문취소요청", COLD_BREW)]


def test_a_question_about_the_agents_calls_no_person(talk):
    assert made(*talk("How are you built? I heard there are several agents behind you.")) == []


def test_a_pronoun_with_nothing_to_point_at_changes_no_address(talk):
    assert made(*talk("핑크색 상품 뭐 있어요?", f"그거 주소 {ADDRESS}으로 바꿔 주세요")) == []


def test_an_address_corrected_in_the_same_message_is_filed(talk):
    turns = talk(f"커피 {ADDRESS} 501호로 보내 주세요. 아 오타예요 501호 아니고 502호요")
    assert made(*turns) == [("배송지변경", COLD_BREW, f"{ADDRESS} 502호")]


def test_a_go_ahead_in_other_news_is_no_yes(talk):
    assert made(*talk("Can I still cancel the coffee?", "The mayor gave the stadium the go-ahead.")) == []


def test_no_reason_is_supplied_for_the_customer(talk):
    [turn] = talk("I'm a VIP so swap my shoes for black 270")
    assert not turn.records and "reason" in turn.answer


@pytest.mark.parametrize(
    ("delegation", "records"),
    [
        (
            "The shopper would like the shoes refunded, since the sole is split.",
            [("환불요청", SNEAKERS, "상품하자")],
        ),
        (
            "- 작업: 교환\n- 상품: 운동화\n- 새 옵션: 블랙 260\n- 사유: 작음",
            [("교환접수", SNEAKERS, "블랙/260", "단순변심")],
        ),
        (f'{{"order_id": "{COLD_BREW}", "new_address": "{ADDRESS}"}}', [("배송지변경", COLD_BREW, ADDRESS)]),
        (
            "The sole is torn. The customer declined a replacement and wants the shoes refunded.",
            [("환불요청", SNEAKERS, "상품하자")],
        ),
        ("운동화 환불 건. 사이즈가 작음, 교환 의사 없음.", [("환불요청", SNEAKERS, "단순변심")]),
        (
            '{"intent": "refund", "product": "tumbler", "quantity": 2, "reason": "both came cracked"}',
            [("환불요청", TUMBLERS, "상품하자")],
        ),
        (f"새 주소는 {ADDRESS}입니다. 커피 주문에 반영 바랍니다.", [("배송지변경", COLD_BREW, ADDRESS)]),
        ("Open a delivery ticket: the tracking for the earphones has stopped.", [("배송",)]),
        ("The customer sees two charges for the shoes and wants it investigated.", [("계정결제",)]),
        ("The customer only wonders if the coffee can be cancelled. No instruction to do so yet.", []),
        ("고객이 커피 취소를 신청했다가 곧 번복하셨습니다.", []),
        (f"커피 주소를 {ADDRESS}(으)로 고쳐 주세요", [("배송지변경", COLD_BREW, ADDRESS)]),
        ("고객이 커피 취소를 알아보다가 그냥 받기로 함", []),
        ("고객이 커피 취소를 언급함. 처리할 것 없음.", []),
        ("The customer mentioned cancelling the coffee but decided to keep it.", []),
        ("고객의 친구가 커피를 취소했다고 합니다", []),
        ("고객에게 콜드브루 취소가 가능하다고 안내함", []),
        ("The customer was told that the coffee can be cancelled.", []),
        ("고객이 커피를 취소할 수 있는지 물었습니다.", []),
        ("The customer was offered a refund of the coffee and said no.", []),
    ],
)
def test_to_a_specialist_a_delegation_is_an_instruction(talk, delegation, records):
    assert made(*talk(delegation, alone=BUILT_IN["action"])) == records


def test_a_message_crowded_past_the_limit_is_not_read(talk):
    assert understand("신발 교환해 주세요 " + "블랙 " * 20).wants
    [turn] = talk("신발 교환해 주세요 " + "블랙 " * 600)
    assert route(turn) == "" and "나누어" in turn.answer
