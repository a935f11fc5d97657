"""What only a person may do."""

import pytest

from haru.wording import HaruError
from tests.scripted import COLD_BREW, SNEAKERS
from tests.shop.shopper import alter, holds


def refused(key):
    return pytest.raises(HaruError, check=lambda error: error.key == f"ledger.{key}")


@pytest.mark.parametrize(("approve", "status"), [(True, "승인완료"), (False, "반려")])
def test_a_refund_is_decided_exactly_once(me, desk, approve, status):
    me.refund(SNEAKERS)
    desk.decide("A00001", approve, "박상담", note=" 확인함 ")
    for again in (True, False):
        with refused("not_pending"):
            desk.decide("A00001", again, "이상담")
    [record] = me.actions()
    holds(record, status=status, decided_by="박상담", note="확인함")
    assert record["decided_at"].startswith("2026-07-27 ")


@pytest.mark.parametrize("number", ["A00002", "A00000", "T00001", "", "1", "A" + "9" * 30])
def test_a_number_that_is_not_on_file_decides_nothing(me, desk, number):
    me.refund(SNEAKERS)
    with refused("no_such_record"):
        desk.decide(number, True, "상담원")


def test_a_click_from_before_a_reset_does_not_decide_the_new_holder_of_the_number(me, desk, workspace):
    me.refund(SNEAKERS)
    with workspace.reading() as records:
        shown = records.actions.get("A00001")
    workspace.reset()
    holds(me.refund(COLD_BREW), action_id="A00001")
    with refused("no_such_record"):
        desk.decide("A00001", True, "상담원", uid=shown.uid)
    holds(me.actions()[0], status="승인대기")


@pytest.mark.parametrize("change", [{"status": "배송중"}, {"customer_id": "C001"}, {"amount": 100}])
def test_the_order_is_checked_again_before_money_leaves(haru, me, desk, change):
    me.refund(COLD_BREW)
    alter(haru, "orders", COLD_BREW, **change)
    with refused("order_changed"):
        desk.decide("A00001", True, "상담원")
    assert desk.decide("A00001", False, "상담원").status == "반려"


def test_only_an_address_change_or_exchange_can_be_undone_and_only_once(me, desk):
    me.redirect(COLD_BREW)
    me.refund(SNEAKERS)
    with refused("not_pending"):
        desk.decide("A00001", False, "상담원")
    desk.undo("A00001", "상담원")
    for number in ("A00001", "A00002"):
        with refused("cannot_undo"):
            desk.undo(number, "상담원")


def test_a_ticket_moves_on_and_a_double_click_is_told_so(me, desk):
    me.use("create_ticket", category="배송", summary="상자가 젖어 있음")
    desk.move_ticket("T00001", "완료", "박상담")
    with refused("already"):
        desk.move_ticket("T00001", "완료", "이상담")
    holds(me.tickets()[0], status="완료", decided_by="박상담")
