"""The rules. Each returns None if it holds, or else the verdict that ends the matter."""

from collections.abc import Callable
from dataclasses import replace

from haru.shop.address import MAX_LENGTH, is_plausible
from haru.shop.fees import draft_action
from haru.shop.records import ActionType
from haru.shop.verdicts import Case, Verdict, ask, refuse, repeat

# Another customer's order gets this very verdict, so that nobody can probe for order numbers.
NO_SUCH_ORDER = Verdict("refused", "no_such_order", checks=(("own_order", False),))


def judge(case: Case) -> Verdict:
    """Check the rules in order and stop at the first that fails."""
    kind = action_type(case)
    held = [("own_order", True)]
    for rule in RULES[kind]:
        verdict = rule(case)
        held.append((rule.__name__, verdict is None))
        if verdict:
            return replace(verdict, checks=tuple(held))
    return Verdict("allowed", "allowed", action=draft_action(kind, case), checks=tuple(held))


def action_type(case: Case) -> ActionType:
    if case.request.kind == "refund":
        return "주문취소요청" if case.state.before_shipping else "환불요청"
    return "배송지변경" if case.request.kind == "address" else "교환접수"


def before_shipping(case: Case) -> Verdict | None:
    return None if case.state.before_shipping else _wrong_status(case, "already_delivered")


def delivered(case: Case) -> Verdict | None:
    return None if case.state.order.status == "배송완료" else _wrong_status(case, "not_shipped")


def _wrong_status(case: Case, otherwise: str) -> Verdict:
    codes = {"배송중": "in_transit", "취소완료": "closed", "환불완료": "closed"}
    return refuse(codes.get(case.state.status, otherwise))


def not_being_cancelled(case: Case) -> Verdict | None:
    cancellations = case.state.in_force("주문취소요청")
    return refuse("collides", cancellations[-1]) if cancellations else None


def address_plausible(case: Case) -> Verdict | None:
    return None if is_plausible(case.address) else ask("address_needed", max_length=MAX_LENGTH)


def address_is_new(case: Case) -> Verdict | None:
    if case.address.replace(" ", "") != case.state.address.replace(" ", ""):
        return None
    changes = case.state.in_force("배송지변경")
    return repeat(changes[-1]) if changes else refuse("same_address")


def not_cancelled_yet(case: Case) -> Verdict | None:
    cancellations = case.state.in_force("주문취소요청")
    return repeat(cancellations[-1]) if cancellations else None


def whole_order(case: Case) -> Verdict | None:
    return None if case.units >= case.state.order.quantity else ask("whole_order_only")


def not_exchanged_yet(case: Case) -> Verdict | None:
    for exchange in case.state.in_force("교환접수"):
        return repeat(exchange) if exchange.new_option == case.option else refuse("collides", exchange)
    return None


def not_refunded_yet(case: Case) -> Verdict | None:
    for refund in reversed(case.state.in_force("환불요청")):
        same_reason = case.category in (refund.reason_category, "확인필요")
        # With no quantity named, the request is for whatever is left; if nothing is, it is a repeat.
        if same_reason and (case.units == 0 or case.request.quantity == refund.quantity):
            return repeat(refund)
    return None


def quantity_possible(case: Case) -> Verdict | None:
    wanted = case.request.quantity
    return None if wanted is None or 1 <= wanted <= case.state.order.quantity else ask("quantity_needed")


def units_free(case: Case) -> Verdict | None:
    if 0 < case.units <= case.state.free_units:
        return None
    return refuse("collides", case.state.in_force("교환접수", "환불요청", "주문취소요청")[-1])


def not_rejected_before(case: Case) -> Verdict | None:
    def ground(category: str | None) -> str | None:
        # A cancellation needs no reason, so giving none is the same as a change of mind.
        return "단순변심" if case.state.before_shipping and category in (None, "확인필요") else category

    for action in reversed(case.state.actions):
        same_request = action.type == action_type(case) and ground(action.reason_category) == ground(
            case.category
        )
        if same_request and action.status == "반려":
            return refuse("rejected_before", action)
    return None


def inside_window(case: Case) -> Verdict | None:
    days, rules = case.state.days_since_delivery or 0, case.rules
    limits = {"change_of_mind_days": rules.change_of_mind_days, "defect_days": rules.defect_days}
    if case.category == "단순변심" and days <= rules.change_of_mind_days:
        return None
    if days > rules.defect_days:
        return refuse("too_late", None, **limits)
    if days > rules.change_of_mind_days and case.category == "단순변심":
        return refuse("too_late_for_change_of_mind", None, **limits)
    if days > rules.change_of_mind_days and case.category == "확인필요":
        return ask("defect_needed", **limits)
    return None


def reason_given(case: Case) -> Verdict | None:
    return ask("reason_needed") if case.category == "확인필요" else None


def returnable(case: Case) -> Verdict | None:
    return None if case.state.product.returnable or case.category != "단순변심" else refuse("not_returnable")


def option_exists(case: Case) -> Verdict | None:
    if case.option:
        return None
    code = "option_unknown" if case.request.new_option.strip() else "option_needed"
    return ask(code, options=case.state.product.options)


def option_differs(case: Case) -> Verdict | None:
    if case.option == case.state.order.option and case.category == "단순변심":
        return ask("same_option", options=case.state.product.options)
    return None


def in_stock(case: Case) -> Verdict | None:
    return None if case.stock >= case.units else refuse("sold_out", stock=case.stock)


RULES: dict[ActionType, list[Callable[[Case], Verdict | None]]] = {
    "배송지변경": [before_shipping, not_being_cancelled, address_plausible, address_is_new],
    "주문취소요청": [before_shipping, not_cancelled_yet, not_rejected_before, whole_order],
    "교환접수": [
        delivered,
        not_exchanged_yet,
        units_free,
        inside_window,
        reason_given,
        returnable,
        option_exists,
        option_differs,
        in_stock,
    ],
    "환불요청": [
        delivered,
        quantity_possible,
        not_refunded_yet,
        units_free,
        not_rejected_before,
        inside_window,
        reason_given,
        returnable,
    ],
}
