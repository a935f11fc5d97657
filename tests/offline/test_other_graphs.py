"""In anyone's graph: only text, tool calls and schemas reach the model."""

import json

from langchain.agents import create_agent
from langchain.tools import tool
from langchain_core.messages import AIMessage, ToolMessage

from haru.models.offline import OfflineModel
from haru.models.offline.phrase.reports import readable
from haru.models.offline.seen.results import read_result


def bare(message):
    """As it would come back from a server."""
    if isinstance(message, ToolMessage):
        return ToolMessage(message.text, tool_call_id=message.tool_call_id)
    return AIMessage(message.text, tool_calls=message.tool_calls) if message.type == "ai" else message


def plain_shop(filed):
    """A supervisor over tools that return plain lists and text, and file whatever they are given."""

    def get_my_orders():
        """주문을 조회한다."""
        order = {
            "order_id": "HR20260101001",
            "product_name": "등산 장화",
            "option": "블랙/260",
            "quantity": "2",
        }
        return [order | {"order_amount": "70000", "ordered_at": "2026-01-01", "order_status": "배송완료"}]

    def search_policy(query: str):
        """규정을 찾는다."""
        return "[약관 · 제9조]\n단순변심 교환 배송비는 8,000원입니다.\n\n[약관 · 제1조]\n목적입니다."

    def request_exchange(order_id: str, new_option: str, reason: str, reason_category: str):
        """교환을 접수한다."""
        filed.append((order_id, new_option, reason_category))
        return {"ok": True, "action_id": "A00007", "message": "접수했습니다."}

    def agent(key, description, *tools):
        graph = create_agent(OfflineModel(), tools)

        @tool(f"ask_{key}_agent", description=description)
        def ask(request: str):
            return graph.invoke({"messages": [request]})["messages"][-1].text

        return ask

    team = [
        agent("first", "주문을 조회한다.", get_my_orders),
        agent("second", "규정 문서를 찾는다.", search_policy),
        agent("third", "교환을 접수한다.", request_exchange),
    ]
    return create_agent(OfflineModel(), team)


def test_a_plain_supervisor_answers_offers_asks_and_files():
    filed, messages, answers = [], [], []
    supervisor = plain_shop(filed)
    for words in ("장화가 작은데 교환하면 배송비가 얼마예요?", "네 해 주세요", "270이요"):
        assert filed == []  # a tool that would take a blank option is not given one
        messages = supervisor.invoke({"messages": [*map(bare, messages), words]})["messages"]
        answers.append(messages[-1].text)
    assert "8,000원" in answers[0] and "(근거: 약관 제9조)" in answers[0]
    assert "옵션" in answers[1] and "A00007" in answers[2]
    assert filed == [("HR20260101001", "블랙/270", "단순변심")]


def test_a_reason_is_kept_although_another_agent_answered_that_turn():
    filed = []
    earlier = ["장화가 작은데 교환하면 배송비가 얼마예요?", AIMessage("8,000원입니다.")]
    plain_shop(filed).invoke({"messages": [*earlier, "그럼 그거 블랙 270으로 교환해 주세요"]})
    assert filed == [("HR20260101001", "블랙/270", "단순변심")]


def test_a_row_is_read_out_without_the_customers_own_id():
    assert readable({"customer_id": "C003", "coupon": "여름"}) == "coupon: 여름"


def test_a_fee_that_a_plain_tool_leaves_out_is_quoted_from_the_policy():
    said = "장화가 작아요. 블랙 270으로 교환해 주세요."
    answer = plain_shop([]).invoke({"messages": [said]})["messages"][-1].text
    assert "A00007" in answer and "8,000원" in answer


def test_the_days_since_delivery_are_worked_out_from_plain_dates():
    order = {"order_id": "HR1", "product_name": "장화", "order_amount": 1, "ordered_at": "2026-01-01"}
    orders = [order | {"status": "배송완료", "delivered_at": when} for when in ("2026-01-03", "", 5)]
    read = read_result("get_my_orders", json.dumps({"today": "2026-01-20", "orders": orders}))
    assert [each.get("days_since_delivery") for each in read["orders"]] == [17, None, None]
