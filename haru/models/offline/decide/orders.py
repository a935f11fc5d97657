"""Finds the order that a want points at. When the clues fit several, it never guesses."""

import re
from dataclasses import replace
from datetime import date, timedelta
from typing import NamedTuple

from haru.models.offline.decide.plan import Need, Plan
from haru.models.offline.seen.results import NO_CHOICE, Result
from haru.models.offline.understand.meaning import FURTHEST, SHOPS_FAULT, Option, Pointer, Want, When

UNSHIPPED = ("결제완료", "배송준비")
CLOSED = ("취소완료", "환불완료")
DELIVERED = "배송완료"
_MEANT = 0.3  # the least chance that counts
_STATES: dict[str, tuple[str, ...]] = {"unshipped": UNSHIPPED, "awaited": (*UNSHIPPED, "배송중")}
_STATES |= {"moving": ("배송중",), "delivered": (DELIVERED,)}
_DAYS, _WEEKS = ("today", "yesterday", "two_days"), ("this_week", "last_week", "week_before")  # ago


class Match(NamedTuple):
    orders: list[Result]
    sure: bool = True  # false if the customer should confirm it before anything is written
    named: bool = True  # false if nothing pointed at an order


def with_focus(plan: Plan, pointer: Pointer) -> Pointer:
    """ "그거", or no subject at all, means what the conversation was last about."""
    situation, memory = plan.situation, plan.situation.memory
    if pointer.ordinal and not pointer.words and len(memory.listed) >= pointer.ordinal:
        return replace(pointer, order_id=memory.listed[pointer.ordinal - 1])
    # In "it came with the bottle cracked", a noun that fits no order does not displace "it".
    stray = pointer.pronoun and pointer.words and not (pointer.products or pointer.order_id)
    stray = stray and bool(situation.orders)
    if (pointer.names_order and not stray) or not memory.focus:
        return pointer
    pointer = replace(pointer, unsure=pointer.unsure or bool(stray))
    if memory.focus in situation.orders:
        return replace(pointer, order_id=memory.focus, products=(), words="")
    focus = situation.read(memory.focus).details.pointer
    return replace(pointer, order_id=focus.order_id, products=focus.products, words=focus.words or "")


def find_orders(plan: Plan, want: Want) -> Match | None:
    """None until the orders are at hand."""
    pointer = want.pointer if "list" in want.aspects else with_focus(plan, want.pointer)
    result = _look_up(plan, want, pointer)
    if result is None:
        return None
    orders = result["orders"]
    if pointer.order_id:
        numbered = [order for order in orders if order["order_id"].upper().endswith(pointer.order_id.upper())]
        return Match(numbered, not pointer.unsure)
    if pointer.words:
        orders = [order for order in orders if order["product_name"] in pointer.products]
    elif pointer.state:
        orders = [order for order in orders if order["status"] in _STATES[pointer.state]]
    memory, today = plan.situation.memory, date.fromisoformat(result["today"]) if "today" in result else None
    if any(draft.waits_for == "order" for draft in memory.drafts):  # a choice among those that were listed
        orders = [order for order in orders if order["order_id"] in memory.listed] or orders
    if pointer.when and (pointer.when.anchored or pointer.words):
        timed = orders_at(pointer.when, orders, today)
        orders = timed if timed or not pointer.words else orders
    best = max((_clues(plan, want, pointer, order) for order in orders), default=())
    orders = [order for order in orders if _clues(plan, want, pointer, order) == best]
    # Unnamed, a new size or a new address may still fit one order alone.
    sized = want.intent == "exchange" and len(orders) == 1 and _has_size(want.option, orders[0])
    evident = sized or (want.intent == "address" and not (pointer.pronoun and plan.situation.turns[1:]))
    return Match(orders, (pointer.names_order or evident) and not pointer.unsure, pointer.names_order)


def _look_up(plan: Plan, want: Want, pointer: Pointer) -> Result | None:
    situation = plan.situation
    calls = situation.calls
    if want.mood == "request" and plan.skips("look-up", 1 / 3):
        calls = situation.earlier_calls + calls
    listing = next((c.result for c in reversed(calls) if c.tool == "get_my_orders" and c.result["ok"]), None)
    number = pointer.order_id.upper()
    if listing and (not number or any(o["order_id"].upper().endswith(number) for o in listing["orders"])):
        return listing
    if number and not (number.isdigit() or pointer.unsure) and plan.can("get_order_status"):
        found = plan.fetch(Need("get_order_status", "order", {"order_id": pointer.order_id}))
        if not found or found.get("verdict") != "no_tool":
            return plan.look_up("get_order_status", "order", order_id=pointer.order_id)
    return plan.look_up("get_my_orders", "order")


