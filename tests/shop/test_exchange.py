from dataclasses import replace

import pytest

from haru.files.shop import load_shop
from haru.settings import bundled
from haru.shop.options import match_option
from tests.scripted import COLD_BREW, SNEAKERS, TUMBLERS
from tests.shop.shopper import DEFECT, WRONG_ITEM, alter, holds

PRODUCTS = load_shop(bundled("data")).products


def test_an_exchange_is_done_at_once_and_costs_6000_won_even_for_a_vip(me):
    result = me.exchange(SNEAKERS, "검정 270")
    holds(result, ok=True, action_id="A00001", order_id=SNEAKERS, product_name="쿠션 운동화", fee=6000)
    holds(
        result,
        from_option="화이트/250",
        to_option="블랙/270",
        days_since_delivery=2,
        reason_category="단순변심",
    )
    assert "6,000원" in result["message"]
    holds(me.actions()[0], type="교환접수", status="완료", new_option="블랙/270", quantity=1, fee=6000)


def test_its_detail_is_one_line_to_decide_from(me):
    me.exchange(SNEAKERS, "블랙/270", {"reason": "발이\n아파요", "reason_category": "단순변심"})
    detail = me.actions()[0]["detail"]
    for fact in (
        "쿠션 운동화",
        "화이트/250 → 블랙/270",
        "49,800원",
        "발이 아파요 (단순변심)",
        "2일/기한 7일",
    ):
        assert fact in detail


def test_nothing_is_exchanged_before_shipping(me):
    holds(me.exchange(COLD_BREW, "단일", DEFECT), ok=False, status="결제완료", verdict="not_shipped")


@pytest.mark.parametrize(
    ("product", "current", "words", "option"),
    [
        ("P001", "화이트/250", "검정 270", "블랙/270"),
        ("P001", "화이트/250", "270", "화이트/270"),
        ("P001", "화이트/250", "검은색", "블랙/250"),
        ("P001", "화이트/250", "블랙 색상 270mm 사이즈로", "블랙/270"),
        ("P001", "화이트/250", "화이트 250에서 블랙 270으로", "블랙/270"),
        ("P001", "화이트/250", "Black, size 270", "블랙/270"),
        ("P001", "화이트/250", "같은 걸로", "화이트/250"),
        ("P001", "화이트/250", "빨강 270", None),
        ("P001", "화이트/250", "블랙 275", None),
        ("P001", "화이트/250", "2700", None),
        ("P001", "화이트/250", "260 270", None),
        ("P002", "실버/단일", "블랙/단일", "블랙/단일"),
        ("P005", "화이트/S", "xl", "화이트/XL"),
        ("P005", "화이트/S", "남색 라지", "네이비/L"),
        ("P005", "화이트/S", "XXL", None),
        ("P014", "단일/단일", "", "단일/단일"),
    ],
)
def test_options_are_matched_to_the_catalogue(product, current, words, option):
    assert match_option(words, PRODUCTS[product], current) == option


def test_every_option_in_the_catalogue_can_be_named_from_any_other():
    for product in PRODUCTS.values():
        for current in product.options:
            assert [match_option(option, product, current) for option in product.options] == product.options


@pytest.mark.parametrize(("option", "verdict"), [("보라 300", "option_unknown"), ("", "option_needed")])
def test_an_unknown_or_missing_option_gets_the_list_of_real_ones(me, option, verdict):
    question = me.exchange(SNEAKERS, option)
    holds(question, ok=False, needs_clarification=True, verdict=verdict, options=PRODUCTS["P001"].options)
    assert "화이트, 블랙 × 240, 250, 260, 270, 280" in question["reason"]
    assert me.actions() == []


@pytest.mark.parametrize("fault", [DEFECT, WRONG_ITEM])
def test_the_same_option_again_is_for_a_defect_or_wrong_item_only(me, fault):
    holds(me.exchange(SNEAKERS, "화이트/250"), ok=False, verdict="same_option")
    holds(me.exchange(SNEAKERS, "화이트/250", fault), ok=True, to_option="화이트/250")


def test_an_exchange_lowers_stock_at_once_for_every_customer(me):
    me.exchange(TUMBLERS, "블랙", DEFECT)
    assert replace(me, customer_id="C001").stock("텀블러") == 52 - 2


def test_there_must_be_stock_for_every_unit(haru, me):
    alter(haru, "products", "P002", stock=1)
    holds(me.exchange(TUMBLERS, "블랙", DEFECT), ok=False, verdict="sold_out", needs_clarification=None)
    assert me.stock("텀블러") == 1


def test_the_same_exchange_again_returns_the_existing_record(me):
    me.exchange(SNEAKERS, "블랙/270")
    holds(me.exchange(SNEAKERS, "검정 270"), ok=True, action_id="A00001", duplicate=True)
    assert me.stock("운동화") == 36


def test_a_different_exchange_is_refused_naming_the_first(me):
    me.exchange(SNEAKERS, "블랙/270")
    refusal = me.exchange(SNEAKERS, "블랙/280")
    holds(refusal, ok=False, action_id=None)
    assert "A00001" in refusal["reason"] and len(me.actions()) == 1


def test_undoing_an_exchange_gives_the_stock_back_and_allows_another(me, desk):
    me.exchange(SNEAKERS, "블랙/270")
    desk.undo("A00001", "상담원")
    assert me.stock("운동화") == 37
    holds(me.exchange(SNEAKERS, "블랙/280"), ok=True, action_id="A00002")


def test_an_exchanged_unit_is_not_refunded(me):
    me.exchange(SNEAKERS, "블랙/270")
    refusal = me.refund(SNEAKERS, DEFECT)
    assert not refusal["ok"] and "A00001" in refusal["reason"]


def test_a_unit_being_refunded_is_not_exchanged(me):
    me.refund(SNEAKERS)
    refusal = me.exchange(SNEAKERS, "블랙/270")
    assert not refusal["ok"] and "A00001" in refusal["reason"]


def test_an_exchange_covers_the_units_that_a_refund_has_left(me):
    me.refund(TUMBLERS, DEFECT, quantity=1)
    holds(me.exchange(TUMBLERS, "블랙", DEFECT), ok=True, quantity=1)
