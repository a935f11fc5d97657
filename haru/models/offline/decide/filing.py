"""Files a request or a ticket. The tool judges it; its verdict becomes the answer, or the next question."""

from dataclasses import replace
from typing import Any

from haru.models.offline.decide.drafts import as_draft, wait_for
from haru.models.offline.decide.offers import explain_policy, policy_question
from haru.models.offline.decide.orders import DELIVERED, new_option
from haru.models.offline.decide.plan import Need, Plan
from haru.models.offline.decide.policy import consult, why_not_returnable
from haru.models.offline.phrase.lines import Line, option_name, render
from haru.models.offline.situation import Result, product_of
from haru.models.offline.understand.excerpt import Quote
from haru.models.offline.understand.meaning import DEFECT, MIND, WRONG_ITEM, Option, Want

# What each of the shop's questions waits for.
_WAITS_FOR = {
    "reason_needed": "reason",
    "defect_needed": "defect",
    "option_needed": "option",
    "option_unknown": "option",
    "same_option": "option",
    "address_needed": "address",
    "quantity_needed": "quantity",
    "whole_order_only": "whole",
}
_ABOUT_THE_WINDOW = ("defect_needed", "too_late", "too_late_for_change_of_mind")
_LONGEST_SUMMARY = 400


def file_request(plan: Plan, want: Want, order: Result) -> None:
    quotes = _policy_first(plan, want, order)
    asks_too = plan.faces_customer and bool({"fee", "timing"} & set(want.aspects))
    if asks_too:
        explain_policy(
            plan, replace(want, aspects=tuple(a for a in want.aspects if a in ("fee", "timing"))), order
        )
    plan.memory.request = as_draft(want, order=order)
    need = _request(plan, want, order)
    result = plan.fetch(need)
    if plan.faces_customer:
        outcome = "" if result is None or result["ok"] else result["reason"]
        matter = Line(
            "ticket.matter", {"order": order, "act": Line(f"act.{want.intent}"), "outcome": outcome}
        )
        plan.memory.matter = render(matter, plan.situation.lang)
    if result is None:
        return
    verdict = result.get("verdict", "")
    if verdict in _ABOUT_THE_WINDOW and plan.faces_customer:
        quotes = consult(plan, policy_question("window", want), "limits") or []
    elif not result["ok"] or result["duplicate"] or result.get("fee_waived") or asks_too:
        quotes = []
    words = result["message"] if result["ok"] else result["reason"]
    plan.why = "filed" if result["ok"] else "unclear" if verdict in _WAITS_FOR else "refused"
    (plan.ask if verdict in _WAITS_FOR else plan.say)("cited", text=words, quotes=quotes[-1:])
    for quote in (
        why_not_returnable(plan, order) if verdict == "not_returnable" and plan.faces_customer else []
    ):
        plan.say("quote", quote=quote)
    if verdict == "sold_out" and not result["stock"] and "sizes" in order:
        plan.say("product.sold_out", product=order)
    if (
        verdict == "reason_needed"
        and want.intent == "exchange"
        and "sizes" in order
        and not _exists(want.option, order)
    ):
        plan.ask("ask.option_too", order=order)
    if verdict in _WAITS_FOR:
        wait_for(plan, want, _WAITS_FOR[verdict], order)
    elif verdict == "too_late_for_change_of_mind":
        wait_for(plan, want, "defect", order)
    elif verdict in ("rejected_before", "too_late"):
        wait_for(plan, Want("ticket", "musing", subject="상담원연결", words=plan.situation.message), "yes")


def _policy_first(plan: Plan, want: Want, order: Result) -> list[Quote]:
    """In the course's design the policy is checked before goods go back, unless it has been explained."""
    situation = plan.situation
    goes_back = want.intent != "address" and order.get("status") == DELIVERED
    if not goes_back or not plan.faces_customer or not plan.can("search_policy") or situation.lean:
        return []
    if want.intent in situation.memory.explained or plan.skips("policy", 2 / 11):
        return []
    plan.memory.explained = [*plan.memory.explained, want.intent]
    want = want if want.intent == "exchange" else replace(want, intent="refund")
    consult(plan, policy_question("window", want), "limits")
    return (consult(plan, policy_question("fee", want), "limits") or [])[:1]


def _request(plan: Plan, want: Want, order: Result) -> Need:
    args: dict[str, Any] = {"order_id": order["order_id"]}
    values: dict[str, Any] = {"order": order}
    if want.intent == "address":
        ask = Line(
            "delegate.address" if want.address else "delegate.no_address", values | {"address": want.address}
        )
        return Need("change_shipping_address", ask, "request", args | {"new_address": want.address})

    stated = want.reason in (MIND, DEFECT, WRONG_ITEM)
    args |= {
        "reason": want.reason_words if stated else "",
        "reason_category": want.reason if stated else "확인필요",
    }
    values["reason"] = Line(
        "delegate.reason" if stated else "delegate.no_reason",
        {"category": want.reason, "words": _quotable(want.reason_words)},
    )
    if want.intent == "exchange":
        option = new_option(want.option, order)
        ask = Line(
            "delegate.exchange" if option else "delegate.no_option",
            values | {"option": option_name(option, order, plan.situation.lang)},
        )
        return Need("request_exchange", ask, "request", args | {"new_option": option})
    some = want.quantity if want.quantity != order.get("quantity") and order.get("quantity") != 1 else None
    kind = "refund" if order.get("status") == DELIVERED else "cancel"
    ask = Line(f"delegate.{kind}_some" if some else f"delegate.{kind}", values | {"quantity": some})
    return Need("request_refund", ask, "request", args | ({"quantity": some} if some else {}))


def _exists(option: Option, order: Result) -> bool:
    offered = product_of(order).options
    return not offered or (option.named and all(v in offered for v in (option.color, option.size) if v))


def file_ticket(plan: Plan, want: Want) -> None:
    if want.mood != "request":
        plan.why = "offer"
        wait_for(plan, want, "yes")
        plan.ask("offer.person")
        return
    summary = want.words
    if plan.faces_customer:
        matter = plan.situation.memory.matter if want.subject != "계정결제" else ""
        words = {"category": want.subject, "words": want.words[:_LONGEST_SUMMARY], "matter": matter}
        summary = render(Line("ticket.summary", words), plan.situation.lang)
    args = {"category": want.subject, "summary": summary, "urgency": "긴급" if want.urgent else "보통"}
    ask = Line("delegate.ticket", args | {"summary": _quotable(summary)})
    if result := plan.fetch(Need("create_ticket", ask, "ticket", args)):
        plan.why = "filed"
        plan.say("verbatim", text=result["message"] if result["ok"] else result["reason"])


def _quotable(words: str) -> str:
    return " ".join(words.replace("“", '"').replace("”", '"').replace("[시스템 확인]", "").split())
