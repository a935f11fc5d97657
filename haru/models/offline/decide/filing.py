"""Files a request or a ticket. The tool judges it; its verdict becomes the answer, or the next question."""

from dataclasses import replace

from haru.models.offline.decide.drafts import as_draft, offer_a_person, wait_for
from haru.models.offline.decide.offers import explain_policy, is_too_late
from haru.models.offline.decide.orders import DELIVERED, new_option
from haru.models.offline.decide.plan import Need, Plan
from haru.models.offline.decide.policy import about, consult, why_not_returnable
from haru.models.offline.phrase.delegations import quotable
from haru.models.offline.phrase.lines import Line, name_of, render
from haru.models.offline.phrase.reports import words_of
from haru.models.offline.seen.results import Result, product_of
from haru.models.offline.seen.tools import Tool
from haru.models.offline.understand.excerpt import Quote
from haru.models.offline.understand.meaning import DEFECT, MIND, WRONG_ITEM, Want
from haru.models.offline.understand.terms import terms

# What each question of the shop's, or of the consent guard's, waits for.
WAITS_FOR = {f"{detail}_needed": detail for detail in ("reason", "defect", "option", "address", "quantity")}
WAITS_FOR |= {"option_unknown": "option", "same_option": "option", "held": "detail"}
WAITS_FOR |= {"whole_order_only": "whole", "whole_needed": "whole"}
_ABOUT_THE_WINDOW = ("defect_needed", "too_late", "too_late_for_change_of_mind")
_LONGEST_SUMMARY = 400


def file_request(plan: Plan, want: Want, order: Result) -> None:
    quotes = _policy_first(plan, want, order)
    asks_too = tuple(a for a in want.aspects if a in ("fee", "timing") and plan.faces_customer)
    if asks_too:
        explain_policy(plan, replace(want, aspects=asks_too), order)
    plan.memory.request = as_draft(want, order=order)
    result = submit(plan, _request(plan, want, order))
    words = words_of(result, plan.situation.lang) if result else ""
    if plan.faces_customer:
        outcome = "" if result and result["ok"] else words
        facts = {"order": order, "act": want.intent, "outcome": outcome}
        plan.memory.matter = render(Line("ticket.matter", facts), plan.situation.lang)
    if result is None:
        return
    verdict = result.get("verdict", "")
    plan.memory.verdict = verdict or "filed" * result["ok"], words
    # The book's tools ask for a reason before they look at the date.
    limits = consult(plan, about(want, "window")) if verdict == "reason_needed" and quotes else None
    if limits and is_too_late(plan, want, order, limits):
        return
    if verdict in _ABOUT_THE_WINDOW and plan.faces_customer:
        quotes = consult(plan, about(want, "window")) or []
    elif not result["ok"] or result.get("duplicate") or result.get("fee_waived") or asks_too:
        quotes = []
    untold = quotes if result["ok"] and "idea:fee" not in terms(words) else []  # by the book's tools
    tell = plan.ask if verdict in WAITS_FOR else plan.say
    tell("cited", text=words, quotes=[] if untold else quotes[-1:])
    for quote in untold:
        plan.say("quote", quote=quote)
    if verdict == "not_returnable" and plan.faces_customer:
        why_not_returnable(plan, order)
    offered = product_of(order).options if want.intent == "exchange" and "sizes" in order else ()
    chosen = want.option.named and {want.option.color, want.option.size} <= {"", *offered}
    if verdict == "reason_needed" and offered and not chosen:
        plan.ask("ask.option_too", order=order)
    if verdict in WAITS_FOR or verdict == "too_late_for_change_of_mind":
        wait_for(plan, want, WAITS_FOR.get(verdict, "defect"), order)
    elif verdict in ("rejected_before", "too_late"):
        offer_a_person(plan, aloud=False)


