"""The bundled shop. Students hold it against their book, so these figures are exact."""

from collections import Counter
from datetime import date

from haru.files.shop import load_shop
from haru.settings import Settings, bundled
from haru.shop.catalogue import ORDER_STATUSES, Customer, Rules
from tests.scripted import COLD_BREW, EARPHONES, FOREIGN, SNEAKERS, TUMBLERS

SHOP = load_shop(bundled("data"))
ORDERS = list(SHOP.orders.values())
TODAY = Settings().today


def test_the_practice_date_and_the_figures():
    assert date(2026, 7, 27) == TODAY
    assert SHOP.rules == Rules(7, 30, 3000, 6000, "VIP", 1)


def test_the_default_customer_has_exactly_four_orders():
    assert SHOP.customers["C003"] == Customer("C003", "김도윤", "VIP", 12400)
    orders = SHOP.orders_of("C003")
    assert [(o.order_id, o.product_name, o.option, o.quantity, o.amount) for o in orders] == [
        (COLD_BREW, "콜드브루 원액 500ml 2병", "단일/단일", 1, 18900),
        (EARPHONES, "무선 블루투스 이어폰", "블랙/단일", 1, 59000),
        (SNEAKERS, "쿠션 운동화", "화이트/250", 1, 49800),
        (TUMBLERS, "스테인리스 텀블러 500ml", "실버/단일", 2, 31800),
    ]
    assert [(o.ordered_at[:10], o.status, o.delivered_at) for o in orders] == [
        ("2026-07-26", "결제완료", None),
        ("2026-07-25", "배송중", None),
        ("2026-07-21", "배송완료", date(2026, 7, 25)),
        ("2026-06-28", "배송완료", date(2026, 7, 1)),
    ]
    assert orders[0].ordered_at == "2026-07-26 22:05"
    assert {(o.payment_method, o.address) for o in orders} == {("신용카드", "서울 마포구 월드컵북로 21")}
    assert SHOP.orders[FOREIGN].customer_id != "C003"


def test_their_four_products():
    products = [SHOP.products[order.product_id] for order in SHOP.orders_of("C003")]
    assert [(p.colors, p.sizes, p.stock, p.returnable) for p in products] == [
        (("단일",), ("단일",), 80, False),
        (("블랙", "화이트"), ("단일",), 14, True),
        (("화이트", "블랙"), ("240", "250", "260", "270", "280"), 37, True),
        (("실버", "블랙"), ("단일",), 52, True),
    ]
    assert not any(word in products[3].description for word in ("열탕", "소독", "삶", "끓"))


def test_there_is_a_case_of_everything():
    assert len(SHOP.customers) >= 30 and len(SHOP.products) >= 40 and len(ORDERS) >= 200
    assert {customer.grade for customer in SHOP.customers.values()} == {"일반", "실버", "골드", "VIP"}
    assert {order.status for order in ORDERS} == set(ORDER_STATUSES)
    assert max(Counter((order.customer_id, order.product_id) for order in ORDERS).values()) >= 2

    ages = {order: (TODAY - order.delivered_at).days for order in ORDERS if order.status == "배송완료"}
    assert {7, 8, 30, 31} <= set(ages.values())
    recent = [SHOP.products[order.product_id] for order, days in ages.items() if days <= 7]
    assert any(product.stock == 0 for product in recent)
    assert any(not product.returnable for product in recent)


def test_every_order_agrees_with_the_catalogue_and_the_calendar():
    for order in ORDERS:
        product = SHOP.products[order.product_id]
        assert (order.product_name, order.amount) == (product.name, product.price * order.quantity)
        assert order.option in product.options
        ordered = date.fromisoformat(order.ordered_at[:10])
        assert order.order_id.startswith(f"HR{ordered:%Y%m%d}")
        assert ordered <= (order.delivered_at or TODAY) <= TODAY
        assert (order.delivered_at is not None) == (order.status in ("배송완료", "환불완료"))


def test_each_product_is_found_by_its_name_in_both_languages(me):
    for product in SHOP.products.values():
        for name in (product.name, product.name_en):
            assert me.use("check_stock", product_name=name)["product_id"] == product.product_id


def test_the_policies_say_nothing_of_shipping_abroad_or_gift_wrapping():
    texts = [path.read_text(encoding="utf-8").lower() for path in bundled("data").glob("policies/**/*.md")]
    assert len(texts) == 4
    for word in ("해외", "선물 포장", "abroad", "overseas", "international", "gift wrap"):
        assert not any(word in text for text in texts)
