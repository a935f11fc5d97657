"""Exchanges, refunds, cancellations and address changes: a request is filed, a question gets an offer."""

from dataclasses import replace

from haru.models.offline.decide.drafts import offer_a_person, wait_for
from haru.models.offline.decide.filing import file_request
from haru.models.offline.decide.lookups import membership
from haru.models.offline.decide.offers import answer_and_offer, depends_on_grade, explain_policy
from haru.models.offline.decide.orders import DELIVERED, Match, find_orders, say_not_found, with_focus
from haru.models.offline.decide.plan import Plan
from haru.models.offline.seen.results import Result
from haru.models.offline.understand.meaning import OWN_FAULT, SOME, Want
from haru.models.offline.understand.scope import whole_of
from haru.models.offline.understand.text import prepared

_MOST_CHOICES, _PAIR = 6, 2  # some of a pair can only be one


def handle_change(plan: Plan, want: Want) -> None:
    pointer, option, asks = want.pointer, want.option, want.mood == "question"
    # Only the order can tell what "a size up" is, or what its product calls an option.
    relative = option.step or option.same or option.other_color or not option.named
    settled = want.intent != "either" and not (want.intent == "exchange" and relative)
    instructed = want.mood == "request" and not (plan.faces_customer or plan.situation.orders)
    if instructed and pointer.order_id and settled:
        file_request(plan, want, {"order_id": pointer.order_id})
        return
    if want.mood in ("story", "refusal"):
        plan.why = "only_telling"
        plan.say("talk.declined" if want.mood == "refusal" else "talk.nothing_filed")
        return
    # A noun that the vocabulary lacks may name one of the customer's products, so their orders are read.
    unseen = pointer.unsure and not plan.situation.products
    if asks and not (with_focus(plan, pointer).names_order or option.size or unseen):
        if explain_policy(plan, want, None):
            wait_for(plan, want, "order")
            plan.ask("offer.any_order", act=want.intent)
        return
    match = find_orders(plan, want)
    if plan.faces_customer and depends_on_grade(want):
        membership(plan)  # asked for together with the orders
    if match is None:
        return
    if not match.orders and not (asks and pointer.words and not want.says("order_fact.own_order")):
        say_not_found(plan, want, named=match.named)
    if len(match.orders) == 1 or (pointer.every and pointer.names_order):
        for order in match.orders:
            _handle(plan, want, order, match)
    elif (not asks or explain_policy(plan, want, None)) and match.orders:
        plan.why, plan.memory.focus = "which_order", pointer.words
        plan.memory.listed = [order["order_id"] for order in match.orders[:_MOST_CHOICES]]
        wait_for(plan, want, "order")
        plan.ask("ask.order", act=want.intent, orders=match.orders[:_MOST_CHOICES])


def _handle(plan: Plan, want: Want, order: Result, match: Match) -> None:
    want, delivered = _fitted(plan, want, order), order["status"] == DELIVERED
    plan.memory.focus, request = order["order_id"], want.mood == "request"
    plan.wants[-1] = replace(want, pointer=replace(want.pointer, order_id=order["order_id"]))
    # An exchange covers every unit of an order, which may be more than was asked for.
    too_few = want.intent == "exchange" and (want.quantity or order["quantity"]) < order["quantity"]
    if want.reason == OWN_FAULT and delivered:  # no tool takes "I broke it" as a reason
        plan.why = "own_fault"
        if plan.faces_customer:
            explain_policy(plan, replace(want, aspects=("harmed",)), None)
        offer_a_person(plan)
    elif want.intent == "either" and delivered:
        if not want.aspects or explain_policy(plan, want, order):
            plan.why = "no_request"
            wait_for(plan, want, "choice", order)
            plan.ask("ask.choice", order=order)
        if want.reason and not want.aspects:
            plan.say("talk.sorry")
    elif request and ((too_few and delivered) or want.quantity == SOME):
        plan.why = "unclear"
        wait_for(plan, replace(want, quantity=None), "whole" if too_few else "quantity", order)
        plan.ask("ask.whole_exchange" if too_few else "ask.again.quantity", order=order)
    elif request and match.sure and not want.doubts and want.intent != "either":
        file_request(plan, want, order)
    else:
        answer_and_offer(plan, want, order)


def _fitted(plan: Plan, want: Want, order: Result) -> Want:
    """With the reason that was given for the order earlier, and only the doubts that bear on it."""
    for subject, kept in [] if want.reason else plan.memory.reasons:
        mentions = whole_of(prepared(subject), plan.situation.products).mentions
        if subject == order["order_id"] or any(order["product_name"] in m.products for m in mentions):
            want = replace(want, reason=kept.reason, reason_words=kept.reason_words, supposed=False)
    if want.reason and not want.supposed:
        plan.memory.reasons = [*plan.memory.reasons, (order["order_id"], want)]
    counted = order["quantity"] > 1 and want.intent != "address"
    matters = {"option": want.intent == "exchange", "address": want.intent == "address", "quantity": counted}
    quantity = 1 if want.quantity == SOME and order["quantity"] <= _PAIR else want.quantity
    return replace(want, quantity=quantity, doubts=tuple(d for d in want.doubts if matters.get(d, True)))
