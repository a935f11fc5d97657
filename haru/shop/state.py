"""An order as it stands today: its row in the shop's file, plus its records."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from haru.shop.catalogue import BEFORE_SHIPPING, Order, Product
from haru.shop.records import IN_FORCE, Action, ActionType


@dataclass(frozen=True)
class OrderState:
    order: Order
    product: Product
    actions: Sequence[Action]  # oldest first
    today: date

    def in_force(self, *types: ActionType) -> list[Action]:
        return [action for action in self.actions if action.type in types and action.status in IN_FORCE]

    @property
    def before_shipping(self) -> bool:
        return self.order.status in BEFORE_SHIPPING

    @property
    def status(self) -> str:
        if any(action.status == "승인완료" for action in self.in_force("주문취소요청")):
            return "취소완료"
        return "환불완료" if self.refunded_units >= self.order.quantity else self.order.status

    @property
    def address(self) -> str:
        changes = [action.new_address for action in self.in_force("배송지변경") if action.new_address]
        return changes[-1] if changes else self.order.address

    @property
    def days_since_delivery(self) -> int | None:
        delivered = self.order.delivered_at
        return (self.today - delivered).days if delivered else None

    @property
    def refunded_units(self) -> int:
        return self._units([action for action in self.in_force("환불요청") if action.status == "승인완료"])

    @property
    def free_units(self) -> int:
        """Units that no exchange, refund or cancellation covers."""
        return self.order.quantity - self._units(self.in_force("교환접수", "환불요청", "주문취소요청"))

    def _units(self, actions: list[Action]) -> int:
        return sum(action.quantity or self.order.quantity for action in actions)
