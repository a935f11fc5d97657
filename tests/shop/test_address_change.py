import pytest

from tests.scripted import ADDRESS, COLD_BREW, SNEAKERS
from tests.shop.shopper import NO_REASON, alter, holds

HOME = "서울 마포구 월드컵북로 21"
BUSAN = "부산 해운대구 센텀중앙로 79"


@pytest.mark.parametrize("status", ["결제완료", "배송준비"])
def test_an_address_can_be_changed_before_shipping(haru, me, status):
    alter(haru, "orders", COLD_BREW, status=status)
    result = me.redirect(COLD_BREW)
    holds(result, ok=True, action_id="A00001", order_id=COLD_BREW, new_address=ADDRESS)
    assert result["product_name"] == "콜드브루 원액 500ml 2병" and "A00001" in result["message"]
    [record] = me.actions()
    holds(record, type="배송지변경", status="완료", customer_id="C003", new_address=ADDRESS)
    assert f"{HOME} → {ADDRESS}" in record["detail"]


def test_an_address_cannot_be_changed_after_delivery(me):
    holds(me.redirect(SNEAKERS), ok=False, order_id=SNEAKERS, status="배송완료")


def test_every_tool_sees_the_new_address(me):
    me.redirect(COLD_BREW)
    assert me.order(COLD_BREW)["address"] == me.use("get_my_orders")["orders"][0]["address"] == ADDRESS


@pytest.mark.parametrize(
    "address",
    [
        "서울특별시 중구 세종대로 110, 101동 1203호 (태평로1가)",
        "경기도 성남시 분당구 판교역로 235번길 12-3",
        "제주시 애월읍 하귀리 123-4",
        "세종 한누리대로 2130 3층",
        "중구 을지로 지하 42",
        "서울중구세종대로110",
        "110 Sejong-daero, Jung-gu, Seoul",
    ],
)
def test_an_address_is_stored_as_the_customer_wrote_it(me, address):
    assert me.redirect(COLD_BREW, address)["new_address"] == address


@pytest.mark.parametrize(
    "written",
    [
        "'{}'",
        " {}\n",
        "{}으로",
        "{} 으로",
        "“{}”로 바꿔 주세요.",
        "배송지를 {}으로 변경해 주세요",
        "새 주소: {}",
    ],
)
def test_the_words_around_an_address_are_not_stored(me, written):
    assert me.redirect(COLD_BREW, written.format(ADDRESS))["new_address"] == ADDRESS


@pytest.mark.parametrize(
    "address",
    [
        "",
        "회사",
        "우리 집",
        "서울",
        "110",
        "서울 집으로 2개",
        "서울 본가로 15일까지",
        "221B Baker Street, London",
    ],
)
def test_what_is_no_korean_address_gets_a_question(me, address):
    holds(me.redirect(COLD_BREW, address), ok=False, needs_clarification=True, order_id=COLD_BREW)
    assert me.actions() == []


def test_an_address_has_at_most_200_characters(me):
    longest = f"{ADDRESS} ".ljust(200, "가")
    holds(me.redirect(COLD_BREW, longest + "가"), ok=False, needs_clarification=True)
    holds(me.redirect(COLD_BREW, longest), ok=True)


def test_the_same_address_again_returns_the_existing_record(me):
    me.redirect(COLD_BREW)
    again = me.redirect(COLD_BREW, ADDRESS.replace("대로 ", "대로"))
    holds(again, ok=True, action_id="A00001", duplicate=True)
    assert "이미" in again["message"] and len(me.actions()) == 1


def test_the_address_that_the_order_already_has_changes_nothing(me):
    holds(me.redirect(COLD_BREW, HOME), ok=False, verdict="same_address")


def test_the_latest_address_wins_and_undoing_it_brings_back_the_one_before(me, desk):
    me.redirect(COLD_BREW)
    holds(me.redirect(COLD_BREW, BUSAN), action_id="A00002")
    assert me.order(COLD_BREW)["address"] == BUSAN
    assert desk.undo("A00002", "상담원").status == "철회"
    assert me.order(COLD_BREW)["address"] == ADDRESS


def test_an_order_being_cancelled_keeps_its_address(me):
    me.refund(COLD_BREW, NO_REASON)
    refusal = me.redirect(COLD_BREW)
    assert not refusal["ok"] and "A00001" in refusal["reason"]
    assert me.order(COLD_BREW)["address"] == HOME
