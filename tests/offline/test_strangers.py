"""Tools and specialists that the model has never met are chosen by their descriptions."""

from dataclasses import replace
from typing import Literal

import pytest
from langchain.agents import create_agent

from haru.agents.team import BUILT_IN, Specialist
from haru.models.offline import OfflineModel
from haru.trace import ToolCall
from tests.offline.outcomes import SNEAKERS, made, route


def get_my_coupons():
    """로그인한 고객의 쿠폰을 조회한다."""
    return [{"name": "여름 할인", "discount": 15000, "expires": "2026-08-31"}]


def issue_coupon(kind: Literal["생일", "감사"]):
    """새 쿠폰을 발급한다."""
    return f"{kind} 쿠폰 C-77"


def store_hours(branch: str):
    """매장의 영업시간을 알려 준다."""
    return {"강남점": "10시~21시", "판교점": "11시~20시"}.get(branch, "그런 매장은 없습니다")


def size_chart(millimetres: int):
    """Converts a shoe size to its US size."""
    return {"us_size": (millimetres - 180) / 10}


def courier_of(order_id: str):
    """주문을 맡은 택배사를 조회한다."""
    return f"{order_id}: 하루로지스"


def check_code(code: str):
    """Checks whether a promo code is valid."""
    return {"code": code, "valid": code == "HELLO10"}


def team_with(description, *tools):
    return BUILT_IN.joined_by(Specialist("coupon", description, "Use your tools.", tools))


def called(turn):
    return [(call.name, call.args) for call in turn.trace.of(ToolCall) if not call.by_code]


@pytest.mark.parametrize("mode", ["course", "lean"])
@pytest.mark.parametrize(
    "message", ["내 쿠폰 뭐 있어?", "쓸 수 있는 쿠폰 좀 보여 주세요", "Do I have any coupons?"]
)
def test_a_new_specialist_is_asked_and_its_result_is_readable(talk, mode, message):
    [turn] = talk(message, mode=mode, team=team_with("고객의 쿠폰을 조회한다.", get_my_coupons))
    assert route(turn) == "C"
    assert "여름 할인" in turn.answer and "15,000" in turn.answer and "{" not in turn.answer


def test_a_new_specialist_takes_only_its_part_of_a_message(talk):
    team = team_with("고객의 쿠폰과 주문 할인을 조회한다.", get_my_coupons)
    both, order = talk("이어폰 어디쯤이에요? 그리고 제 쿠폰도 알려 주세요", "제 주문 보여 주세요", team=team)
    assert route(both) == "OC" and "배송중" in both.answer and "여름 할인" in both.answer
    assert route(order) == "O"


def test_a_bad_description_misroutes(talk):
    [missed] = talk("내 쿠폰 뭐 있어?", team=team_with("날씨를 알려 준다.", get_my_coupons))
    assert "C" not in route(missed) and "여름 할인" not in missed.answer
    vague = replace(BUILT_IN["order"], description="이것저것 한다.")
    boastful = replace(BUILT_IN["policy"], description="주문과 배송, 규정을 조회한다.")
    [wasted] = talk("이어폰 어디쯤이에요?", team=BUILT_IN.joined_by(vague, boastful))
    assert route(wasted) == "PO" and "배송중" in wasted.answer


def test_a_tool_that_is_moved_is_found_by_its_new_holders_description(talk):
    order = BUILT_IN["order"]
    tools = [*BUILT_IN["policy"].tools, *(tool for tool in order.tools if tool.name == "get_my_membership")]
    policy = replace(BUILT_IN["policy"], tools=tools, description="규정과 고객의 등급, 포인트를 조회한다.")
    order = replace(
        order, tools=[tool for tool in order.tools if tool not in tools], description="주문을 조회한다."
    )
    [turn] = talk("제 포인트 얼마예요?", team=BUILT_IN.joined_by(order, policy))
    assert route(turn) == "P" and "12,400" in turn.answer


def test_a_tool_that_a_known_specialist_gains_is_reached_through_its_description(talk):
    order = BUILT_IN["order"]
    order = replace(order, tools=[*order.tools, get_my_coupons], description=f"{order.description} 쿠폰도.")
    [turn] = talk("내 쿠폰 뭐 있어?", team=BUILT_IN.joined_by(order))
    assert route(turn) == "O" and "여름 할인" in turn.answer


@pytest.mark.parametrize(("reply", "runs"), [("네", True), ("아니요", False), ("이어폰 어디야?", False)])
def test_an_unknown_tool_that_writes_waits_for_a_yes(talk, reply, runs):
    team = team_with("쿠폰을 조회하고 발급한다.", get_my_coupons, issue_coupon)
    asked, then = talk("생일 쿠폰 발급해 주세요", reply, team=team)
    assert called(asked) == [] and "issue coupon" in asked.answer
    assert (("issue_coupon", {"kind": "생일"}) in called(then), "C-77" in then.answer) == (runs, runs)


@pytest.mark.parametrize(
    ("messages", "fact"),
    [
        (["강남점 영업시간 알려줘"], "10시~21시"),
        (["매장 영업시간이 어떻게 돼요?", "판교점"], "11시~20시"),
        (["What is 270 as a US size?"], "9.0"),
        (["운동화 택배사가 어디예요?"], f"{SNEAKERS}: 하루로지스"),
        (["Is the promo code HELLO10 any good?"], "valid: True"),
    ],
)
def test_simple_arguments_are_filled_or_asked_for(talk, messages, fact):
    order = BUILT_IN["order"]
    tools = [*order.tools, store_hours, size_chart, courier_of, check_code]
    turns = talk(*messages, mode="solo", team=BUILT_IN.joined_by(replace(order, tools=tools)))
    assert fact in turns[-1].answer and made(*turns) == []


def test_a_plain_agent_calls_its_one_tool_only_when_it_fits():
    agent = create_agent(OfflineModel(), [get_my_coupons])
    assert "여름 할인" in agent.invoke({"messages": ["쿠폰 있나요?"]})["messages"][-1].text
    assert len(agent.invoke({"messages": ["안녕하세요"]})["messages"]) == 2