def submit(plan: Plan, need: Need) -> Result | None:
    """The result of a writing tool. One that would file a blank, or drop a quantity, is not called."""
    tools = [tool for tool in plan.situation.toolbox.holders(need.tool) if not tool.is_agent]
    lacks = _not_allowed(tools[0], need.args) if tools else ""
    if lacks and plan.can("get_my_orders") and plan.fetch(Need("get_my_orders", "order")) is None:
        return None  # the book's supervisor takes an agent that calls no tool to have failed
    if need.tool in ("request_exchange", "request_refund"):
        need = replace(need, args={"reason_category": "확인필요"} | need.args)
    result = {"ok": False, "verdict": f"{lacks}_needed"} if lacks else plan.fetch(need)
    if result is None:
        return None
    if result.get("needs_clarification") and "verdict" not in result:
        held = result | {"verdict": "held"}  # by the consent guard; the book's tools only ever ask why
        result = held if result.get("kind") else {"ok": False, "verdict": "reason_needed"}
    verdict = result.get("verdict")
    if verdict in WAITS_FOR and "reason" not in result:
        result["reason"] = render(Line(f"ask.again.{WAITS_FOR[verdict]}"), plan.situation.lang)
    if verdict != "no_tool":
        plan.why = "filed" if result["ok"] else "unclear" if verdict in WAITS_FOR else "refused"
    return result


def _not_allowed(tool: Tool, args: Result) -> str:
    """The detail that the customer has to settle first, if any."""
    for detail, name in (("option", "new_option"), ("address", "new_address")):
        if name in tool.parameters and not args.get(name) and not tool.takes_blank(name):
            return detail
    return "whole" if args.get("quantity") and "quantity" not in tool.parameters else ""


def _policy_first(plan: Plan, want: Want, order: Result) -> list[Quote]:
    """In the course's design the policy is checked before goods go back, unless it has been explained."""
    goes_back = want.intent != "address" and order.get("status") == DELIVERED and plan.faces_customer
    spared = plan.situation.lean or want.intent in plan.situation.memory.explained
    if not goes_back or spared or not plan.can("search_policy") or plan.skips("policy", 2 / 11):
        return []
    plan.memory.explained |= {want.intent}
    want = want if want.intent == "exchange" else replace(want, intent="refund")
    consult(plan, about(want, "window"))
    return (consult(plan, about(want, "fee")) or [])[:1]


def _request(plan: Plan, want: Want, order: Result) -> Need:
    args: Result = {"order_id": order["order_id"], "name": name_of(order, plan.situation.lang)}
    if want.intent == "address":
        return Need("change_shipping_address", "request", args | {"new_address": quotable(want.address)})
    if want.intent == "exchange":
        args["new_option"] = new_option(want.option, order)
    elif want.quantity not in (None, order.get("quantity")) and order.get("quantity") != 1:
        args["quantity"] = want.quantity
    if want.reason in (MIND, DEFECT, WRONG_ITEM):
        args |= {"reason_category": want.reason, "reason": quotable(want.reason_words)}
    return Need("request_exchange" if want.intent == "exchange" else "request_refund", "request", args)


def file_ticket(plan: Plan, want: Want) -> None:
    if want.intent == "withdraw":  # no agent can take a record back; a person at the desk can
        plan.say("record.no_undo")
    if want.mood != "request" or want.intent == "withdraw":
        plan.why = "offer"
        offer_a_person(plan, want.subject or "기타")
        return
    summary = want.words[:_LONGEST_SUMMARY]
    if plan.faces_customer:
        matter = plan.situation.memory.matter if want.subject != "계정결제" else ""
        words = {"category": want.subject, "words": summary, "matter": matter}
        summary = render(Line("ticket.summary", words), plan.situation.lang)
    urgency = "긴급" if want.urgent else "보통"
    args = {"category": want.subject, "summary": quotable(summary), "urgency": urgency}
    if result := submit(plan, Need("create_ticket", "ticket", args)):
        plan.pass_on(result)
