from dataclasses import replace
from datetime import date

import pytest

from tests.scripted import COLD_BREW, SNEAKERS, TUMBLERS
from tests.shop.shopper import DEFECT, MIND, NO_REASON, WRONG_ITEM, alter, holds


def test_a_refund_waits_for_a_person(me, desk):
    result = me.refund(SNEAKERS, DEFECT)
    holds(result, ok=True, action_id="A00001", order_id=SNEAKERS, product_name="쿠션 운동화")
    holds(result, order_amount=49800, status="승인대기", reason_category="상품하자")
    assert "승인하면" in result["message"]
    holds(me.actions()[0], type="환불요청", quantity=1, fee=0, refund_amount=49800, decided_by=None)
    assert me.order(SNEAKERS)["status"] == "배송완료"

    desk.decide("A00001", True, "상담원")
    assert me.order(SNEAKERS)["status"] == "환불완료"
    assert me.stock("운동화") == 37


def test_its_detail_is_one_line_to_decide_from(me):
    me.refund(TUMBLERS, DEFECT, quantity=1)
    detail = me.actions()[0]["detail"]
    for fact in ("텀블러 500ml 실버/단일", "2개 중 1개", "31,800원", "왔어요 (상품하자)", "26일/기한 30일"):
        assert fact in detail


@pytest.mark.parametrize("grade", ["일반", "실버", "골드"])
def test_a_change_of_mind_costs_3000_won(haru, me, grade):
    alter(haru, "customers", "C003", grade=grade)
    holds(me.refund(SNEAKERS), fee=3000, refund_amount=46800)


def test_the_fee_is_never_more_than_was_paid(haru, me):
    alter(haru, "customers", "C003", grade="일반")
    alter(haru, "orders", SNEAKERS, amount=2000)
    holds(me.refund(SNEAKERS), fee=2000, refund_amount=0)


class TestTheVipWaiver:
    @pytest.fixture(autouse=True)
    def tumblers_arrived_lately(self, haru):
        alter(haru, "orders", TUMBLERS, delivered_at=date(2026, 7, 26))

    def test_it_covers_one_return_a_month(self, me):
        holds(me.refund(SNEAKERS), fee=0, fee_waived=True, refund_amount=49800)
        assert me.use("get_my_membership")["free_returns_left"] == 0
        holds(me.refund(TUMBLERS), fee=3000, refund_amount=28800)

    def test_months_are_calendar_months(self, me):
        replace(me, today=date(2026, 7, 31)).refund(SNEAKERS)
        holds(replace(me, today=date(2026, 8, 1)).refund(TUMBLERS), fee=0, fee_waived=True)

    def test_a_defect_does_not_use_it_up(self, me):
        me.refund(SNEAKERS, DEFECT)
        holds(me.refund(TUMBLERS), fee=0, fee_waived=True)

    def test_a_rejected_return_does_not_use_it_up(self, me, desk):
        me.refund(SNEAKERS)
        desk.decide("A00001", False, "상담원")
        holds(me.refund(TUMBLERS), fee=0, fee_waived=True)


