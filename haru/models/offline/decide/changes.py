"""Exchanges, refunds, cancellations and address changes: a request is filed, a question gets an offer."""

from dataclasses import replace

from haru.models.offline.decide.drafts import offer_a_person, wait_for
from haru.models.offline.decide.filing import file_request
from haru.models.offline.decide.lookups import membership
from haru.models.offline.decide.offers import answer_and_offer, depends_on_grade, explain_policy
from haru.models.offline.decide.orders import (
    DELIVERED,
    UNSHIPPED,
    Match,
    find_orders,
    say_not_found,
    with_focus,
)
from haru.models.offline.decide.plan import Plan
from haru.models.offline.phrase.lines import Line
from haru.models.offline.seen.results import Result
from haru.models.offline.understand.meaning import OWN_FAULT, SOME, Want

_MOST_CHOICES = 6
_PAIR = 2  # some of two units can only be one


def handle_change(plan: Plan, want: Want) -> None:
    complete = (
        want.mood == "request"
        and want.intent != "either"
        and not (want.option.step or want.option.same or want.option.other_color)
    )
    if not plan.faces_customer and want.pointer.order_id and complete and not plan.situation.orders:
        file_request(plan, want, {"order_id": want.pointer.order_id})
        return
    if want.mood in ("story", "refusal") and not (want.reason and want.pointer.names_order):
        plan.why = "only_telling"
        plan.say("talk.declined" if want.mood == "refusal" else "talk.nothing_filed")
        return
    # A noun that the vocabulary lacks may name one of the customer's products, so their orders are read.
    unseen = want.pointer.unsure and not plan.situation.products
    if want.mood == "question" and not (
        with_focus(plan, want.pointer).names_order or want.option.size or unseen
    ):
        _answer_in_general(plan, want)
        return
    match = find_orders(plan, want)
    if plan.faces_customer and depends_on_grade(want):
        membership(plan)  # asked for together with the orders
    if match is None:
        return
    if want.mood == "question" and _only_in_focus(want, match):
        _answer_in_general(plan, want)
    elif not match.orders:
        say_not_found(plan, want, named=match.named)
        if want.mood == "question":
            explain_policy(plan, want, None)
    elif len(match.orders) == 1 or (want.pointer.every and want.pointer.names_order):
        for order in match.orders:
            _handle(plan, want, order, match)
    elif want.mood != "question" or explain_policy(plan, want, None):
        _ask_which(plan, want, match.orders)


def _only_in_focus(want: Want, match: Match) -> bool:
    """A question that names no order is not about the one in focus if it could not apply to it."""
    states = (DELIVERED,) if want.intent in ("exchange", "refund") else UNSHIPPED
    applies = any(order["status"] in states for order in match.orders)
    return not (
        want.pointer.names_order or want.pointer.pronoun or applies or want.aspects in ((), ("able",))
    )


def _answer_in_general(plan: Plan, want: Want) -> None:
    if explain_policy(plan, want, None):
        wait_for(plan, want, "order")
        plan.ask("offer.any_order", act=Line(f"act.{want.intent}"))


def _ask_which(plan: Plan, want: Want, orders: list[Result]) -> None:
    plan.why = "which_order"
    orders = orders[:_MOST_CHOICES]
    plan.memory.listed = [order["order_id"] for order in orders]
    plan.memory.focus = want.pointer.words
    wait_for(plan, want, "order")
    plan.ask("ask.order", act=Line(f"act.{want.intent}"), orders=orders)


def _handle(plan: Plan, want: Want, order: Result, match: Match) -> None:
    plan.memory.focus = order["order_id"]
    want = _with_reason(plan, want, order)
    if want.quantity == SOME and order["quantity"] <= _PAIR:
        want = replace(want, quantity=1)
    want = replace(want, doubts=tuple(doubt for doubt in want.doubts if _matters(doubt, want, order)))
    plan.wants[-1] = replace(want, pointer=replace(want.pointer, order_id=order["order_id"]))
    if want.mood in ("story", "refusal"):
        plan.why = "only_telling"
        plan.say("talk.declined" if want.mood == "refusal" else "talk.nothing_filed")
    elif want.reason == OWN_FAULT and order["status"] == DELIVERED:
        _decline_own_fault(plan, want)
    elif want.intent == "either" and order["status"] == DELIVERED:
        if want.aspects and not explain_policy(plan, want, order):
            return
        plan.why = "no_request"
        wait_for(plan, want, "choice", order)
        if want.reason and not want.aspects:
            plan.say("talk.sorry")
        plan.ask("ask.choice", order=order)
    elif want.mood == "request" and _exchanges_only_some(want, order):
        plan.why = "unclear"
        wait_for(plan, replace(want, quantity=None), "whole", order)
        plan.ask("ask.whole_exchange", order=order)
    elif want.mood == "request" and want.quantity == SOME:
        plan.why = "unclear"
        wait_for(plan, replace(want, quantity=None), "quantity", order)
        plan.ask("ask.again.quantity")
    elif want.mood == "request" and match.sure and not want.doubts and want.intent != "either":
        file_request(plan, want, order)
    else:
        answer_and_offer(plan, want, order)


def _matters(doubt: str, want: Want, order: Result) -> bool:
    if doubt == "quantity":
        return bool(order["quantity"] > 1) and want.intent != "address"
    return {"option": "exchange", "address": "address"}.get(doubt, want.intent) == want.intent


def _exchanges_only_some(want: Want, order: Result) -> bool:
    """An exchange covers every unit of an order, which is more than was asked for."""
    some = want.quantity is not None and want.quantity < order["quantity"]
    return want.intent == "exchange" and some and order["status"] == DELIVERED


def _with_reason(plan: Plan, want: Want, order: Result) -> Want:
    """A reason is said once: it is kept for the order, and used when the request comes."""
    reasons = plan.memory.reasons
    kept = reasons.get(order["order_id"]) or reasons.get(order["product_name"])
    if kept and not want.reason:
        return replace(want, reason=kept.reason, reason_words=kept.reason_words)
    plan.keep_reason(order["order_id"], want)
    return want


def _decline_own_fault(plan: Plan, want: Want) -> None:
    """No tool takes "I broke it" as a reason, so the policy is quoted and a person is offered."""
    plan.why = "own_fault"
    if plan.faces_customer:
        explain_policy(plan, replace(want, aspects=("harmed",)), None)
    offer_a_person(plan)
