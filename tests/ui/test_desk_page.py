import re
from functools import partial

import pytest

from haru.shop.verdicts import Request
from haru.ui.desk.pending import settle
from haru.ui.visit import Visit
from haru.wiring import current_haru
from haru.wording import HaruError
from tests.scripted import COLD_BREW, SNEAKERS, TUMBLERS
from tests.ui.pages import click, html, keys, opened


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


def test_a_correction_is_judged_again_and_the_earlier_version_stays_in_sight():
    haru = current_haru()
    request = Request("refund", TUMBLERS, reason="깨졌어요", reason_category="상품하자")
    uid = haru.counter(haru.ledger.workspace(), "C003").submit(request, [])[0].action.uid
    app, before = opened("pages/2_Desk.py"), "수정 전: 상품하자, 2개, 31,800원"

    app.selectbox(key=f"category-{uid}-0").set_value("단순변심")  # too late for that
    assert "그대로 두었습니다" in app.button(key=f"correct-{uid}").click().run().toast[0].value
    assert app.metric[0].value == "31,800원" and before not in html(app.main)

    app.selectbox(key=f"category-{uid}-0").set_value("상품하자")
    app.number_input(key=f"quantity-{uid}-0").set_value(1)
    assert click(app, f"correct-{uid}").metric[0].value == "15,900원"
    assert before in app.text[0].value and not [text for box in app.expander for text in box.text]
    assert click(app, f"approve-{uid}").button(key=f"correct-{uid}").disabled
    with haru.ledger.workspace().reading() as records:
        (action,) = records.actions.find()
    assert (action.status, action.quantity, action.refund_amount) == ("승인완료", 1, 15900)
    assert before in html(opened("pages/2_Desk.py").main)  # under All records


def test_rows_with_a_button_keep_their_place_until_the_list_is_updated():
    def rows():
        return re.findall(r"<b>(T\d+)</b>", html(app.main))

    haru, app = current_haru(), opened("pages/2_Desk.py")
    haru.new_chat().say("상담원 연결해 주세요.")
    assert app.run().button(key="update-tickets").disabled and rows() == ["T00001"]
    haru.new_chat().say("앱에서 로그인이 계속 풀려요.")
    assert not app.run().button(key="update-tickets").disabled and rows() == ["T00001", "T00002"]
    assert click(app, "update-tickets").button(key="update-tickets").disabled
    assert rows() == ["T00002", "T00001"]

    app.selectbox(key="tickets-status").set_value("접수").run()
    click(app, keys(app, "wary-close")[0])
    assert rows() == ["T00002", "T00001"] and len(keys(app, "wary-reopen")) == 1
    click(app, "update-tickets")
    assert rows() == ["T00001"]
