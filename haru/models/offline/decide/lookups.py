"""Questions that a look-up answers: orders, membership, requests already made, and products."""

import re
from dataclasses import replace

from haru.models.offline.decide.orders import CLOSED, DELIVERED, find_orders, say_not_found, with_focus
from haru.models.offline.decide.plan import Need, Plan
from haru.models.offline.decide.policy import about, answer_from_policy
from haru.models.offline.seen.results import Result, product_of
from haru.models.offline.understand import understand
from haru.models.offline.understand.meaning import Pointer, Want
from haru.models.offline.understand.products import korean_name
from haru.models.offline.understand.terms import terms

_OF_A_RECORD = {("승인대기", "refund_amount"): "pending", ("반려", "note"): "rejected"}
_OF_A_RECORD |= {("완료", "new_address"): "address", ("완료", "new_option"): "option"}
_MOST_SHOWN, _MOST_RECORDS, _FAINT = 3, 5, 0.1


def answer_orders(plan: Plan, want: Want) -> None:
    match = find_orders(plan, want)
    if match is None:
        return
    orders = match.orders
    if not match.named and want.aspects == ("status",):
        orders = [order for order in orders if order["status"] not in (DELIVERED, *CLOSED)] or orders
    if not orders:
        say_not_found(plan, want, named=match.named)
        if "paid" in want.aspects and want.pointer.words:  # "how much was the humidifier again?"
            answer_product(plan, replace(want, aspects=("price",)))
    elif len(orders) == 1:
        plan.memory.focus = orders[0]["order_id"]
        describe(plan, orders[0], want.aspects)
    else:
        plan.memory.focus = want.pointer.words
        plan.memory.listed = [order["order_id"] for order in orders]
        plan.say("order.list", orders=orders, count=len(orders))


def describe(plan: Plan, order: Result, aspects: tuple[str, ...] = ()) -> None:
    plan.say("order.delivered" if "days_since_delivery" in order else "order.status", order=order)
    if {"paid", "list"} & set(aspects):
        plan.say("order.paid" if order["payment_method"] else "order.amount", order=order)
    if "address" in aspects and order.get("address"):
        plan.say("order.address", order=order)
    for record in order["requests"]:
        plan.say("order.record", **record)


def membership(plan: Plan) -> Result | None:
    return plan.look_up("get_my_membership", "grade")


def answer_membership(plan: Plan, want: Want) -> None:
    grade = want.subject
    if "mine" in want.aspects:
        member = membership(plan)
        if member is None:
            return
        plan.say("member.standing", **member)
        grade = grade or ("" if "criteria" in want.aspects else member["grade"])
    if rules := tuple(aspect for aspect in want.aspects if aspect != "mine"):
        answer_from_policy(plan, about(want, *rules, subject=grade))


def answer_requests(plan: Plan, want: Want) -> None:
    result = plan.look_up("get_my_requests", "requests")
    if result is None:
        return
    records = [*result["requests"], *result.get("tickets", ())]
    named = [r for r in records if want.subject in (r.get("action_id"), r.get("ticket_id"))]
    if not (named if want.subject else records):
        plan.say("record.unknown" if want.subject else "record.none")
    for record in named or records[:_MOST_RECORDS]:
        plan.say("record.ticket" if "ticket_id" in record else "record.action", record=record)
        for (status, fact), key in _OF_A_RECORD.items():
            if record["status"] == status and record.get(fact):
                plan.say(f"record.{key}", **record)
        if "fee" in want.aspects and record.get("type") in ("교환접수", "환불요청") and "fee" in record:
            plan.say("record.fee" if record["fee"] else "record.free", **record)


def answer_product(plan: Plan, want: Want) -> None:
    name = _name(plan, want)
    if not (name or plan.lines):
        plan.ask("talk.beyond" if plan.situation.read().odds["beyond"] > _FAINT else "product.which")
    if not (name and (result := _search(plan, want, name))):
        return
    if not (products := result.get("products")):
        if result.get("verdict", "no_such_product") != "no_such_product" or "value" in result:
            plan.pass_on(result)
        elif want.pointer.pronoun and want.pointer.words and plan.situation.memory.focus:
            answer_product(plan, replace(want, pointer=Pointer()))  # "can it go in the washing machine?"
        elif plan.situation.read(want.words).details.pointer.words:
            plan.say("product.not_sold", words=name)
        elif "sold" in want.aspects:  # the word was only guessed to be a product's name
            plan.say("product.not_sold", words=name)
            plan.say("talk.unsure")
        else:
            plan.abstain()
        return
    product, aspects = products[0], set(want.aspects)
    has_options = bool(product_of(product).options)
    if want.pointer.words:
        plan.memory.focus = product["product_name"]
    if "sold" in aspects and not understand(name, tuple(map(product_of, products))).details.pointer.products:
        plan.say("product.nearest", words=name)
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
    whole = len(found) == len(goods)
    for product, count in zip(found, counts, strict=False):
        plan.say("sums.times" if adds and whole else f"product.{by}", product=product, count=count)
    if not (whole and (adds or (kind in ("most", "least", "stock") and len(found) > 1))):
        plan.say("talk.no_sums")
        return
    first, *rest = sorted(found, key=lambda product: product[by], reverse=kind != "least")
    total = sum(product["price"] * count for product, count in zip(found, counts, strict=True))
    gap = abs(first[by] - rest[0][by]) if rest else 0
    key = "total" if adds else kind if gap else "equal"
    plan.say(f"sums.goods.{key}", product=first, total=total, gap=gap)


def answer_unknown(plan: Plan, want: Want) -> None:
    """A question of no known kind may be about the product in focus."""
    if plan.situation.memory.focus and want.says("product_fact.feature"):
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
    general = not (asked and (features or sentences)) and want.says("product_fact.feature")
    if not description or features - terms(description) or (asked and not (sentences or general)):
        plan.say("product.not_described" if plan.faces_customer else "report.not_described", product=product)
    if sentences or (description and not features):  # words that it cannot place may yet be answered there
        plan.say("product.description", product=product, text=" ".join(sentences) or description)
