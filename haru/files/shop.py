"""Reads the shop from a folder: three CSV files and `rules.toml`."""

import tomllib
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from haru.files.table import Row, read_table
from haru.files.text import read_text
from haru.shop.catalogue import NO_CHOICE, ORDER_STATUSES, Customer, Order, Product, Rules, Shop
from haru.shop.options import split_option
from haru.wording import HaruError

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
    return Shop(customers, products, orders, load_rules(folder))


def load_rules(folder: Path) -> Rules:
    path = folder / "rules.toml"
    try:
        tables = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise HaruError("files.unreadable", path=path, cause=error) from None

    def value(table: str, name: str) -> Any:
        return tables[table].get(name) if isinstance(tables.get(table), dict) else None

    def figure(table: str, name: str) -> int:
        if type(found := value(table, name)) is not int or found < 0:
            raise HaruError("files.rules.figure", name=f"{table}.{name}")
        return found

    if not isinstance(grade := value("waiver", "grade"), str):
        raise HaruError("files.rules.grade")
    return Rules(
        change_of_mind_days=figure("window", "change_of_mind_days"),
        defect_days=figure("window", "defect_days"),
        return_fee=figure("fee", "return"),
        exchange_fee=figure("fee", "exchange"),
        waiver_grade=_grade(grade),
        waivers_per_month=figure("waiver", "per_month"),
    )


def _grade(written: str) -> str:
    return unicodedata.normalize("NFKC", written).strip().upper()


def _customer(key: str, row: Row) -> Customer:
    return Customer(key, row.text("name"), _grade(row.text("grade")), row.number("points"))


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
