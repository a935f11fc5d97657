"""The approval desk: what only a person may do. No agent can reach this module."""

import time
from dataclasses import dataclass
from datetime import date
from typing import Any

from haru.ledger.records import Book, R, Records
from haru.ledger.workspaces import Workspace
from haru.service.counter import order_state, timestamp
from haru.shop.approval import still_payable
from haru.shop.catalogue import Shop
from haru.shop.records import PAYS_OUT, Action, Ticket, TicketStatus
from haru.wording import HaruError


@dataclass(frozen=True)
class Desk:
    """Each method takes the `uid` of the record as it was shown, so that a stale click changes nothing."""

    shop: Shop
    workspace: Workspace
    today: date

    def decide(
        self, action_id: str, approve: bool, by: str, note: str = "", uid: str | None = None
    ) -> Action:
        """Approve or reject a refund or cancellation, exactly once."""
        with self.workspace.writing() as records:
            action = _shown(records.actions, action_id, uid)
            if action.status != "승인대기":
                raise HaruError("ledger.not_pending", id=action.action_id, status=action.status)
            if approve and not self._payable(records, action):
                raise HaruError("ledger.order_changed", id=action.action_id, order_id=action.order_id)
            status = "승인완료" if approve else "반려"
            return records.actions.change(
                action, status=status, note=note.strip() or None, **self._signed(by)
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
