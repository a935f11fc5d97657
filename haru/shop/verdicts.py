"""What is asked of the rules, and what they answer. A verdict is a value; words are made from it later."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from haru.shop.address import tidy_address
from haru.shop.catalogue import Rules
from haru.shop.options import match_option
from haru.shop.records import Action
from haru.shop.state import OrderState

Outcome = Literal["allowed", "repeated", "unclear", "refused"]


@dataclass(frozen=True)
class Request:
    kind: Literal["address", "exchange", "refund"]
    order_id: str
    new_address: str = ""
    new_option: str = ""
    reason: str = ""
    reason_category: str = "확인필요"
    quantity: int | None = None


@dataclass(frozen=True)
class Case:
    """A request, with all that the rules need to know to judge it."""

    request: Request
    state: OrderState
    rules: Rules
    stock: int
    free_returns_left: int

    @property
    def category(self) -> str:
        """A category counts only when a reason stands behind it."""
        stated = self.request.reason_category.replace(" ", "")
        known = stated in ("단순변심", "상품하자", "오배송")
        return stated if known and self.request.reason.strip() else "확인필요"

    @property
    def option(self) -> str | None:
        return match_option(self.request.new_option, self.state.product, self.state.order.option)

    @property
    def address(self) -> str:
        return tidy_address(self.request.new_address)

    @property
    def units(self) -> int:
        return self.state.free_units if self.request.quantity is None else self.request.quantity


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    code: str  # why, as a key of the wording catalogue
    figures: Mapping[str, Any] = field(default_factory=dict)
    action: Action | None = None  # the record to make, or the earlier one that the verdict is about
    checks: tuple[tuple[str, bool], ...] = ()  # each rule that was checked, in order, and whether it held


def refuse(code: str, action: Action | None = None, **figures: Any) -> Verdict:
    return Verdict("refused", code, figures, action)


def ask(code: str, **figures: Any) -> Verdict:
    return Verdict("unclear", code, figures)


def repeat(action: Action) -> Verdict:
    return Verdict("repeated", "repeated", action=action)
