"""Questions that a look-up answers: orders, membership, products and requests already made."""

import re
from dataclasses import replace

from haru.models.offline.decide.orders import (
    CLOSED,
    DELIVERED,
    find_orders,
    say_not_found,
    settle_on,
    with_focus,
)
from haru.models.offline.decide.plan import Need, Plan
from haru.models.offline.decide.policy import answer_from_policy, consult
from haru.models.offline.phrase.lines import Line
from haru.models.offline.situation import Result, product_of
from haru.models.offline.understand import prepared
from haru.models.offline.understand.meaning import Pointer, Want
from haru.models.offline.understand.products import korean_name
from haru.models.offline.understand.terms import terms

_MOST_RECORDS = 5


def answer_orders(plan: Plan, want: Want) -> None:
    if "list" in want.aspects and not want.pointer.names_order:
        plan.situation.memory.focus = ""
    match = find_orders(plan, want)
    if match is None:
        return
    orders = match.orders
    if not match.named and want.aspects == ("status",):
        orders = [order for order in orders if order["status"] not in (DELIVERED, *CLOSED)] or orders
    if not orders:
        say_not_found(plan, want) if match.named else plan.say("order.none")
    elif len(orders) == 1:
        settle_on(plan, orders[0])
        describe(plan, orders[0], want.aspects)
    else:
        plan.memory.focus = want.pointer.words
        plan.memory.listed = [order["order_id"] for order in orders]
        plan.say("order.list", orders=orders, count=len(orders))


def describe(plan: Plan, order: Result, aspects: tuple[str, ...] = ()) -> None:
    plan.say("order.delivered" if order["status"] == DELIVERED else "order.status", order=order)
    if aspects:
        plan.say("order.paid", order=order)
    if "address" in aspects:
        plan.say("order.address", order=order)
    for record in order["requests"] or []:
        plan.say("order.record", **record)


def membership(plan: Plan) -> Result | None:
    result = plan.fetch(Need("get_my_membership", Line("delegate.membership"), "grade"))
    if result and not result["ok"]:
        plan.say("verbatim", text=result["reason"])
        return None
    return result


def answer_membership(plan: Plan, want: Want) -> None:
    grade = want.subject
    if "mine" in want.aspects:
        member = membership(plan)
        if member is None:
            return
        plan.say("member.standing", **member)
        grade = grade or ("" if "criteria" in want.aspects else member["grade"])
    rules = [aspect for aspect in want.aspects if aspect != "mine"]
    if rules and plan.situation.role == "order":
        plan.say("report.not_mine.policy")
    elif "other" in rules:
        answer_from_policy(plan, want.words)
    else:
        for rule in rules:
            answer_from_policy(
                plan,
                Line(
                    f"question.club.{rule}",
                    {"whose": Line("question.whose" if grade else "question.each", {"grade": grade})},
                ),
            )


def answer_product(plan: Plan, want: Want) -> None:
    name = _product_name(plan, want)
    if not name:
        plan.ask("product.which")
        return
    product, *others = _products(plan, want, name) or [{}]
    if not product:
        return
    plan.memory.focus = plan.memory.focus if not want.pointer.words else product["product_name"]
    if "sold" in want.aspects:
        for each in (product, *others[:2]):
            plan.say("product.price", product=each)
    elif "price" in want.aspects:
        plan.say("product.price", product=product)
    if "options" in want.aspects or ("sold" in want.aspects and product_of(product).options):
        plan.say("product.options" if product_of(product).options else "product.one_option", product=product)
    if {"stock", "sold"} & set(want.aspects) or ("options" in want.aspects and not product["stock"]):
        plan.say("product.stock" if product["stock"] else "product.sold_out", product=product)
        if product["stock"] and product_of(product).options:
            plan.say("product.stock_note")
    if want.aspects == ("feature",):
        _answer_from_description(plan, want, product)


def _product_name(plan: Plan, want: Want) -> str:
    pointer = with_focus(plan, want.pointer if want.pointer.words or want.pointer.order_id else Pointer())
    ordered = {number: order["product_name"] for number, order in plan.situation.orders.items()}
    if pointer.order_id and pointer.order_id not in ordered:
        match = find_orders(plan, replace(want, pointer=pointer))
        return match.orders[0]["product_name"] if match and match.orders else ""
    return str(ordered.get(pointer.order_id) or pointer.words)


