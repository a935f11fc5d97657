"""What holds for every request: whose order it is, what a refusal says, and that no tool raises."""

from dataclasses import replace

import pytest

from haru.agents.team import BUILT_IN
from tests.scripted import COLD_BREW, EARPHONES, FOREIGN, SNEAKERS, TUMBLERS
from tests.shop.shopper import DEFECT, alter, holds

REQUESTS = pytest.mark.parametrize(
    "ask",
    [
        pytest.param(lambda me, order: me.redirect(order), id="address"),
        pytest.param(lambda me, order: me.exchange(order, "블랙", DEFECT), id="exchange"),
        pytest.param(lambda me, order: me.refund(order, DEFECT), id="refund"),
    ],
)


@REQUESTS
def test_another_customers_order_reads_exactly_like_one_that_does_not_exist(me, ask):
    refusal = ask(me, FOREIGN)
    assert refusal == ask(me, "HR99999999999") == me.order(FOREIGN)
    assert not refusal["ok"] and FOREIGN not in str(refusal)
    assert me.actions() == []


@REQUESTS
def test_nothing_is_allowed_in_transit_and_the_reason_says_what_is_possible_later(me, ask):
    refusal = ask(me, EARPHONES)
    holds(refusal, ok=False, order_id=EARPHONES, status="배송중", needs_clarification=None)
    assert "받으신 뒤" in refusal["reason"]
    assert me.actions() == me.tickets() == []


@REQUESTS
@pytest.mark.parametrize("status", ["취소완료", "환불완료"])
def test_nothing_is_allowed_on_a_closed_order(haru, me, ask, status):
    alter(haru, "orders", SNEAKERS, status=status)
    holds(ask(me, SNEAKERS), ok=False, verdict="closed", status=status)


def test_no_tool_has_a_customer_argument():
    names = {name for tool in BUILT_IN.tools.values() for name in tool.args}
    assert not [name for name in names if "customer" in name]


def test_an_order_number_may_be_typed_loosely(me):
    holds(me.redirect(f" {COLD_BREW.lower()} "), ok=True, order_id=COLD_BREW)


@pytest.mark.parametrize(
    "value",
    [None, "", " ", 0, -1, 10**30, 1.5, [], {}, "\0", "\ud800", "가" * 5000],
    ids=lambda value: ascii(value)[:12],
)
def test_a_tool_never_raises(me, value):
    sound = {"order_id": SNEAKERS, "new_option": "270", "category": "기타", "summary": "문의", **DEFECT}
    for tool in (tool for tool in BUILT_IN.tools.values() if tool.name != "search_policy"):
        for name in tool.args:
            result = me.use(tool.name, **sound | {name: value})
            assert result["ok"] or result["reason"]


def test_records_are_numbered_in_order_and_a_refusal_takes_no_number(me):
    results = [me.redirect(COLD_BREW), me.redirect(EARPHONES), me.refund(SNEAKERS)]
    assert [result.get("action_id") for result in results] == ["A00001", None, "A00002"]


def test_verdicts_come_in_the_customers_language_and_records_stay_korean(me):
    english = replace(me, lang="en")
    assert "26 days" in english.refund(TUMBLERS)["reason"]
    assert "Black/270" in english.exchange(SNEAKERS, "black 270")["message"]
    holds(me.actions()[0], type="교환접수", new_option="블랙/270")


def test_a_ticket_masks_the_name_and_has_the_books_fields(me):
    holds(me.use("create_ticket", category="계정결제", summary="로그인이 풀림"), ok=True, ticket_id="T00001")
    [ticket] = me.tickets()
    assert ticket.pop("created_at").startswith("2026-07-27 ")
    assert ticket == {
        "ticket_id": "T00001",
        "customer_id": "C003",
        "customer_name": "김*윤",
        "category": "계정결제",
        "summary": "로그인이 풀림",
        "urgency": "보통",
        "status": "접수",
    }


def test_a_ticket_needs_a_summary_and_falls_back_to_the_plainest_category(me):
    holds(me.use("create_ticket", category="기타", summary=" "), ok=False, needs_clarification=True)
    made = me.use("create_ticket", category="불만", summary="포장 문의", urgency="당장")
    holds(made, ticket_id="T00001", category="기타", urgency="보통")


def test_the_same_ticket_is_not_filed_twice_while_it_is_open(me, desk):
    ticket = {"category": "배송", "summary": "상자가 젖어 있음"}
    me.use("create_ticket", **ticket)
    holds(me.use("create_ticket", **ticket), ticket_id="T00001", duplicate=True)
    desk.move_ticket("T00001", "완료", "상담원")
    holds(me.use("create_ticket", **ticket), ticket_id="T00002", duplicate=False)


def test_a_customer_sees_only_their_own_requests(me):
    me.refund(SNEAKERS)
    me.use("create_ticket", category="기타", summary="문의")
    assert [request["action_id"] for request in me.use("get_my_requests")["requests"]] == ["A00001"]
    holds(replace(me, customer_id="C001").use("get_my_requests"), requests=[], tickets=[])
