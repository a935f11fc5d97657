"""Reads the shop from a folder: three tables and `rules.toml`."""

from collections.abc import Mapping
from datetime import date
from pathlib import Path

from haru.files.rules import grade_name, load_names, load_rules
from haru.files.table import Row, read_table
from haru.shop.catalogue import NO_CHOICE, ORDER_STATUSES, Customer, Order, Product, Shop
from haru.shop.options import match_option, split_option

_ORDER_COLUMNS = (
    "customer_id",
    "product_id",
    "option",
    "quantity",
    "order_amount",
    "ordered_at",
    "order_status",
    "delivered_at",
)
_ORDER_EXTRAS = ("product_name", "payment_method", "shipping_address")
_PRODUCT_EXTRAS = (
    *("colors", "sizes", "returnable", "category", "description", "keywords"),
    *("product_name_en", "description_en", "colors_en", "sizes_en"),
)
_OTHER_STATUS_NAMES = {"배송준비중": "배송준비", "상품준비중": "배송준비", "상품준비": "배송준비"}


def load_shop(folder: Path, today: date = date.max) -> Shop:
    """`today` is the practice date, which no delivery may come after."""
    rows = read_table(folder / "customers.csv", "customer_id", "name", "grade", "points")
    customers = {key: _customer(key, row) for key, row in rows.items()}
    rows = read_table(
        folder / "products.csv", "product_id", "product_name", "price", "stock", optional=_PRODUCT_EXTRAS
    )
    products = {key: _product(key, row) for key, row in rows.items()}
    rows = read_table(folder / "orders.csv", "order_id", *_ORDER_COLUMNS, optional=_ORDER_EXTRAS)
    orders = {key: _order(key, row, customers, products) for key, row in rows.items()}
    deliveries = [
        (o.delivered_at, key) for key, o in orders.items() if o.delivered_at and o.status == "배송완료"
    ]
    if deliveries and (latest := max(deliveries))[0] > today:
        raise rows[latest[1]].complaint("delivered_at", "by_today", today=today, latest=latest[0])
    return Shop(customers, products, orders, load_rules(folder), *load_names(folder))


def _customer(key: str, row: Row) -> Customer:
    return Customer(key, row.text("name"), grade_name(row.text("grade")), row.number("points"))


def _product(key: str, row: Row) -> Product:
    options_en: dict[str, str] = {}
    for column in ("colors", "sizes"):
        if "/" in row.optional(column) and "|" not in row.optional(column):  # one option, or several?
            raise row.complaint(column, "list")
        if english := row.items(f"{column}_en"):
            if len(english) != len(row.items(column)):
                raise row.complaint(f"{column}_en", "translations")
            options_en |= zip(row.items(column), english, strict=True)
    return Product(
        product_id=key,
        name=row.text("product_name"),
        price=row.number("price"),
        stock=row.number("stock"),
        colors=row.items("colors") or (NO_CHOICE,),
        sizes=row.items("sizes") or (NO_CHOICE,),
        returnable=row.yes("returnable", blank=True),
        category=row.optional("category"),
        description=row.optional("description"),
        keywords=row.items("keywords"),
        name_en=row.optional("product_name_en"),
        description_en=row.optional("description_en"),
        options_en=options_en,
    )


def _order(key: str, row: Row, customers: Mapping[str, Customer], products: Mapping[str, Product]) -> Order:
    customer = customers.get(row.text("customer_id").upper())
    product = products.get(row.text("product_id").upper())
    if customer is None:
        raise row.complaint("customer_id", "known", other="customers.csv")
    if product is None:
        raise row.complaint("product_id", "known", other="products.csv")
    status = row.choice("order_status", ORDER_STATUSES, **_OTHER_STATUS_NAMES)
    ordered = row.moment("ordered_at")
    arrived = status == "배송완료" or row.optional("delivered_at")
    delivered = row.moment("delivered_at").date() if arrived else None
    if delivered and delivered < ordered.date():
        raise row.complaint("delivered_at", "after_order", ordered=ordered.date())
    return Order(
        order_id=key,
        customer_id=customer.customer_id,
        product_id=product.product_id,
        product_name=row.optional("product_name") or product.name,
        option=_option(row.optional("option"), product),
        quantity=row.number("quantity", least=1),
        amount=row.number("order_amount"),
        ordered_at=f"{ordered:%Y-%m-%d %H:%M}".removesuffix(" 00:00"),
        status=status,
        delivered_at=delivered,
        payment_method=row.optional("payment_method"),
        address=row.optional("shipping_address"),
    )


def _option(written: str, product: Product) -> str:
    """As the catalogue spells it. An option that is no longer sold stays as it is written."""
    option = "/".join(part.strip() for part in split_option(written or NO_CHOICE, product))
    if option in product.options:
        return option
    # Whatever the words leave out is taken from the third argument, so two that agree left out nothing.
    meant = {match_option(written, product, other) for other in (product.options[0], product.options[-1])}
    return (meant.pop() if len(meant) == 1 else None) or option
