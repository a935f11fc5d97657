"""The money in a request that is allowed: the fee, the waiver and the amount to pay back."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date

from haru.shop.catalogue import Customer, Rules
from haru.shop.records import IN_FORCE, Action, ActionType
from haru.shop.verdicts import Case


def draft_action(kind: ActionType, case: Case) -> Action:
    """The record to make, still without its number."""
    order = case.state.order
    action = Action(
        type=kind,
        status="완료",
        customer_id=order.customer_id,
        order_id=order.order_id,
        product_id=order.product_id,
    )
    if kind == "배송지변경":
        return replace(action, new_address=case.address)

    action = replace(
        action,
        reason=case.request.reason.strip() or None,
        reason_category=case.category,
        quantity=min(case.units, order.quantity),
        days_since_delivery=case.state.days_since_delivery,
    )
    customer_pays = case.category == "단순변심"
    if kind == "교환접수":
        return replace(action, new_option=case.option, fee=case.rules.exchange_fee if customer_pays else 0)
    if kind == "주문취소요청":
        return replace(action, status="승인대기", fee=0, refund_amount=order.amount)

    waived = customer_pays and case.free_returns_left > 0
    paid = _paid_for_units(case)
    fee = min(case.rules.return_fee, paid) if customer_pays and not waived else 0
    return replace(action, status="승인대기", fee=fee, fee_waived=waived, refund_amount=paid - fee)


def _paid_for_units(case: Case) -> int:
    """The units' share of what earlier refunds have left, so that the shares of an order add up to it."""
    order, earlier = case.state.order, case.state.in_force("환불요청")
    amount_left = order.amount - sum((refund.refund_amount or 0) + (refund.fee or 0) for refund in earlier)
    units_left = order.quantity - sum(refund.quantity or 0 for refund in earlier)
    return max(0, amount_left) * case.units // units_left


def free_returns_left(customer: Customer, actions: Iterable[Action], rules: Rules, today: date) -> int:
    """How many more change-of-mind returns are free for this customer in this calendar month."""
    if customer.grade != rules.waiver_grade:
        return 0
    this_month = (action for action in actions if action.created_at.startswith(f"{today:%Y-%m}"))
    used = sum(1 for action in this_month if action.fee_waived and action.status in IN_FORCE)
    return max(0, rules.waivers_per_month - used)
