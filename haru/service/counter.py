"""The service counter: all that the logged-in customer can see and ask for. The tools stand on this."""

from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import NamedTuple

from haru.ledger.records import Records
from haru.ledger.workspaces import Workspace
from haru.shop.catalogue import Customer, Order, Product, Shop
from haru.shop.eligibility import NO_SUCH_ORDER, judge
from haru.shop.fees import free_returns_left
from haru.shop.records import Action, Ticket
from haru.shop.state import OrderState
from haru.shop.verdicts import Case, Request, Verdict
from haru.wording.verdicts import detail


def timestamp(today: date) -> str:
    """The practice date, with the real time of day."""
    return f"{today} {datetime.now():%H:%M:%S}"


def order_state(shop: Shop, records: Records, order: Order, today: date) -> OrderState:
    actions = records.actions.find(customer_id=order.customer_id, order_id=order.order_id)
    return OrderState(order, shop.products[order.product_id], actions, today)


class Account(NamedTuple):
    orders: list[OrderState]
    free_returns_left: int
    actions: list[Action]  # oldest first, as are the tickets
    tickets: list[Ticket]


@dataclass(frozen=True)
class Counter:
    shop: Shop
    workspace: Workspace
    customer: Customer
    today: date
    conversation_id: str | None = None
    checks_ownership: bool = True  # off only where a lesson shows what the check is for

    def orders(self) -> list[OrderState]:
        """The customer's orders, newest first."""
        with self.workspace.reading() as records:
            return self._orders(records.actions.find(customer_id=self.customer.customer_id))

    def account(self, limit: int) -> Account:
        """The orders, the waivers left and the latest records, all as of one moment."""
        customer = self.customer
        with self.workspace.reading() as records:
            actions = records.actions.find(customer_id=customer.customer_id)
            tickets = records.tickets.find(customer_id=customer.customer_id, newest_first=True, limit=limit)
        free_returns = free_returns_left(customer, actions, self.shop.rules, self.today)
        return Account(self._orders(actions), free_returns, actions[-limit:], tickets[::-1])

    def order(self, order_id: str) -> OrderState | None:
        with self.workspace.reading() as records:
            return self._order(records, order_id)

    def is_foreign(self, order_id: str) -> bool:
        """Whether this is another customer's order. For the trace only: no model is told."""
        order = self.shop.orders.get(order_id.strip().upper())
        return order is not None and order.customer_id != self.customer.customer_id

    def stock(self, product: Product) -> int:
        with self.workspace.reading() as records:
            return self._stock(records, product)

    def free_returns_left(self) -> int:
        with self.workspace.reading() as records:
            return self._free_returns_left(records, self.customer)

    def requests(self, limit: int) -> tuple[list[Action], list[Ticket]]:
        """The customer's latest records, newest first."""
        customer_id = self.customer.customer_id
        with self.workspace.reading() as records:
            return (
                records.actions.find(customer_id=customer_id, newest_first=True, limit=limit),
                records.tickets.find(customer_id=customer_id, newest_first=True, limit=limit),
            )

    def submit(self, request: Request, customer_words: list[str]) -> tuple[Verdict, OrderState | None]:
        """Judge a request and, if it is allowed, record it. Nobody else can write in between."""
        with self.workspace.writing() as records:
            verdict, state = self._judge(records, request)
            if verdict.outcome != "allowed" or verdict.action is None or state is None:
                return verdict, state
            action = replace(
                verdict.action,
                detail=detail(verdict.action, state, self.shop.rules, "ko"),
                created_at=timestamp(self.today),
                conversation_id=self.conversation_id,
                customer_words=customer_words or None,
            )
            return replace(verdict, action=records.actions.add(action)), state

    def preview(self, request: Request) -> tuple[Verdict, OrderState | None]:
        """Judge a request, and record nothing."""
        with self.workspace.reading() as records:
            return self._judge(records, request)

    def file_ticket(self, category: str, summary: str, urgency: str) -> tuple[Ticket, bool]:
        """The ticket, and whether it is new: the same one is not filed twice while it is open."""
        customer_id = self.customer.customer_id
        with self.workspace.writing() as records:
            same = records.tickets.find(
                customer_id=customer_id, category=category, summary=summary, status=["접수", "처리중"]
            )
            if same:
                return same[0], False
            ticket = Ticket(
                created_at=timestamp(self.today),
                customer_id=customer_id,
                customer_name=self.customer.masked_name,
                category=category,
                summary=summary,
                urgency=urgency,
                conversation_id=self.conversation_id,
            )
            return records.tickets.add(ticket), True

    def _judge(self, records: Records, request: Request) -> tuple[Verdict, OrderState | None]:
        state = self._order(records, request.order_id)
        if state is None:
            return NO_SUCH_ORDER, None
        free_returns = self._free_returns_left(records, self.shop.customers[state.order.customer_id])
        stock = self._stock(records, state.product)
        return judge(Case(request, state, self.shop.rules, stock, free_returns)), state

    def _orders(self, actions: list[Action]) -> list[OrderState]:
        return [
            OrderState(
                order,
                self.shop.products[order.product_id],
                [action for action in actions if action.order_id == order.order_id],
                self.today,
            )
            for order in self.shop.orders_of(self.customer.customer_id)
        ]

    def _order(self, records: Records, order_id: str) -> OrderState | None:
        order = self.shop.orders.get(order_id.strip().upper())
        if order is None or (self.checks_ownership and self.is_foreign(order_id)):
            return None
        return order_state(self.shop, records, order, self.today)

    def _stock(self, records: Records, product: Product) -> int:
        return max(0, product.stock - records.units_exchanged(product.product_id))

    def _free_returns_left(self, records: Records, customer: Customer) -> int:
        waived = records.actions.find(customer_id=customer.customer_id, fee_waived=True)
        return free_returns_left(customer, waived, self.shop.rules, self.today)
