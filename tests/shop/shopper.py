"""A logged-in customer who uses the tools directly, with no model in between."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

from haru.agents.team import BUILT_IN
from haru.agents.tools.calling import call_tool
from haru.ledger.workspaces import Workspace
from haru.wiring import Haru, Setup
from tests.scripted import ADDRESS

MIND = {"reason": "마음이 바뀌었어요", "reason_category": "단순변심"}
DEFECT = {"reason": "망가진 채로 왔어요", "reason_category": "상품하자"}
WRONG_ITEM = {"reason": "다른 물건이 왔어요", "reason_category": "오배송"}
NO_REASON = {"reason": "", "reason_category": "확인필요"}


@dataclass(frozen=True)
class Shopper:
    haru: Haru
    workspace: Workspace
    customer_id: str = "C003"
    today: date | None = None
    lang: str = "ko"

    def use(self, tool, **args):
        turn = self.haru.context(self.workspace, self.customer_id, Setup(today=self.today, lang=self.lang))
        return call_tool(BUILT_IN.tools[tool], args, turn).as_dict()

    def redirect(self, order_id, address=ADDRESS):
        return self.use("change_shipping_address", order_id=order_id, new_address=address)

    def exchange(self, order_id, option, reason=MIND):
        return self.use("request_exchange", order_id=order_id, new_option=option, **reason)

    def refund(self, order_id, reason=MIND, **quantity):
        return self.use("request_refund", order_id=order_id, **reason, **quantity)

    def order(self, order_id):
        return self.use("get_order_status", order_id=order_id)

    def stock(self, product_name):
        return self.use("check_stock", product_name=product_name)["stock"]

    def on_day(self, days, order_id):
        """The same customer, so many days after an order arrived."""
        return replace(self, today=self.haru.shop.orders[order_id].delivered_at + timedelta(days))

    def actions(self):
        with self.workspace.reading() as records:
            return [action.as_dict() for action in records.actions.find()]

    def tickets(self):
        with self.workspace.reading() as records:
            return [ticket.as_dict() for ticket in records.tickets.find()]


def alter(haru, table, key, **changes):
    """Change one customer, product or order, as editing the shop's files would."""
    rows = getattr(haru.shop, table)
    rows[key] = replace(rows[key], **changes)


def holds(result, **expected):
    """Assert that a result has these values, whatever else it has."""
    assert {key: result.get(key) for key in expected} == expected, result
