"""The words by which a text may name the shop's products, orders and grades."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from haru.agents.facts.reading.statements import Subject
from haru.agents.tools.results import Order, Product
from haru.shop.catalogue import Shop
from haru.wording import term

_USUAL_GRADES = ("일반", "실버", "골드", "VIP", "VVIP", "플래티넘", "다이아몬드", "Platinum", "Diamond")
_SIZE = re.compile(r"\([^)]*\)|\S*\d\S*")


def names_of(
    own: Sequence[Product], orders: Iterable[Order], shop: Shop | None, said: Sequence[str]
) -> dict[str, Subject]:
    """`own` are the products ordered or looked up. They win a word that others in the catalogue share."""
    catalogue = shop.products.values() if shop else ()
    names = _products(tuple((p.name, (p.name, p.name_en, *p.keywords)) for p in catalogue))
    names = names | _products(tuple((product.product_name, _called(product)) for product in own))

    grades = {*_USUAL_GRADES, *(customer.grade for customer in (shop.customers.values() if shop else ()))}
    for grade in grades:
        names |= {word.lower(): {"grade": frozenset([grade])} for word in (grade, term(grade, "en"))}

    known = {order.order_id: order.product_name for order in orders}
    typed = map(str.upper, order_numbers(known).findall("\n".join(said)))
    # An order that is not theirs stands for a product of which nothing is known.
    for order_id, product in ({code: code for code in typed} | known).items():
        names[order_id.lower()] = {"order": frozenset([order_id]), "product": frozenset([product])}
    return names


def order_numbers(examples: Iterable[str]) -> re.Pattern[str]:
    """Finds whatever is shaped like this shop's order numbers, unless those could be any small number."""
    shapes = {re.sub(r"\d", r"\\d", re.escape(n)) for n in examples if len(n) > 5 or not n.isdigit()}
    return re.compile(
        rf"(?<![a-z\d])(?:{'|'.join(sorted(shapes)) or '(?!)'})(?![a-z\d원]|,\d)", re.IGNORECASE
    )


def _called(product: Product) -> tuple[str, ...]:
    """Its names, also without their sizes, and their last words: 텀블러 for 스테인리스 텀블러 500ml."""
    full = [name for name in (product.product_name, product.product_name_en) if name]
    short = [words for name in full if (words := _SIZE.sub("", name).split())]
    last = [words[-1] for words in short]
    names = [*full, *map(" ".join, short), *last]
    plurals = [re.sub(r"(?<=[sx])$|(?<=[cs]h)$", "e", name) + "s" for name in names if name.isascii()]
    return *names, *plurals, *product.keywords


@lru_cache(maxsize=64)
def _products(called: tuple[tuple[str, tuple[str, ...]], ...]) -> dict[str, Subject]:
    products: dict[str, set[str]] = {}
    for product, words in called:
        for word in words:
            if len(word) > 1:
                products.setdefault(word.lower(), set()).add(product)
    return {word: {"product": frozenset(meant)} for word, meant in products.items()}
