"""The facts in code's own words, to stand where a false sentence stood."""

from haru.agents.facts.known import Facts
from haru.agents.tools import results as r
from haru.shop.catalogue import NO_CHOICE
from haru.wording import say


def product_name(facts: Facts, name: str) -> str:
    product = facts.product(name)
    return (product.product_name_en or name) if product and facts.lang == "en" else name


def of_order(facts: Facts, order: r.Order, aspect: str = "status") -> str:
    """`aspect` is status, paid, ordered, number, option, payment or address."""
    key = "delivered" if aspect == "status" and order.status == "배송완료" and order.delivered_at else aspect
    fields = order.model_dump() | {"product": product_name(facts, order.product_name)}
    if facts.lang == "en":
        english = order.options_en or {}
        fields["option"] = "/".join(english.get(part, part) for part in order.option.split("/"))
    return say(f"facts.order.{key}", facts.lang, **fields)


def of_orders(facts: Facts, orders: list[r.Order], aspect: str = "status") -> tuple[str, ...]:
    """Nothing, if it is not clear which few are meant."""
    return tuple(of_order(facts, order, aspect) for order in orders) if len(orders) <= 2 else ()


def of_action(facts: Facts, action: r.Action) -> str:
    order = facts.orders.get(action.order_id)
    product = product_name(facts, order.product_name) if order else action.product_name or action.order_id
    return say("facts.action", facts.lang, **action.model_dump(), product=product)


def of_stock(facts: Facts, name: str, stock: int) -> str:
    key = "facts.stock" if stock else "facts.sold_out"
    return say(key, facts.lang, product=product_name(facts, name), stock=stock)


def of_member(facts: Facts) -> tuple[str, ...]:
    return (say("facts.member", facts.lang, **facts.member.model_dump()),) if facts.member else ()


def of_passage(facts: Facts, passage: r.Passage, words: str) -> str:
    source = f"{passage.doc_title} {passage.article}".strip()
    return say("facts.passage", facts.lang, words=words.rstrip(". "), source=source)


def overview(facts: Facts) -> tuple[str, ...]:
    """What the latest look-up found, for when nothing of an answer is left."""
    match facts.results[-1] if facts.results else None:
        case r.Orders() | r.OneOrder():
            return tuple(of_order(facts, order) for order in facts.orders_in(facts.question)[:5])
        case r.Membership():
            return of_member(facts)
        case r.Stock() as found:
            return (of_stock(facts, found.product_name, found.stock),)
        case r.Requests() as found:
            return tuple(of_action(facts, action) for action in found.requests[:5])
    return ()


def of_total(facts: Facts) -> str:
    total = sum(order.order_amount for order in facts.orders.values())
    return say("facts.total", facts.lang, count=len(facts.orders), total=total)


def of_options(facts: Facts, product: r.Product) -> tuple[str, ...]:
    english = (product.options_en or {}) if facts.lang == "en" else {}
    options = [
        english.get(option, option) for option in (*product.colors, *product.sizes) if option != NO_CHOICE
    ]
    name = product_name(facts, product.product_name)
    return (say("facts.options", facts.lang, product=name, options=", ".join(options)),) if options else ()