class TestPartOfAQuantity:
    def test_with_none_named_it_is_all_of_it(self, me):
        holds(me.refund(TUMBLERS, DEFECT), quantity=2, refund_amount=31800)

    def test_the_order_is_refunded_only_when_its_last_unit_is(self, me, desk):
        holds(me.refund(TUMBLERS, DEFECT, quantity=1), quantity=1, refund_amount=15900, order_amount=31800)
        desk.decide("A00001", True, "상담원")
        assert me.order(TUMBLERS)["status"] == "배송완료"
        holds(me.refund(TUMBLERS, DEFECT), action_id="A00002", quantity=1, refund_amount=15900)
        desk.decide("A00002", True, "상담원")
        assert me.order(TUMBLERS)["status"] == "환불완료"

    @pytest.mark.parametrize("quantity", [0, -1, 3])
    def test_one_that_was_not_ordered_gets_a_question(self, me, quantity):
        holds(me.refund(TUMBLERS, DEFECT, quantity=quantity), ok=False, needs_clarification=True)

    def test_more_than_is_left_is_refused(self, me):
        me.refund(TUMBLERS, DEFECT, quantity=1)
        holds(me.refund(TUMBLERS, DEFECT, quantity=2), ok=False, verdict="collides")

    def test_the_shares_add_up_to_what_was_paid_even_after_a_rejection(self, haru, me, desk):
        alter(haru, "orders", SNEAKERS, quantity=3, amount=10000)
        me.refund(SNEAKERS, DEFECT, quantity=2)
        last = me.refund(SNEAKERS, WRONG_ITEM, quantity=1)
        desk.decide("A00001", False, "상담원")
        assert last["refund_amount"] + me.refund(SNEAKERS, MIND)["refund_amount"] == 10000


@pytest.mark.parametrize("again", [{}, {"quantity": 1}, {"reason": NO_REASON}])
def test_the_same_refund_again_returns_the_existing_record(me, again):
    me.refund(SNEAKERS)
    holds(me.refund(SNEAKERS, **again), ok=True, action_id="A00001", duplicate=True)
    assert len(me.actions()) == 1


def test_a_refunded_order_is_not_refunded_again_for_another_reason(me, desk):
    me.refund(SNEAKERS)
    desk.decide("A00001", True, "상담원")
    holds(me.refund(SNEAKERS, DEFECT), ok=False, status="환불완료")


def test_a_rejected_refund_is_not_filed_again_for_the_same_reason(me, desk):
    me.refund(SNEAKERS)
    desk.decide("A00001", False, "상담원", note="착용 흔적이 있음")
    refusal = me.refund(SNEAKERS)
    holds(refusal, ok=False, verdict="rejected_before")
    assert "착용 흔적이 있음" in refusal["reason"] and "상담원을 연결" in refusal["reason"]
    assert me.tickets() == []
    holds(me.refund(SNEAKERS, DEFECT), ok=True, action_id="A00002")


class TestCancellation:
    @pytest.mark.parametrize("reason", [NO_REASON, MIND, DEFECT])
    def test_it_needs_no_reason_and_returns_all_that_was_paid(self, haru, me, reason):
        alter(haru, "customers", "C003", grade="일반")
        holds(me.refund(COLD_BREW, reason), ok=True, status="승인대기", order_amount=18900)
        holds(me.actions()[0], type="주문취소요청", quantity=1, fee=0, refund_amount=18900)

    def test_the_order_is_cancelled_only_after_approval(self, me, desk):
        me.refund(COLD_BREW)
        assert me.order(COLD_BREW)["status"] == "결제완료"
        desk.decide("A00001", True, "상담원")
        assert me.order(COLD_BREW)["status"] == "취소완료"
        assert me.use("get_my_membership")["free_returns_left"] == 1

    def test_asking_again_returns_the_existing_record(self, me):
        me.refund(COLD_BREW, NO_REASON)
        holds(me.refund(COLD_BREW, DEFECT), ok=True, action_id="A00001", duplicate=True)

    def test_it_is_for_the_whole_order(self, haru, me):
        alter(haru, "orders", COLD_BREW, quantity=3)
        holds(me.refund(COLD_BREW, quantity=1), ok=False, needs_clarification=True)

    def test_a_rejected_one_is_not_filed_again_but_the_order_can_come_back_once_delivered(
        self, haru, me, desk
    ):
        alter(haru, "orders", SNEAKERS, status="배송준비")
        me.refund(SNEAKERS, MIND)
        desk.decide("A00001", False, "상담원")
        holds(me.refund(SNEAKERS, NO_REASON), ok=False, verdict="rejected_before")
        alter(haru, "orders", SNEAKERS, status="배송완료")
        holds(me.refund(SNEAKERS, MIND), ok=True, type="환불요청")
