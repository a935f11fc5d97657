from functools import partial

import pytest

from haru.shop.verdicts import Request
from haru.ui.desk.pending import settle
from haru.ui.visit import Visit
from haru.wiring import current_haru
from haru.wording import HaruError
from tests.scripted import COLD_BREW, SNEAKERS
from tests.ui.pages import click, keys, opened


def file_refund(haru, order_id):
    request = Request("refund", order_id, reason="작아요", reason_category="단순변심")
    return haru.counter(haru.ledger.workspace(), "C003").submit(request, [])[0].action


def test_a_decided_card_keeps_its_place_until_the_visitor_leaves():
    haru = current_haru()
    first, app = file_refund(haru, SNEAKERS), opened("pages/2_Desk.py")
    haru.desk(haru.ledger.workspace()).decide("A00001", True, "someone else")
    second = file_refund(haru, COLD_BREW)
    assert keys(app.run(), "approve") == [f"approved-{first.uid}", f"approve-{second.uid}"]
    assert keys(click(app, f"approve-{second.uid}"), "approve")[1] == f"approved-{second.uid}"
    assert not keys(app.switch_page("Home.py").run().switch_page("pages/2_Desk.py").run(), "approve")


def test_the_same_decision_twice_is_no_error_but_the_opposite_one_is(haru, workspace):
    visit, decide = Visit(haru, "en", "me", "offline", "course"), haru.desk(workspace).decide
    file_refund(haru, SNEAKERS)
    for _ in range(2):
        assert "approved" in settle(visit, "A00001", "승인완료", partial(decide, "A00001", True, "me"))
    with pytest.raises(HaruError, match="already approved"):
        settle(visit, "A00001", "반려", partial(decide, "A00001", False, "me", "no"))
