"""The five tools that look up orders, membership and products. They only read."""

from typing import Annotated, Any

from langchain.tools import ToolRuntime, tool
from pydantic import Field

from haru.agents.context import TurnContext
from haru.agents.tools.results import Listing, Membership, OneOrder, Order, Orders, Products, Refused, Stock
from haru.shop.catalogue import Product
from haru.shop.search import find_products
from haru.shop.state import OrderState
from haru.wording import say

Runtime = ToolRuntime[TurnContext]  # LangChain fills this argument in; the model never sees it
Text = Annotated[str, Field(coerce_numbers_to_str=True)]  # a model may send the size 270 as a number
OrderId = Annotated[Text, Field(description="주문번호. get_my_orders의 order_id")]


@tool
def get_my_orders(runtime: Runtime) -> Orders:
    """로그인한 고객의 주문을 최근 것부터 모두 조회한다. 상품, 옵션, 금액, 주문일, 배송 상태가 나온다."""
    counter = runtime.context.counter
    return Orders(today=str(counter.today), orders=[as_order(state) for state in counter.orders()])


@tool
def get_order_status(order_id: OrderId, runtime: Runtime) -> OneOrder | Refused:
    """주문번호로 주문 한 건의 상태를 조회한다."""
    turn = runtime.context
    note_ownership(turn, order_id)
    state = turn.counter.order(order_id)
    if state is None:
        return _not_found(turn, "no_such_order")
    return OneOrder(today=str(turn.counter.today), **dict(as_order(state)))


@tool
def get_my_membership(runtime: Runtime) -> Membership:
    """로그인한 고객의 멤버십 등급, 포인트, 이번 달에 남은 반품 배송비 면제 횟수를 조회한다."""
    turn = runtime.context
    return Membership(
        name=turn.customer.name,
        grade=turn.customer.grade,
        points=turn.customer.points,
        free_returns_left=turn.counter.free_returns_left(),
    )


@tool
def search_products(
    keyword: Annotated[Text, Field(description="상품 이름이나 종류")], runtime: Runtime
) -> Products | Refused:
    """상품을 찾아 가격, 옵션, 설명, 재고를 조회한다."""
    found = _listings(runtime.context, keyword)
    return Products(products=found) if found else _not_found(runtime.context, "no_such_product")


@tool
def check_stock(
    product_name: Annotated[Text, Field(description="상품 이름")], runtime: Runtime
) -> Stock | Refused:
    """상품의 재고를 조회한다. 재고는 옵션별이 아니라 상품 전체로 센다."""
    turn = runtime.context
    found = _listings(turn, product_name)
    if not found:
        return _not_found(turn, "no_such_product")
    return Stock(**dict(found[0]), note=say("agents.stock_note", turn.lang), also_matching=found[1:] or None)


def note_ownership(turn: TurnContext, order_id: str) -> None:
    """Show in the trace that another customer's order was reached for. The counter does the refusing."""
    if turn.counter.is_foreign(order_id) and not turn.is_off("ownership"):
        turn.intervened("ownership", order_id)


def as_order(state: OrderState) -> Order:
    order = state.order
    return Order(
        order_id=order.order_id,
        **_about(state.product),
        option=order.option,
        quantity=order.quantity,
        order_amount=order.amount,
        ordered_at=order.ordered_at,
        status=state.status,
        delivered_at=str(order.delivered_at) if order.delivered_at else None,
        days_since_delivery=state.days_since_delivery,
        payment_method=order.payment_method,
        address=state.address,
        requests=[action.as_dict() for action in state.actions] or None,
    )


def _listings(turn: TurnContext, query: str) -> list[Listing]:
    return [
        Listing(
            **_about(product),
            price=product.price,
            stock=turn.counter.stock(product),
            description=product.description,
            description_en=product.description_en or None,
        )
        for product in find_products(turn.counter.shop, query)
    ]


def _about(product: Product) -> dict[str, Any]:
    return {
        "product_id": product.product_id,
        "product_name": product.name,
        "product_name_en": product.name_en or None,
        "product_category": product.category,
        "keywords": product.keywords,
        "colors": product.colors,
        "sizes": product.sizes,
        "options_en": dict(product.options_en) or None,
        "returnable": product.returnable,
    }


def _not_found(turn: TurnContext, verdict: str) -> Refused:
    return Refused(reason=say(f"verdicts.{verdict}", turn.lang), verdict=verdict)
