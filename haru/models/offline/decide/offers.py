"""A question about a change is answered from the policy; the change itself is only offered."""

from dataclasses import replace
from datetime import date, timedelta

from haru.models.offline.decide.drafts import wait_for
from haru.models.offline.decide.lookups import describe, membership
from haru.models.offline.decide.orders import CLOSED, DELIVERED, UNSHIPPED, new_option
from haru.models.offline.decide.plan import Plan
from haru.models.offline.decide.policy import about, answer_from_policy, consult, why_not_returnable
from haru.models.offline.phrase.lines import Line, option_name, render
from haru.models.offline.seen.results import Result
from haru.models.offline.understand.excerpt import Quote
from haru.models.offline.understand.meaning import MIND, SHOPS_FAULT, SOME, Want


def depends_on_grade(want: Want) -> bool:
    return want.intent in ("refund", "either") and "fee" in want.aspects and want.reason not in SHOPS_FAULT


def explain_policy(plan: Plan, want: Want, order: Result | None) -> bool:
    """Says what the policy says to the want's question. False while facts are still to come."""
    member = membership(plan) if depends_on_grade(want) else None
    if depends_on_grade(want) and plan.next_needs() and member is None:
        return False
    if member:
        left = {None: "standing", 0: "grade"}.get(member.get("free_returns_left"), "waiver_left")
        plan.say(f"member.{left}", **member)
    aspects = [aspect for aspect in want.aspects if aspect != "able"] or ["window"]
    if "special" in aspects or (not want.aspects and want.mood == "question" and order is None):
        aspects = ["special"]
    payment = want.subject or (order["payment_method"] if order else "")
    for aspect in aspects:
        subject = payment if aspect == "timing" else member["grade"] if member else ""
        answer_from_policy(plan, about(want, aspect, subject=subject))
    if "window" in want.aspects and order and "days_since_delivery" in order:
        _say_days_left(plan, order, consult(plan, about(want, "window")) or [])
    plan.memory.explained |= {want.intent}
    return not plan.needs


def _say_days_left(plan: Plan, order: Result, limits: list[Quote]) -> None:
    for days in sorted({days for quote in limits for days in quote.days()}):
        last_day = date.fromisoformat(order["delivered_at"][:10]) + timedelta(days)
        left = days - order["days_since_delivery"]
        key = "sums.days_left" if left >= 0 else "sums.days_over"
        plan.say(key, order=order, limit=days, day=last_day, left=abs(left))


def answer_and_offer(plan: Plan, want: Want, order: Result) -> None:
    status, asks = order["status"], want.mood == "question" and plan.faces_customer
    if asks and want.intent == "refund" and status in UNSHIPPED and not order["returnable"]:
        why_not_returnable(plan, order)
    # Giving an order up is a cancellation before it ships, and a return after it arrives.
    if want.intent not in ("exchange", "address") and (status != "배송중" or want.intent == "either"):
        want = replace(want, intent="cancel" if status in UNSHIPPED else "refund")
    goes_back = want.intent in ("exchange", "refund")
    possible = status == DELIVERED if goes_back else status in UNSHIPPED
    asks = asks and status not in CLOSED
    if asks and want.intent in ("refund", "cancel") and want.says("order_fact.amount"):
        key = "sums.each" if 0 < (want.quantity or 0) < order["quantity"] else "order.amount"
        plan.say(key, order=order, each=order["order_amount"] // order["quantity"])
    if not possible or want.intent == "cancel" or (asks and set(want.aspects) <= {"able", "window", "how"}):
        describe(plan, order, ("paid",) if want.intent == "cancel" and "fee" in want.aspects else ())
    reads_policy = goes_back and possible and plan.faces_customer
    limits = consult(plan, about(want, "window"), "policy") if reads_policy else []
    barred = reads_policy and not order["returnable"] and want.reason in ("", MIND)
    if barred:
        why_not_returnable(plan, order)
    if (asks and not explain_policy(plan, want, order)) or limits is None:
        return
    plan.why = "not_possible"
    if not possible:
        plan.say("offer.after_delivery" if status == "배송중" else "offer.not_now", act=want.intent)
    elif barred:
        plan.say("offer.not_returnable", order=order)
        wait_for(plan, want, "defect", order)
    elif not is_too_late(plan, want, order, limits) and not _already_filed(plan, want, order):
        _offer(plan, want, order)


def _already_filed(plan: Plan, want: Want, order: Result) -> bool:
    records = [r for r in order["requests"] if r["status"] not in ("반려", "철회")]
    for record in (in_force := [record for record in records if record["type"] != "배송지변경"]):
        plan.say("order.record", **record)
    return bool(in_force) and (order["quantity"] == 1 or want.intent != "refund")


def is_too_late(plan: Plan, want: Want, order: Result, limits: list[Quote]) -> bool:
    """Judged by the days that the quoted policy names. The shop's rules judge again when it is requested."""
    days, age = [n for quote in limits for n in quote.days()], order.get("days_since_delivery", 0)
    if not days or age <= min(days):
        return False
    plan.say("quote", quote=limits[0])
    plan.say("offer.too_late", order=order, limit=min(days) if age <= max(days) else max(days))
    if age <= max(days):
        wait_for(plan, want, "defect", order)
        plan.ask("ask.defect")
    return True


def _offer(plan: Plan, want: Want, order: Result) -> None:
    """It names what a yes would file, so that the customer can put it right first."""
    plan.why = f"doubt.{want.doubts[0]}" if want.mood == "request" and want.doubts else "offer"
    wait_for(plan, want, "confirm" if want.mood == "request" else "yes", order)
    lang, terms = plan.situation.lang, {"address": want.address} if want.intent == "address" else {}
    if want.intent == "exchange":
        terms["option"] = option_name(new_option(want.option, order), order, lang)
    elif want.intent != "address" and order["quantity"] > 1 and want.quantity != SOME:
        terms["quantity"] = str(want.quantity or order["quantity"])
    if want.intent in ("exchange", "refund"):
        terms["reason"] = "" if want.supposed else want.reason
    known = ", ".join(render(Line(f"offer.term.{name}", terms), lang) for name in terms if terms[name])
    plan.ask("offer.act_on" if known else "offer.act", order=order, act=want.intent, terms=known)
    if missing := "_".join(name for name in terms if not terms[name]):
        plan.ask(f"offer.tell.{missing}")
