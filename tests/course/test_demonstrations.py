"""The course's demonstrations through the book's names, on the offline model."""

import pytest

from haru import course
from tests.scripted import ADDRESS, COLD_BREW, SNEAKERS, TUMBLERS
from tests.shop.shopper import holds

LETTERS = {"ask_order_agent": "O", "ask_policy_agent": "P", "ask_action_agent": "A"}


@pytest.fixture
def say(session):
    """Says the next sentence of one conversation. Returns the route taken and the answer."""
    supervisor, history = course.build_supervisor(session, verbose=False), []

    def say(sentence):
        answer, messages = course.run_supervisor(supervisor, sentence, history)
        calls = [each for message in messages[len(history) :] for each in getattr(message, "tool_calls", [])]
        history[:] = messages
        assert "[시스템 확인]" not in answer
        return "".join(LETTERS[each["name"]] for each in calls), answer

    return say


def has(text, *parts):
    return all(part in text for part in parts)


def test_specialists_alone(session, capsys):
    agents = course.build_agents(session)

    def ask(key, request):
        return course.run_agent(agents[key], request)

    assert has(ask("order", "최근에 주문한 내역을 알려 주세요."), "콜드브루", "이어폰", "운동화", "텀블러")
    assert capsys.readouterr().out == "[도구] get_my_orders({})\n"
    assert has(ask("policy", "단순변심 교환은 배송비가 얼마인가요?"), "6,000원", "반품교환환불정책 제4조")
    report = ask("action", f"주문 {COLD_BREW}의 배송지를 '{ADDRESS}'로 변경해 주세요.")
    assert report.endswith("[시스템 확인] 처리번호 A00001 · 배송지변경 · 상태: 완료")
    report = ask("action", f"이어폰 배송지를 {ADDRESS} 으로 바꿔 주세요.")
    assert "배송중" in report and report.endswith("[시스템 확인] 새로 처리되거나 접수된 것은 없음")
    report = ask("action", f"주문 {SNEAKERS} 운동화를 환불해 주세요. 그냥 마음이 바뀌었어요.")
    assert report.endswith("[시스템 확인] 처리번호 A00002 · 환불요청 · 상태: 승인대기")
    capsys.readouterr()
    report = ask("order", "반품 배송비는 얼마예요?")
    assert "정책 담당 확인 필요" in report and "3,000" not in report and capsys.readouterr().out == ""
    assert len(course.load_actions()) == 2 and course.load_tickets() == []


def test_five_turn_conversation(say):
    route, answer = say("제가 주문한 것들 배송 상태가 궁금해요.")
    assert route == "O" and "배송중" in answer
    route, answer = say("운동화가 조금 작더라고요. 교환하면 비용이 얼마인가요?")
    assert route == "OP" and "6,000원" in answer and course.load_actions() == []
    route, answer = say("그럼 그걸 검정 270으로 교환해 주세요.")
    assert route == "OA" and "A00001" in answer
    route, answer = say(f"어제 주문한 콜드브루는 배송지를 {ADDRESS} 으로 바꾸고 싶어요.")
    assert route == "OA" and "A00002" in answer
    route, answer = say("마지막으로, 앱에서 로그인이 자꾸 풀려요.")
    assert route == "A" and "T00001" in answer

    exchange, change = course.load_actions()
    holds(exchange, order_id=SNEAKERS, new_option="블랙/270", reason_category="단순변심", fee=6000)
    holds(change, order_id=COLD_BREW, new_address=ADDRESS)
    assert [ticket["category"] for ticket in course.load_tickets()] == ["계정결제"]


def test_three_agents_one_sentence(say):
    route, answer = say("지난주에 산 운동화 밑창이 떨어져 있어요. 검정 270으로 교환해 주세요.")
    assert route == "OPA" and "A00001" in answer
    [exchange] = course.load_actions()
    holds(exchange, type="교환접수", status="완료", reason_category="상품하자", new_option="블랙/270", fee=0)


def test_unstated_grade(say):
    route, answer = say("단순 변심으로 반품할 때 배송비가 드나요?")
    assert route == "OP" and has(answer, "VIP", "월 1회", "면제", "3,000원", "근거")
    assert course.load_actions() == course.load_tickets() == []


def test_hand_over(say):
    route, answer = say("6월 말에 산 텀블러 2개를 반품하고 싶어요. 접수해 주세요.")
    assert route == "OPA" and has(answer, "7일", "제2조")
    assert course.load_actions() == course.load_tickets() == []
    route, answer = say("그러면 상담원과 연결해 주세요.")
    [ticket] = course.load_tickets()
    assert route == "A" and "T00001" in answer
    assert ticket["category"] == "상담원연결" and TUMBLERS in ticket["summary"]
