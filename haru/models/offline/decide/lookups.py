"""Questions that a look-up answers: orders, membership and requests already made."""

from haru.models.offline.decide.orders import CLOSED, DELIVERED, find_orders, say_not_found
from haru.models.offline.decide.plan import Plan
from haru.models.offline.decide.policy import about, answer_from_policy
from haru.models.offline.seen.results import Result
from haru.models.offline.understand.meaning import Want

_MOST_RECORDS = 5
_OF_A_RECORD = {("승인대기", "refund_amount"): "pending", ("반려", "note"): "rejected"}
_OF_A_RECORD |= {("완료", "new_address"): "address", ("완료", "new_option"): "option"}
_WITH_SHIPPING = ("교환접수", "환불요청")


def answer_orders(plan: Plan, want: Want) -> None:
    match = find_orders(plan, want)
    if match is None:
        return
    orders = match.orders
    if not match.named and want.aspects == ("status",):
        orders = [order for order in orders if order["status"] not in (DELIVERED, *CLOSED)] or orders
    if not orders:
        say_not_found(plan, want, named=match.named)
    elif len(orders) == 1:
        plan.memory.focus = orders[0]["order_id"]
        if not want.faint:  # "they are a bit small; when did they arrive?"
            plan.keep_reason(orders[0]["order_id"], want)
        describe(plan, orders[0], want.aspects)
    else:
        plan.memory.focus = want.pointer.words
        plan.memory.listed = [order["order_id"] for order in orders]
        plan.say("order.list", orders=orders, count=len(orders))


def describe(plan: Plan, order: Result, aspects: tuple[str, ...] = ()) -> None:
    plan.say("order.delivered" if "days_since_delivery" in order else "order.status", order=order)
    if aspects:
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
        if "fee" in want.aspects and record.get("type") in _WITH_SHIPPING and "fee" in record:
            plan.say("record.fee" if record["fee"] else "record.free", **record)
