"""Questions about a product: stock, options, price, and what its description says."""

import re
from dataclasses import replace

from haru.models.offline.decide.orders import find_orders, with_focus
from haru.models.offline.decide.plan import Need, Plan
from haru.models.offline.decide.policy import answer_from_policy
from haru.models.offline.seen.results import Result, product_of
from haru.models.offline.understand.meaning import Pointer, Want
from haru.models.offline.understand.products import korean_name
from haru.models.offline.understand.terms import terms
from haru.models.offline.understand.text import prepared

_MOST_SHOWN = 3


def answer_product(plan: Plan, want: Want) -> None:
    name = _name(plan, want)
    if not name:
        plan.ask("product.which")
    if not (name and (result := _search(plan, want, name))):
        return
    if not (products := result.get("products")):
        if result.get("verdict", "no_such_product") != "no_such_product" or "value" in result:
            plan.pass_on(result)
        elif plan.situation.read(want.words).details.pointer.words or "sold" in want.aspects:
            plan.say("product.not_sold", words=name)
        else:  # the word was only guessed to be a product's name
            plan.abstain()
        return
    product, aspects = products[0], set(want.aspects)
    has_options = bool(product_of(product).options)
    if want.pointer.words:
        plan.memory.focus = product["product_name"]
    if not want.faint and "feature" not in aspects:  # "mine are too small; are there any left?"
        plan.keep_reason(product["product_name"], want)
    if aspects & {"price", "sold"}:
        for each in products[: _MOST_SHOWN if "sold" in aspects else 1]:
            plan.say("product.price", product=each)
    if "options" in aspects or ("sold" in aspects and has_options):
        plan.say("product.options" if has_options else "product.one_option", product=product)
    if not product["stock"] and aspects != {"feature"}:
        plan.say("product.sold_out", product=product)
    elif aspects & {"stock", "sold"}:
        plan.say("product.stock", product=product)
        if has_options:
            plan.say("product.stock_note")
    if aspects == {"feature"}:
        _answer_from_description(plan, want, product)


def weigh_products(plan: Plan, goods: list[Want], kind: str) -> None:
    """From the catalogue: what several things would cost, or which costs more or has more stock."""
    results = [_search(plan, want, want.pointer.words) or {} for want in goods]
    found = [product for result in results for product in result.get("products", [])[:1]]
    counts, by = [max(want.quantity or 1, 1) for want in goods], "stock" if kind == "stock" else "price"
    adds = kind in ("total", "priced") and sum(counts) > 1 and 1 in (len(counts), max(counts))  # one step
    if len(found) < len(goods) or not (adds or (kind in ("most", "least", "stock") and len(found) > 1)):
        plan.abstain()
        return
    for product, count in zip(found, counts, strict=True):
        plan.say("sums.times" if adds else f"product.{by}", product=product, count=count)
    first, *rest = sorted(found, key=lambda product: product[by], reverse=kind != "least")
    total = sum(product["price"] * count for product, count in zip(found, counts, strict=True))
    gap = abs(first[by] - rest[0][by]) if rest else 0
    plan.say(
        f"sums.goods.{'total' if adds else kind if gap else 'equal'}", product=first, total=total, gap=gap
    )


def answer_unknown(plan: Plan, want: Want) -> None:
    """A question of no known kind may be about the product in focus."""
    if plan.situation.memory.focus and prepared(want.words).has("product_fact.feature"):
        answer_product(plan, replace(want, aspects=("feature",), pointer=Pointer()))
    elif plan.faces_customer or not plan.can("search_policy"):
        plan.abstain()
    else:
        answer_from_policy(plan, want)


def _name(plan: Plan, want: Want) -> str:
    pointer = with_focus(plan, want.pointer if want.pointer.words or want.pointer.order_id else Pointer())
    if order := plan.situation.orders.get(pointer.order_id):
        return str(order["product_name"])
    match = find_orders(plan, replace(want, pointer=pointer)) if pointer.order_id else None
    return match.orders[0]["product_name"] if match and match.orders else pointer.words


def _search(plan: Plan, want: Want, name: str) -> Result | None:
    stock = plan.situation.toolbox.holders("check_stock")
    by_name = any("product_id" not in tool.parameters for tool in stock)
    by_stock = by_name and (want.aspects == ("stock",) or not plan.can("search_products"))
    tool, argument = ("check_stock", "product_name") if by_stock else ("search_products", "keyword")
    result = plan.fetch(Need(tool, "product", {argument: name}))
    if result and not result.get("products"):  # the catalogue may have no English names
        return plan.fetch(Need(tool, "product", {argument: korean_name(name)}))
    return result


def _answer_from_description(plan: Plan, want: Want, product: Result) -> None:
    """The sentences of the description that the question touches, and no claim beyond them."""
    description = (plan.situation.lang == "en" and product.get("description_en")) or product["description"]
    known = product_of(product)
    names = " ".join((known.name, known.name_en, want.pointer.words, *known.keywords))
    features = {term for term in terms(want.words) if term.startswith("feature:")} - terms(want.pointer.words)
    asked = features or {term for term in terms(want.words) - terms(names) if ":" not in term}
    sentences = [s for s in re.split(r"(?<=[.!])\s+", description) if asked & terms(s)]
    if not (features or sentences) and prepared(want.words).has("product_fact.feature"):
        asked = set()  # it cannot tell whether the description answers this, so it gives all of it
    if not description or features - terms(description) or (asked and not sentences):
        plan.say("product.not_described" if plan.faces_customer else "report.not_described", product=product)
    if sentences or (description and not asked):
        plan.say("product.description", product=product, text=" ".join(sentences) or description)