def _products(plan: Plan, want: Want, name: str) -> list[Result]:
    stock_only = want.aspects == ("stock",)
    by_stock = plan.can("check_stock") and (stock_only or not plan.can("search_products"))
    tool, argument = ("check_stock", "product_name") if by_stock else ("search_products", "keyword")
    kind = "stock" if stock_only else "feature" if want.aspects == ("feature",) else "product"
    ask = Line(f"delegate.{kind}", {"name": name, "words": want.words})
    if plan.situation.role == "supervisor":  # the specialist chooses its own keyword, and its own tool
        searches = [call for call in plan.situation.calls if call.tool in ("check_stock", "search_products")]
        alike = [
            call
            for call in searches
            if any(v in name or name in v or v == korean_name(name) for v in call.args.values())
        ]
        chosen = next((call for call in alike if call.result["ok"]), None) or next(
            iter(alike or searches), None
        )
        result = chosen.result if chosen else plan.fetch(Need(tool, ask, "product"))
    else:
        result = plan.fetch(Need(tool, ask, "product", {argument: name}))
        if result and not result["ok"] and korean_name(name) != name:
            result = plan.fetch(Need(tool, ask, "product", {argument: korean_name(name)}))
    if result and not result["ok"]:
        plan.say("product.not_sold", words=name)
    return list(result.get("products") or [result]) if result and result["ok"] else []


def _answer_from_description(plan: Plan, want: Want, product: Result) -> None:
    """The sentences of the description that the question touches, and no claim beyond them."""
    description = (plan.situation.lang == "en" and product["description_en"]) or product["description"]
    known = product_of(product)
    asked = terms(want.words) - terms(
        " ".join((known.name, known.name_en, want.pointer.words, *known.keywords))
    )
    features = {term for term in asked if term.startswith("feature:")}
    asked = features or {term for term in asked if ":" not in term}
    sentences = [s for s in re.split(r"(?<=[.!])\s+", description) if asked & terms(s)]
    if not description or features - terms(description) or (asked and not sentences):
        plan.say("product.not_described" if plan.faces_customer else "report.not_described", product=product)
    if description:
        plan.say("product.description", product=product, text=" ".join(sentences) or description)


def answer_unknown(plan: Plan, want: Want) -> None:
    """A question of no known kind may still be about the product in hand, or be in an instructor's documents."""
    if (
        want.subject
        and not prepared(want.words).has("mention.pronoun")
        and prepared(want.words).has("product_fact.any")
    ):
        answer_product(plan, replace(want, aspects=("feature",), pointer=Pointer(words=want.subject)))
    elif plan.situation.memory.focus:
        answer_product(plan, replace(want, intent="product", aspects=("feature",), pointer=Pointer()))
    elif quotes := consult(plan, want.words):
        plan.say("quote", quote=quotes[0])
    elif quotes is not None:
        plan.say("policy.silent")
        plan.say("talk.scope")


def answer_requests(plan: Plan, want: Want) -> None:
    result = plan.fetch(Need("get_my_requests", Line("delegate.requests"), "requests"))
    if result is None:
        return
    if not result["ok"]:
        plan.say("verbatim", text=result["reason"])
        return
    records = [*result["requests"], *result["tickets"]]
    named = [r for r in records if want.subject in (r.get("action_id"), r.get("ticket_id"))]
    if want.subject and not named:
        plan.say("record.unknown")
    elif not records:
        plan.say("record.none")
    for record in named or records[:_MOST_RECORDS]:
        _tell_record(plan, record)


def _tell_record(plan: Plan, record: Result) -> None:
    if "ticket_id" in record:
        plan.say("record.ticket", **record)
        return
    plan.say("record.action", record=record)
    if record["status"] == "승인대기":
        plan.say("record.pending", **record)
    elif record["status"] == "반려" and record.get("note"):
        plan.say("record.rejected", **record)
    elif record["status"] == "완료":
        plan.say("record.address" if record.get("new_address") else "record.option", **record)
