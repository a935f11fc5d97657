"""요청처리: the one specialist that writes."""

from haru.agents.team.specialist import Specialist, prompt_beside
from haru.agents.tools.actions import (
    change_shipping_address,
    create_ticket,
    get_my_requests,
    request_exchange,
    request_refund,
)
from haru.agents.tools.orders import get_my_orders

action = Specialist(
    "action",
    description="배송지 변경, 교환, 환불·취소, 상담원 연결을 접수하고 접수 내역을 확인한다.",
    description_en="Files address changes, exchanges, refunds, cancellations and tickets; checks on them.",
    prompt=prompt_beside(__file__, "action", "ko"),
    prompt_en=prompt_beside(__file__, "action", "en"),
    tools=[
        change_shipping_address,
        request_exchange,
        request_refund,
        get_my_requests,
        get_my_orders,
        create_ticket,
    ],
    argument="situation",
)
