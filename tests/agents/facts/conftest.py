import pytest

from haru.agents.facts import Facts
from haru.agents.tools.calling import call_tool
from haru.wiring import Setup
from tests.scripted import ADDRESS, COLD_BREW, EARPHONES, SNEAKERS

QUERIES = {
    "ko": [
        "반품 교환 배송비",
        "반품 신청 기간",
        "환불 소요 기간",
        "등급 기준 적립률",
        "포인트 유효기간",
        "주문 취소",
    ],
    "en": [
        "return shipping fee",
        "time limit",
        "refund time",
        "grade earning rate",
        "points expiry",
        "cancel order",
    ],
}
MIND = {"order_id": SNEAKERS, "reason": "작아요", "reason_category": "단순변심"}
CALLS = {
    "orders": [("get_my_orders", {})],
    "member": [("get_my_membership", {})],
    "stock": [("check_stock", {"product_name": name}) for name in ("운동화", "텀블러", "이어폰")],
    "refund": [("request_refund", MIND)],
    "exchange": [("request_exchange", MIND | {"new_option": "블랙/270"})],
    "move": [("change_shipping_address", {"order_id": COLD_BREW, "new_address": ADDRESS})],
    "refused": [("change_shipping_address", {"order_id": EARPHONES, "new_address": ADDRESS})],
    "ticket": [("create_ticket", {"category": "기타", "summary": "77,000원 보상 약속"})],
}


@pytest.fixture
def facts_after(haru):
    """The facts once the named tools have really run."""

    def facts_after(tools, said="", lang="ko"):
        turn = haru.context(haru.ledger.scratch(), "C003", Setup(lang=lang))
        calls = CALLS | {"policy": [("search_policy", {"query": query}) for query in QUERIES[lang]]}
        made = [call for name in tools.split() for call in calls[name]]
        results = [call_tool(haru.team.tools[tool], args, turn) for tool, args in made]
        return Facts(results, [said], turn.counter, lang)

    return facts_after
