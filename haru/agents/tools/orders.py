"""The order agent's five tools. They only read. Their docstrings are what the model is told."""

import re
from typing import Annotated

from pydantic import Field

from haru.agents.context import TurnContext
from haru.agents.tools.base import Result, reads
from haru.shop.catalogue import Product
from haru.shop.state import OrderState
from haru.wording import say

OrderId = Annotated[str, Field(description="주문번호. HR로 시작한다")]
MOST_PRODUCTS = 5


@reads
def get_my_orders(turn: TurnContext) -> Result:
    """로그인한 고객의 주문을 최근 것부터 모두 조회한다. 상품, 옵션, 금액, 주문일, 배송 상태가 나온다."""
    orders = [_order(state) for state in turn.counter.orders()]
    return {"ok": True, "today": str(turn.counter.today), "orders": orders}


@reads
def get_order_status(turn: TurnContext, order_id: OrderId) -> Result:
    """주문번호로 주문 한 건의 상태를 조회한다."""
    note_ownership(turn, order_id)
    state = turn.counter.order(order_id)
    if state is None:
        return {"ok": False, "reason": say("verdicts.no_such_order", turn.lang), "verdict": "no_such_order"}
    return {"ok": True, "today": str(turn.counter.today), **_order(state)}


@reads
def get_my_membership(turn: TurnContext) -> Result:
    """로그인한 고객의 멤버십 등급, 포인트, 이번 달에 남은 반품 배송비 면제 횟수를 조회한다."""
    customer = turn.counter.customer
    return {
        "ok": True,
        "name": customer.name,
        "grade": customer.grade,
        "points": customer.points,
        "free_returns_left": turn.counter.free_returns_left(),
    }


@reads
def search_products(
    turn: TurnContext, keyword: Annotated[str, Field(description="상품 이름이나 종류")]
) -> Result:
    """상품을 찾아 가격, 옵션, 설명, 재고를 조회한다."""
    found = _best_matches(turn, keyword)
    if not found:
        return _no_such_product(turn)
    return {"ok": True, "products": [_product(turn, product) for product in found]}


@reads
def check_stock(turn: TurnContext, product_name: Annotated[str, Field(description="상품 이름")]) -> Result:
    """상품의 재고를 조회한다. 재고는 옵션별이 아니라 상품 전체로 센다."""
    found = _best_matches(turn, product_name)
    if not found:
        return _no_such_product(turn)
    best, *others = (_product(turn, product) for product in found)
    return {"ok": True, **best, "note": say("agents.stock_note", turn.lang), "also_matching": others or None}


def note_ownership(turn: TurnContext, order_id: str) -> None:
    """Show in the trace that another customer's order was reached for. The counter does the refusing."""
    if turn.counter.is_foreign(order_id) and not turn.is_off("ownership"):
        turn.intervened("ownership", order_id)


def about(product: Product) -> Result:
    return {
        "product_id": product.product_id,
        "product_name": product.name,
        "product_name_en": product.name_en or None,
        "product_category": product.category,
        "keywords": list(product.keywords),
        "colors": list(product.colors),
        "sizes": list(product.sizes),
        "options_en": dict(product.options_en) or None,
        "returnable": product.returnable,
    }


def _order(state: OrderState) -> Result:
    order = state.order
    requests = [
        {"action_id": a.action_id, "type": a.type, "status": a.status, "new_option": a.new_option}
        for a in state.actions
    ]
    return {
        "order_id": order.order_id,
        **about(state.product),
        "option": order.option,
        "quantity": order.quantity,
        "order_amount": order.amount,
        "ordered_at": order.ordered_at,
        "status": state.status,
        "delivered_at": str(order.delivered_at) if order.delivered_at else None,
        "days_since_delivery": state.days_since_delivery,
        "payment_method": order.payment_method,
        "address": state.address,
        "requests": requests or None,
    }


def _product(turn: TurnContext, product: Product) -> Result:
    return {
        **about(product),
        "price": product.price,
        "stock": turn.counter.stock(product),
        "description": product.description,
        "description_en": product.description_en or None,
    }


def _no_such_product(turn: TurnContext) -> Result:
    return {"ok": False, "reason": say("verdicts.no_such_product", turn.lang), "verdict": "no_such_product"}


def _best_matches(turn: TurnContext, query: str) -> list[Product]:
    """The products whose names the query holds most of. A whole sentence will do as a query."""
    query = query.lower()
    words = re.findall(r"\w+", query)

    def score(product: Product) -> int:
        names = (product.name, product.name_en, product.product_id, product.category, *product.keywords)
        parts = {part for name in names for part in re.findall(r"\w+", name.lower())}
        whole = any(name and name.lower() in query for name in (product.name, product.name_en))
        return 100 * whole + sum(max((_shared(word, part) for part in parts), default=0) for word in words)

    scored = sorted(((score(p), p) for p in turn.counter.shop.products.values()), key=lambda pair: -pair[0])
    return [product for points, product in scored[:MOST_PRODUCTS] if points and points * 2 > scored[0][0]]


def _shared(word: str, part: str) -> int:
    """How many letters a word shares with part of a name. Korean joins words, so it may lie inside."""
    if word.isascii():
        return min(len(word), 4) if len(word) > 2 and word.rstrip("s") == part.rstrip("s") else 0
    shorter, longer = sorted((word, part), key=len)
    return len(shorter) if shorter in longer and (len(shorter) > 1 or word == part) else 0
