"""The approver corrects a refund; the rules judge it again, and both versions stay on record."""

from dataclasses import replace
from datetime import date

import pytest

from haru.wording import HaruError
from tests.scripted import COLD_BREW, SNEAKERS, TUMBLERS
from tests.shop.shopper import DEFECT, Shopper


@pytest.fixture
def me(haru, workspace):
    return Shopper(haru, workspace)


@pytest.fixture
def desk(haru, workspace):
    return haru.desk(workspace)


def test_a_smaller_quantity_lowers_the_amount_and_frees_the_other_unit(me, desk):
    me.refund(TUMBLERS, DEFECT)
    desk.correct("A00001", "상품하자", 1, "박상담")
    [record] = me.actions()
    [before] = record["earlier_versions"]
    assert (record["quantity"], record["refund_amount"], "15,900" in record["detail"]) == (1, 15900, True)
    assert (before["quantity"], before["refund_amount"], before["corrected_by"]) == (2, 31800, "박상담")
    with pytest.raises(HaruError, match="corrected meanwhile"):
        desk.decide("A00001", True, "상담원", amount=31800)
    assert desk.decide("A00001", True, "상담원", amount=15900).status == "승인완료"
    assert me.refund(TUMBLERS, DEFECT)["refund_amount"] == 15900


def test_it_is_judged_as_of_the_day_it_was_filed_and_takes_or_gives_back_the_waiver(me, desk):
    me.refund(SNEAKERS, DEFECT)
    weeks_later = replace(desk, today=date(2026, 8, 20))
    assert weeks_later.correct("A00001", "단순변심", 1, "상담원").fee_waived
    assert me.use("get_my_membership")["free_returns_left"] == 0
    assert len(desk.correct("A00001", "오배송", 1, "상담원").earlier_versions) == 2
    assert me.use("get_my_membership")["free_returns_left"] == 1


@pytest.mark.parametrize(
    ("number", "category", "quantity", "told"),
    [
        ("A00001", "단순변심", 2, "past the 7 days"),
        ("A00001", "상품하자", 3, "How many"),
        ("A00002", "상품하자", 1, "Only a refund"),
    ],
)
def test_what_the_rules_refuse_changes_nothing(me, desk, number, category, quantity, told):
    me.refund(TUMBLERS, DEFECT)
    me.refund(COLD_BREW)
    before = me.actions()
    with pytest.raises(HaruError, match=told):
        desk.correct(number, category, quantity, "상담원", lang="en")
    assert me.actions() == before
