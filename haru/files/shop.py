"""Reads the shop from a folder: three CSV files and `rules.toml`."""

from collections.abc import Mapping
from pathlib import Path

from haru.files.rules import grade_name, load_names, load_rules
from haru.files.table import Row, read_table
from haru.shop.catalogue import NO_CHOICE, ORDER_STATUSES, Customer, Order, Product, Shop
from haru.shop.options import split_option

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
_YES, _NO = ("Y", "YES", "TRUE", "1"), ("N", "NO", "FALSE", "0")


def load_shop(folder: Path) -> Shop:
    rows = read_table(folder / "customers.csv", "customer_id", "name", "grade", "points")
    customers = {key: _customer(key, row) for key, row in rows.items()}
    rows = read_table(folder / "products.csv", "product_id", "product_name", "price", "stock")
    products = {key: _product(key, row) for key, row in rows.items()}
    rows = read_table(folder / "orders.csv", "order_id", *_ORDER_COLUMNS)
    orders = {key: _order(key, row, customers, products) for key, row in rows.items()}
    return Shop(customers, products, orders, load_rules(folder), *load_names(folder))


def _customer(key: str, row: Row) -> Customer:
    return Customer(key, row.text("name"), grade_name(row.text("grade")), row.number("points"))


def _product(key: str, row: Row) -> Product:
    options_en: dict[str, str] = {}
    for column in ("colors", "sizes"):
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
        returnable=not row.optional("returnable") or row.choice("returnable", _YES + _NO) in _YES,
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
    status = row.choice("order_status", ORDER_STATUSES)
    arrived = status == "배송완료" or row.optional("delivered_at")
    return Order(
        order_id=key,
        customer_id=customer.customer_id,
        product_id=product.product_id,
        product_name=row.optional("product_name") or product.name,
        option="/".join(split_option(row.optional("option") or NO_CHOICE, product)),
        quantity=row.number("quantity", least=1),
        amount=row.number("order_amount"),
        ordered_at=f"{row.moment('ordered_at'):%Y-%m-%d %H:%M}".removesuffix(" 00:00"),
        status=status,
        delivered_at=row.moment("delivered_at").date() if arrived else None,
        payment_method=row.optional("payment_method"),
        address=row.optional("shipping_address"),
    )
