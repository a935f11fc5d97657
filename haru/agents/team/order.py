"""주문조회: it looks things up, and can change nothing."""

from haru.agents.team.specialist import Specialist, prompt_beside
from haru.agents.tools.orders import (
    check_stock,
    get_my_membership,
    get_my_orders,
    get_order_status,
    search_products,
)

order = Specialist(
    "order",
    description="주문과 배송 상태, 고객의 등급과 포인트, 상품과 재고를 조회한다.",
    description_en="Looks up orders and deliveries, the customer's grade and points, products and stock.",
    prompt=prompt_beside(__file__, "order", "ko"),
    prompt_en=prompt_beside(__file__, "order", "en"),
    tools=[get_my_orders, get_order_status, get_my_membership, search_products, check_stock],
)