def _clues(plan: Plan, want: Want, pointer: Pointer, order: Result) -> tuple[bool, ...]:
    """What else may tell orders apart, strongest first. A clue that fits none changes nothing."""
    status, amounts = order["status"], re.findall(r"\d{4,}", want.words.replace(",", ""))
    said = [status in _STATES.get(pointer.state, ()), str(order["order_amount"]) in amounts]
    said += [value in order["option"].split("/") for value in pointer.option]
    if want.intent in ("orders", "product") or pointer.every:
        return tuple(said)
    arrived = want.intent in ("exchange", "either") or want.reason in SHOPS_FAULT
    able = status in UNSHIPPED if want.intent in ("address", "cancel") else arrived and status == DELIVERED
    in_focus = order["order_id"] == plan.situation.memory.focus
    return *said, in_focus, status not in CLOSED, able, want.option.sized and _has_size(want.option, order)


def _has_size(option: Option, order: Result) -> bool:
    return option.size in order["sizes"] if option.size else option.sized and len(order["sizes"]) > 1


def new_option(option: Option, order: Result) -> str:
    """The whole option, if the order is known: what the customer left out stays as it is."""
    if option.open:
        return ""
    if not option.named or "option" not in order:
        return " ".join(filter(None, (option.color, option.size)))
    (color, _, size), sizes = order["option"].partition("/"), order["sizes"]
    colors = [other for other in order["colors"] if other != color] if option.other_color else [color]
    stepped = sizes.index(size) + option.step if size in sizes else -1
    if abs(option.step) == FURTHEST:
        stepped = len(sizes) - 1 if option.step > 0 else 0
    if (len(colors) != 1 and not option.color) or (option.step and not 0 <= stepped < len(sizes)):
        return ""
    color, size = option.color or colors[0], sizes[stepped] if option.step else size
    wanted_size = option.size if size != NO_CHOICE else ""
    return "/".join(filter(None, (color, wanted_size or size)))


def say_not_found(plan: Plan, want: Want, named: bool) -> None:
    plan.why, plan.memory.focus, reading = "no_order", "", plan.situation.read()
    if want.pointer.order_id or not want.pointer.words:
        plan.say("order.not_found" if named else "order.none")
    elif reading.odds["buy"] > _MEANT:
        plan.say("talk.buy")
    elif want.says("act.any") or reading.chance("orders", "act") > _MEANT:
        plan.say("order.not_bought", words=want.pointer.words)
    else:
        plan.abstain()  # a product's name alone does not make it a message about an order


def orders_at(when: When, orders: list[Result], today: date | None) -> list[Result]:
    field = "delivered_at" if when.delivered else "ordered_at"
    dated = sorted((order for order in orders if order[field]), key=lambda order: order[field], reverse=True)
    if when.kind in ("latest", "earliest"):
        return dated[:1] if when.kind == "latest" else dated[-1:]
    if today is None:
        return dated
    found = [order for order in dated if _holds(when, date.fromisoformat(order[field][:10]), today)]
    # "Last week's" said on a Monday is not last night's, although that too was last week.
    before_yesterday = [order for order in found if order[field][:10] < str(today - timedelta(days=1))]
    return before_yesterday or found if when.kind == "last_week" else found


def _holds(when: When, day: date, today: date) -> bool:
    ago = (today - day).days
    weeks = (ago - today.weekday() + day.weekday()) // 7
    months = (today.year - day.year) * 12 + today.month - day.month
    match when.kind, when.numbers:
        case "month", (month, first, last):
            return day.month == month and first <= day.day <= last
        case "this_month" | "last_month", (first, last):
            return months == (when.kind == "last_month") and first <= day.day <= last
        case "day", (month, number):
            return day.day == number and month in (0, day.month)
        case "weekday" | "weekend", weekdays:
            return day.weekday() in (weekdays or (5, 6)) and ago <= 7
        case kind, days:
            return weeks == _WEEKS.index(kind) if kind in _WEEKS else ago in (days or (_DAYS.index(kind),))
