"""Whatever is asked and decided, in whatever order, the money and the stock stay right."""

import contextlib
from dataclasses import replace
from datetime import date

from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st

from haru.wording import HaruError
from tests.scripted import ADDRESS, COLD_BREW, EARPHONES, FOREIGN, SNEAKERS, TUMBLERS
from tests.shop.shopper import DEFECT, MIND, NO_REASON, WRONG_ITEM, Shopper, alter

STOCK = 3  # of the sneakers, which two orders here compete for
orders = st.sampled_from([SNEAKERS, TUMBLERS] * 3 + [COLD_BREW, COLD_BREW, EARPHONES, FOREIGN])
reasons = st.sampled_from([MIND, DEFECT, WRONG_ITEM, NO_REASON])
numbers = st.sampled_from([f"A{number:05}" for number in range(1, 6)])
steps = st.one_of(
    st.tuples(st.just("refund"), orders, reasons, st.sampled_from([None, 1, 1, 2, 4])),
    st.tuples(st.just("exchange"), orders, st.sampled_from(["블랙 270", "280", "빨강"]), reasons),
    st.tuples(st.just("redirect"), orders, st.sampled_from([ADDRESS, "회사"])),
    st.tuples(st.just("decide"), numbers, st.booleans()),
    st.tuples(st.just("undo"), numbers),
)


def test_no_unit_is_refunded_twice_none_without_approval_and_stock_is_never_negative(haru):
    alter(haru, "products", "P001", stock=STOCK)
    alter(haru, "orders", SNEAKERS, quantity=3, amount=100_000)
    alter(haru, "orders", TUMBLERS, product_id="P001", option="화이트/240", delivered_at=date(2026, 7, 24))
    reached = set()

    @seed(20260727)
    @settings(max_examples=100, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow])
    @given(st.lists(steps, min_size=10, max_size=25))
    def play(sequence):
        me = Shopper(haru, haru.ledger.scratch())
        decisions = {}
        for step in sequence:
            take(me, step, decisions)
            check_records(me, decisions)
        check_what_the_tools_show(me)
        reached.update((action["type"], action["status"]) for action in me.actions())

    play()
    # The sequences got far enough to matter.
    assert reached >= {("환불요청", "승인완료"), ("환불요청", "반려"), ("교환접수", "완료")}


def take(me, step, decisions):
    desk = me.haru.desk(me.workspace)
    match step:
        case ("refund", order, reason, quantity):
            assert me.refund(order, reason, quantity=quantity).get("verdict") != "failed"
        case ("decide", number, approve):
            with contextlib.suppress(HaruError):
                desk.decide(number, approve, "상담원")
                assert number not in decisions
                decisions[number] = "승인완료" if approve else "반려"
        case ("undo", number):
            with contextlib.suppress(HaruError):
                desk.undo(number, "상담원")
        case (request, *args):
            assert getattr(me, request)(*args).get("verdict") != "failed"


def check_records(me, decisions):
    actions = me.actions()
    assert [a["action_id"] for a in actions] == [f"A{n:05}" for n in range(1, len(actions) + 1)]
    assert not {a["order_id"] for a in actions} & {EARPHONES, FOREIGN}
    for action in actions:
        if "refund_amount" in action:
            assert action["status"] == decisions.get(action["action_id"], "승인대기")

    standing = [a for a in actions if a["status"] not in ("반려", "철회") and a["type"] != "배송지변경"]
    assert sum(a["quantity"] for a in standing if a["type"] == "교환접수") <= STOCK
    assert sum(a.get("fee_waived", False) for a in standing) <= 1
    for order in me.haru.shop.orders_of("C003"):
        own = [a for a in standing if a["order_id"] == order.order_id]
        assert sum(a["quantity"] for a in own) <= order.quantity
        assert sum(a["refund_amount"] + a["fee"] for a in own if "refund_amount" in a) <= order.amount


def check_what_the_tools_show(me):
    actions = me.actions()
    exchanged = sum(a["quantity"] for a in actions if (a["type"], a["status"]) == ("교환접수", "완료"))
    assert replace(me, customer_id="C001").stock("운동화") == STOCK - exchanged
    for order in me.use("get_my_orders")["orders"]:
        approved = [a for a in actions if (a["order_id"], a["status"]) == (order["order_id"], "승인완료")]
        paid_back = sum(a["quantity"] for a in approved) == order["quantity"]
        assert (order["status"] in ("환불완료", "취소완료")) == paid_back
