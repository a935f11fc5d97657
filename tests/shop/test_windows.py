"""The 7 and 30 days and the reason, which exchanges and refunds share."""

import pytest

from tests.scripted import SNEAKERS
from tests.shop.shopper import DEFECT, MIND, NO_REASON, WRONG_ITEM, alter, holds


@pytest.fixture(params=["exchange", "refund"])
def send_back(request, me):
    def on_day(days, reason):
        later = me.on_day(days, SNEAKERS)
        if request.param == "refund":
            return later.refund(SNEAKERS, reason)
        return later.exchange(SNEAKERS, "블랙/270", reason)

    return on_day


@pytest.mark.parametrize(
    ("days", "reason"), [(0, MIND), (7, MIND), (8, DEFECT), (30, DEFECT), (30, WRONG_ITEM)]
)
def test_the_last_day_of_a_window_is_included(send_back, days, reason):
    holds(send_back(days, reason), ok=True, reason_category=reason["reason_category"])


@pytest.mark.parametrize(("days", "reason"), [(8, MIND), (31, DEFECT), (31, WRONG_ITEM), (31, MIND)])
def test_the_day_after_is_too_late(me, send_back, days, reason):
    holds(send_back(days, reason), ok=False, needs_clarification=None, days_since_delivery=days)
    assert me.actions() == me.tickets() == []


@pytest.mark.parametrize(
    "reason",
    [
        NO_REASON,
        {"reason": " ", "reason_category": "상품하자"},
        {"reason": "그냥", "reason_category": "기타"},
    ],
)
def test_with_no_reason_it_asks_and_writes_nothing(me, send_back, reason):
    holds(send_back(7, reason), ok=False, needs_clarification=True, verdict="reason_needed")
    assert me.actions() == []


@pytest.mark.parametrize("days", [8, 30])
def test_on_days_8_to_30_it_says_that_7_days_have_passed_and_asks_about_a_defect(send_back, days):
    question = send_back(days, NO_REASON)
    holds(question, ok=False, needs_clarification=True, days_since_delivery=days)
    assert "7일이 지났" in question["reason"] and "하자" in question["reason"]


def test_past_day_30_it_refuses_without_asking(send_back):
    holds(send_back(31, NO_REASON), ok=False, needs_clarification=None, verdict="too_late")


def test_chilled_food_goes_back_for_a_defect_only(haru, send_back):
    alter(haru, "products", "P001", returnable=False)
    holds(send_back(1, MIND), ok=False, verdict="not_returnable")
    holds(send_back(1, DEFECT), ok=True)


@pytest.mark.parametrize("reason", [DEFECT, WRONG_ITEM])
def test_a_defect_or_wrong_item_is_free(haru, send_back, reason):
    alter(haru, "customers", "C003", grade="일반")
    holds(send_back(2, reason), ok=True, fee=0)


def test_a_request_made_in_time_is_still_recognised_after_the_window(send_back):
    send_back(7, MIND)
    holds(send_back(40, MIND), ok=True, action_id="A00001", duplicate=True)
