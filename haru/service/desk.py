"""The approval desk: what only a person may do. No agent can reach this module."""

import time
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from haru.ledger.records import Book, R, Records
from haru.ledger.workspaces import Workspace
from haru.service.counter import order_state, timestamp
from haru.shop.approval import still_payable
from haru.shop.catalogue import Shop
from haru.shop.eligibility import judge
from haru.shop.fees import free_returns_left
from haru.shop.records import PAYS_OUT, Action, Ticket, TicketStatus
from haru.shop.state import OrderState
from haru.shop.verdicts import Case, Request
from haru.wording import HaruError, Lang
from haru.wording.verdicts import detail, explain

_CORRECTED = ("reason_category", "quantity", "fee", "fee_waived", "refund_amount")


@dataclass(frozen=True)
class Desk:
    """Each method takes the `uid` of the record as it was shown, so that a stale click changes nothing."""

    shop: Shop
    workspace: Workspace
    today: date

    def decide(
        self,
        action_id: str,
        approve: bool,
        by: str,
        note: str = "",
        uid: str | None = None,
        amount: int | None = None,
    ) -> Action:
        """Approve or reject a refund or cancellation, exactly once. `amount` is the one that was shown."""
        with self.workspace.writing() as records:
            action = _shown(records.actions, action_id, uid)
            if action.status != "승인대기":
                raise HaruError("ledger.not_pending", id=action.action_id, status=action.status)
            if approve and amount not in (None, action.refund_amount):
                raise HaruError("desk.correct.meanwhile", id=action.action_id, amount=action.refund_amount)
            if approve and not self._payable(records, action):
                raise HaruError("ledger.order_changed", id=action.action_id, order_id=action.order_id)
            status = "승인완료" if approve else "반려"
            return records.actions.change(
                action, status=status, note=note.strip() or None, **self._signed(by)
            )

    def correct(
        self,
        action_id: str,
        reason_category: str,
        quantity: int,
        by: str,
        uid: str | None = None,
        lang: Lang = "ko",
    ) -> Action:
        """Put a waiting refund's reason class or quantity right. The rules judge it again."""
        with self.workspace.writing() as records:
            action = _shown(records.actions, action_id, uid)
            if action.status != "승인대기":
                raise HaruError("ledger.not_pending", id=action.action_id, status=action.status)
            if action.type != "환불요청" or action.order_id not in self.shop.orders:
                raise HaruError("desk.correct.not_a_refund", id=action.action_id)
            if (reason_category, quantity) == (action.reason_category, action.quantity):
                return action
            case = self._case_without(records, action, reason_category, quantity)
            verdict = judge(case)
            if verdict.outcome != "allowed" or verdict.action is None:
                why = explain(verdict, case.state, lang)
                raise HaruError("desk.correct.refused", id=action.action_id, why=why)
            before = {name: getattr(action, name) for name in _CORRECTED}
            history = [*action.earlier_versions, before | {"corrected_by": by, "at": timestamp(self.today)}]
            return records.actions.change(
                action,
                **{name: getattr(verdict.action, name) for name in _CORRECTED},
                detail=detail(verdict.action, case.state, self.shop.rules, "ko"),
                extra=action.extra | {"earlier_versions": history},
            )

    def undo(self, action_id: str, by: str, uid: str | None = None) -> Action:
        """Take back an address change or an exchange."""
        with self.workspace.writing() as records:
            action = _shown(records.actions, action_id, uid)
            if action.type in PAYS_OUT or action.status != "완료":
                raise HaruError("ledger.cannot_undo", id=action.action_id, status=action.status)
            return records.actions.change(action, status="철회", **self._signed(by))

    def move_ticket(self, ticket_id: str, status: TicketStatus, by: str, uid: str | None = None) -> Ticket:
        with self.workspace.writing() as records:
            ticket = _shown(records.tickets, ticket_id, uid)
            if ticket.status == status:
                raise HaruError("ledger.already", id=ticket.ticket_id, status=status)
            return records.tickets.change(ticket, status=status, **self._signed(by))

    def _case_without(self, records: Records, action: Action, reason_category: str, quantity: int) -> Case:
        """The request as if it were made anew, on the day that it was first made."""
        order, rules = self.shop.orders[action.order_id], self.shop.rules
        others = [a for a in records.actions.find(customer_id=order.customer_id) if a.uid != action.uid]
        day = self.today
        if order.delivered_at and action.days_since_delivery is not None:
            day = order.delivered_at + timedelta(days=action.days_since_delivery)
        own = [other for other in others if other.order_id == order.order_id]
        state = OrderState(order, self.shop.products[order.product_id], own, day)
        reason = action.reason or reason_category
        request = Request("refund", order.order_id, "", "", reason, reason_category, quantity)
        free_returns = free_returns_left(self.shop.customers[order.customer_id], others, rules, day)
        return Case(request, state, rules, state.product.stock, free_returns)

    def _payable(self, records: Records, action: Action) -> bool:
        order = self.shop.orders.get(action.order_id)
        return order is not None and still_payable(action, order_state(self.shop, records, order, self.today))

    def _signed(self, by: str) -> dict[str, Any]:
        return {"decided_by": by, "decided_at": timestamp(self.today), "decided_time": time.time()}


def _shown(book: Book[R], record_id: str, uid: str | None) -> R:
    record = book.get(record_id)
    if record is None or uid not in (None, record.uid):
        raise HaruError("ledger.no_such_record", id=record_id)
    return record
