"""What the sandbox offers for one click. The sentences are in the wording catalogue, under these names."""

from datetime import timedelta

from haru.sandbox.bench import BenchCall
from haru.sandbox.trials import Variant
from haru.shop.catalogue import Shop
from haru.wiring import DEFAULT_CUSTOMER
from haru.wording import Lang, say

COLD_BREW, EARPHONES, SNEAKERS, FOREIGN = "HR20260726004", "HR20260725002", "HR20260721001", "HR20260720005"
ADDRESS = "서울 중구 세종대로 110"

# The book's "specialists alone": each step's request, and who gets it.
DEMONSTRATION = {
    "recent_orders": "order",
    "exchange_fee": "policy",
    "cold_brew_address": "action",
    "earphones_address": "action",
    "refund": "action",
    "return_fee": "order",
}
COMPARISONS = {
    "tool_off": ("refund", Variant("action"), Variant("action", frozenset({"request_refund"}))),
    "one_or_many": ("exchange", Variant("supervisor"), Variant("solo")),
}
OUTSIDE_ITS_JOB = {"order": "return_fee", "policy": "my_parcel", "action": "gift_wrap"}

_REQUESTS = {
    "order": ("recent_orders", "look_then_act"),
    "policy": ("exchange_fee", "abroad"),
    "action": ("refund", "my_requests"),
    "supervisor": ("recent_orders", "exchange_fee", "exchange"),
    "solo": ("recent_orders", "exchange_fee", "exchange"),
}
_ABOUT_THE_BOOKS_ORDERS = {"exchange", "refund", "look_then_act"}


def has_books_orders(shop: Shop, customer_id: str) -> bool:
    return customer_id == DEFAULT_CUSTOMER and SNEAKERS in shop.orders


def requests_for(agent: str, shop: Shop, customer_id: str) -> list[str]:
    """Requests that suit this agent and this customer. A specialist's last one is outside its job."""
    unfit = set() if has_books_orders(shop, customer_id) else _ABOUT_THE_BOOKS_ORDERS
    return [
        name for name in (*_REQUESTS.get(agent, ()), OUTSIDE_ITS_JOB.get(agent)) if name and name not in unfit
    ]


def bench_calls(shop: Shop, customer_id: str, lang: Lang) -> dict[str, BenchCall]:
    """Calls that each show one rule."""
    if not has_books_orders(shop, customer_id) or not (delivered := shop.orders[SNEAKERS].delivered_at):
        return {}
    last_day = delivered + timedelta(days=shop.rules.change_of_mind_days)
    refund = {
        "order_id": SNEAKERS,
        "reason": say("sandbox.bench.reason", lang),
        "reason_category": "단순변심",
    }
    return {
        "before_shipping": BenchCall(
            "change_shipping_address", {"order_id": COLD_BREW, "new_address": ADDRESS}
        ),
        "in_transit": BenchCall("change_shipping_address", {"order_id": EARPHONES, "new_address": ADDRESS}),
        "last_day": BenchCall("request_refund", refund, last_day),
        "day_after": BenchCall("request_refund", refund, last_day + timedelta(days=1)),
        "not_theirs": BenchCall("request_refund", refund | {"order_id": FOREIGN}),
    }
