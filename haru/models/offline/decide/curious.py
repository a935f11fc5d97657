"""Questions about the conversation and the model itself, and arithmetic over the customer's orders."""

from dataclasses import replace

from haru.models.offline.decide.lookups import answer_requests, weigh_products
from haru.models.offline.decide.orders import find_orders
from haru.models.offline.decide.plan import Plan
from haru.models.offline.decide.policy import about, consult
from haru.models.offline.seen.results import Result
from haru.models.offline.seen.tools import Tool
from haru.models.offline.understand import understand
from haru.models.offline.understand.meaning import CHANGES, Reading, Want
from haru.wording.catalogue import agent_name

# The part of the policy that stands behind a verdict.
_GROUNDS = dict.fromkeys(("defect_needed", "too_late", "too_late_for_change_of_mind"), "window")
_GROUNDS |= {"not_returnable": "limits", "reason_needed": "fee", "in_transit": "shipped", "filed": "fee"}
_FAINT, _FAIR, _SURE = 0.1, 0.4, 0.8  # chances


def answer_meta(plan: Plan, reading: Reading) -> bool:
    """Why, say it again, who was called. False if the message is better read as a new question."""
    situation, memory = plan.situation, plan.memory
    last = situation.turns[-2] if len(situation.turns) > 1 else None
    found, pointer = reading.details, reading.details.pointer
    in_focus = situation.orders.get(memory.focus, {}).get("product_name", memory.focus)
    asked = {w.intent for w in reading.wants if w.aspects and not w.is_vague and "benefits" not in w.aspects}
    of_points = memory.request and "membership" in asked and not found.says("asked.figure|aspect.fee")
    overdue = found.says("order_fact.overdue") and not memory.request
    answers = memory.drafts and not reading.asks and (found.reason or found.option.named or found.address)
    kinds = ("ticket",) if found.says("meta.any") or memory.verdict[0] != "filed" else ("ticket", "requests")
    ticket = any(want.intent in kinds for want in reading.wants) and reading.odds["meta"] < _FAIR
    other = set(pointer.products) - {in_focus} and reading.odds["why"] < _SURE
    moves_on = other or of_points or overdue or answers or ticket
    meta = reading.meta or ("why" if memory.request and _disputes(reading, memory.verdict[0]) else "")
    before = memory.question.intent if memory.question and meta == "why" else ""
    named = [want for want in reading.wants if want.intent in CHANGES and memory.verdict[0]]
    request = memory.request or next(iter(named), None)
    if meta == "team":
        if last and last.exchanges:
            plan.say("talk.route", names=_named(plan, [each.tool for each in last.exchanges]))
        plan.say("talk.team", names=_named(plan, [tool.name for tool in situation.toolbox.tools]))
    elif last is None or moves_on or not meta:
        return False
    elif meta == "why" and (request or before == "requests"):
        _explain(plan, found, request or Want("requests"))
    elif asked - {before, "membership"} or (meta == "why" and reading.odds["criteria"] > _FAINT):
        return False
    else:
        plan.say(f"talk.{meta}", text=last.answer)
    plan.why = "about_the_talk"
    return True


def _disputes(reading: Reading, verdict: str) -> bool:
    """Straight after a verdict, a question about its figure asks why. So does a bare one after a refusal."""
    found, hunch = reading.details, reading.topic if reading.hunch else ""
    news = found.reason or found.pointer.names_order or found.option.named or reading.talk
    other = reading.wants or (reading.novel and hunch) or reading.chance("elsewhere", "product") > _FAIR
    of_verdict = not news and (not (other or verdict == "filed") or found.says("asked.figure"))
    return reading.asks and (of_verdict or reading.odds["why"] > _FAIR)


def _named(plan: Plan, tools: list[str]) -> str:
    return ", ".join(agent_name(Tool(name).key, plan.situation.lang).replace("_", " ") for name in tools)


def _explain(plan: Plan, found: Want, request: Want) -> None:
    """What the rules said to the last request, and the article that says so."""
    verdict, words = plan.memory.verdict
    if request.intent == "requests" or (verdict == "filed" and found.says("asked.rejection")):
        answer_requests(plan, Want("requests"))
        return
    waits = verdict == "filed" and (found.says("asked.approval") or request.intent == "cancel")
    plan.say("talk.why_approval" if waits else "talk.why_verdict", text=words)
    if verdict == "filed" and request.reason and not waits:
        plan.say("talk.why_fee", reason=request.reason)
    if aspect := "approval" if waits else _GROUNDS.get(verdict):
        for quote in consult(plan, about(request, aspect), "policy") or []:
            plan.say("quote", quote=quote)


def answer_sums(plan: Plan, want: Want) -> None:
    """Over the orders that are named or fall in the time that is named, or else over all of them."""
    found: dict[str, Result] = {}
    for each in plan.situation.read().each or [want]:
        when = each.pointer.when
        when = replace(when, anchored=True) if when and when.kind not in ("latest", "earliest") else None
        match = find_orders(plan, Want("orders", pointer=replace(each.pointer, when=when), aspects=("list",)))
        if match is None:
            return
        found |= {order["order_id"]: order for order in match.orders}
    if want.says("asked.of_those") and len(plan.situation.turns) > 1 and not want.pointer.names_order:
        found = {number: found[number] for number in plan.memory.listed if number in found}
    kind, total = want.aspects[0], sum(order["order_amount"] for order in found.values())
    goods = understand(plan.situation.message).each or [want] * bool(want.pointer.words)
    unbought = len(goods) > len({order["product_name"] for order in found.values()})
    if unbought or kind in ("priced", "stock") or (kind == "total" and len(goods) == 1 and want.quantity):
        weigh_products(plan, list(goods), kind)
        return
    if not found:
        plan.say("order.not_found" if want.pointer.names_order else "talk.no_sums")
        return
    kind = "arrived" if kind == "oldest" and all(o["delivered_at"] for o in found.values()) else kind
    by = {"oldest": "ordered_at", "arrived": "delivered_at"}.get(kind, "order_amount")
    orders = sorted(found.values(), key=lambda o: o[by], reverse=kind not in ("least", "oldest", "arrived"))
    first, amount = orders[0], orders[0]["order_amount"]
    figures = {"count": len(orders), "total": total, "mean": round(total / len(orders)), "order": first}
    key = "talk.no_sums" if (kind, first["quantity"]) == ("each", 1) else f"sums.{kind}"  # it may be a pack
    plan.say(key, orders=orders, each=amount // first["quantity"], **figures)
    if kind in ("most", "least") and len(orders) == 2:
        plan.say("sums.gap", gap=abs(amount - orders[1]["order_amount"]))
    plan.memory.focus = "" if kind in ("total", "average", "count") else first["order_id"]
