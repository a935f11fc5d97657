"""Finds products by what a customer calls them."""

import re

from haru.shop.catalogue import Product, Shop

MOST_PRODUCTS = 5


def find_products(shop: Shop, query: str) -> list[Product]:
    """The products whose names the query holds most of. A whole sentence will do as a query."""
    query = query.lower()
    words = re.findall(r"\w+", query)

    def score(product: Product) -> int:
        names = (product.name, product.name_en, product.product_id, product.category, *product.keywords)
        parts = {part for name in names for part in re.findall(r"\w+", name.lower())}
        whole = any(name and name.lower() in query for name in (product.name, product.name_en))
        return 100 * whole + sum(max((_shared(word, part) for part in parts), default=0) for word in words)

    scored = sorted(((score(p), p) for p in shop.products.values()), key=lambda pair: -pair[0])
    return [product for points, product in scored[:MOST_PRODUCTS] if points and points * 2 > scored[0][0]]


def _shared(word: str, part: str) -> int:
    """How many letters a word shares with part of a name. Korean joins words, so it may lie inside."""
    if word.isascii():
        return min(len(word), 4) if len(word) > 2 and word.rstrip("s") == part.rstrip("s") else 0
    shorter, longer = sorted((word, part), key=len)
    return len(shorter) if shorter in longer and (len(shorter) > 1 or word == part) else 0
