"""The second look at an order, at the moment a person lets money leave."""

from haru.shop.records import PAYS_OUT, Action
from haru.shop.state import OrderState


def still_payable(action: Action, state: OrderState) -> bool:
    """Whether the order still stands as it did when the request was filed.

    The window is not checked again: a request made in time does not lapse while it waits.
    """
    same_order = state.order.customer_id == action.customer_id
    covered_once = state.free_units >= 0
    paid_for = sum(refund.refund_amount or 0 for refund in state.in_force(*PAYS_OUT)) <= state.order.amount
    right_stage = state.before_shipping if action.type == "주문취소요청" else state.status == "배송완료"
    return same_order and covered_once and paid_for and right_stage
