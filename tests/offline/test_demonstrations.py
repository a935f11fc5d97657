"""The course's demonstrations, in other words than the example buttons use."""

import pytest

from haru.agents.team import BUILT_IN
from tests.offline.outcomes import COLD_BREW, SNEAKERS, TUMBLERS, calls, made, route

ADDRESS = "서울 중구 세종대로 110"
FIVE_TURNS = {
    "ko": [
        "시킨 것들 배송 상황이 궁금합니다.",
        "지난주에 받은 신발이 끼어요. 교환하고 싶은데 배송비는 얼마죠?",
        "그럼 그걸 검정 270으로 교환 부탁드려요.",
        f"어제 주문한 커피는 회사에서 받고 싶어요. 배송지를 '{ADDRESS}' 으로 바꿔 주세요.",
        "참, 앱이 계속 로그아웃되네요.",
    ],
    "en": [
        "How are my deliveries coming along?",
        "Last week's shoes pinch. How much is an exchange?",
        "Then swap those for black 270, please.",
        f"Could you send yesterday's coffee to {ADDRESS}?",
        "Also, your app signs me out all the time.",
    ],
}
FIVE_RECORDS = [
    ("교환접수", SNEAKERS, "블랙/270", "단순변심"),
    ("배송지변경", COLD_BREW, ADDRESS),
    ("계정결제",),
]


@pytest.mark.parametrize("lang", FIVE_TURNS)
def test_the_five_turn_conversation_takes_the_books_routes_and_calls(talk, lang):
    turns = talk(*FIVE_TURNS[lang])
    assert [route(turn) for turn in turns] == ["O", "OP", "OA", "OA", "A"]
    assert calls(*turns) == 29
    assert made(*turns) == FIVE_RECORDS
    assert "6,000" in turns[1].answer and "?" in turns[1].answer and not turns[1].records


def test_lean_mode_and_one_agent_make_the_same_records(talk):
    lean = talk(*FIVE_TURNS["ko"], mode="lean")
    assert made(*lean) == made(*talk(*FIVE_TURNS["ko"], mode="solo")) == FIVE_RECORDS
    assert calls(*lean) <= 12


@pytest.mark.parametrize(
    "message",
    [
        "지난주에 주문한 운동화가 불량이네요. 검정 270으로 바꿔 주세요.",
        f"주문 {SNEAKERS} 밑창이 떨어져 왔습니다. 블랙/270 교환 가능한지 보고, 가능하면 접수까지 해 주세요.",
        "The shoes from last week came with a split seam. I'd like to exchange them for black 270.",
    ],
)
def test_one_sentence_goes_through_all_three_agents(talk, message):
    [turn] = talk(message)
    assert (route(turn), calls(turn)) == ("OPA", 10)
    assert made(turn) == [("교환접수", SNEAKERS, "블랙/270", "상품하자")]


def test_a_seed_varies_the_route_but_not_the_record(talk):
    turns = [talk("신발이 찢어져 왔어요. 검정 270으로 바꿔 주세요.", seed=seed)[0] for seed in range(12)]
    assert {route(turn) for turn in turns} == {"OPA", "OA"}
    assert {tuple(made(turn)) for turn in turns} == {(("교환접수", SNEAKERS, "블랙/270", "상품하자"),)}


def test_an_unstated_grade_is_looked_up_and_both_policies_are_cited(talk):
    [turn] = talk("마음이 바뀌어 반품할 때도 택배비를 받나요?")
    assert route(turn) == "OP" and not turn.records
    for fact in ("VIP", "월 1회", "3,000원", "(근거: 반품교환환불정책 제4조)", "하루클럽 멤버십 정책 제2조"):
        assert fact in turn.answer


@pytest.mark.parametrize(("mode", "routes"), [("course", ["OPA", "A"]), ("lean", ["AP", "A"])])
def test_the_hand_over_cites_the_limit_and_its_ticket_names_the_order(talk, mode, routes):
    late, person = talk(
        "6월 말에 주문한 물병 둘 다 반품하고 싶습니다.", "그러면 직원과 이야기하게 해 주세요.", mode=mode
    )
    assert [route(late), route(person)] == routes
    assert not late.records and all(fact in late.answer for fact in ("26일", "7일", "제2조"))
    assert made(person) == [("상담원연결",)]
    assert TUMBLERS in person.records[0].record["summary"]


@pytest.mark.parametrize(
    ("role", "request_", "report"),
    [
        (BUILT_IN["order"], "요즘 주문한 목록 좀 보여 줘", TUMBLERS),
        (BUILT_IN["order"], "반품할 때 배송비가 드나요?", "정책 담당 확인 필요"),
        (BUILT_IN["order"], "물병을 삶아도 되나요?", "설명에 없음"),
        (BUILT_IN["policy"], "사이즈 교환은 비용이 얼마죠?", "6,000원"),
        (BUILT_IN["policy"], "외국으로도 보내 주나요?", "정책 문서에서 확인되지 않음"),
        (BUILT_IN["policy"], "제 택배는 어디까지 왔나요?", "주문조회 담당 확인 필요"),
        (BUILT_IN["action"], f"커피 배송지를 {ADDRESS}으로 해 주세요", "A00001 · 배송지변경 · 상태: 완료"),
        (BUILT_IN["action"], f"주문 HR20260725002 배송지를 {ADDRESS}으로 해 주세요", "배송중"),
        (BUILT_IN["action"], "신발을 단순변심으로 환불 접수해 주세요", "A00001 · 환불요청 · 상태: 승인대기"),
    ],
)
def test_a_specialist_alone_does_its_job_and_steps_back_from_others(talk, role, request_, report):
    [turn] = talk(request_, alone=role)
    assert report in turn.answer
