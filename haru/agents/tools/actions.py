"""The tools that write, and the one that reads what they wrote. The model asks; the shop's rules decide."""

from typing import Annotated, Any, Literal, get_args

from langchain.tools import BaseTool, tool
from pydantic import Field, WithJsonSchema

from haru.agents.context import TurnContext
from haru.agents.tools.calling import writes
from haru.agents.tools.orders import OrderId, Runtime, Text, note_ownership
from haru.agents.tools.results import Filed, Refused, Requests, TicketFiled
from haru.shop.records import Action, ReasonCategory, TicketCategory, Urgency
from haru.shop.state import OrderState
from haru.shop.verdicts import Request, Verdict
from haru.trace import RecordMade, RuleCheck
from haru.wording import say
from haru.wording.verdicts import explain

MOST_REQUESTS = 20


def _one_of(choices: Any) -> WithJsonSchema:
    """The model is shown the choices; the rules, not the schema, deal with any other value."""
    return WithJsonSchema({"type": "string", "enum": list(get_args(choices))})


Reason = Annotated[Text, Field(description="고객이 말한 사유. 말하지 않았으면 빈 문자열")]
Category = Annotated[Text, _one_of(ReasonCategory), Field(description="사유의 분류. 사유가 없으면 확인필요")]


@writes
@tool
def change_shipping_address(
    order_id: OrderId,
    new_address: Annotated[Text, Field(description="고객이 쓴 그대로, 동·호수까지. 없으면 빈 문자열")],
    runtime: Runtime,
) -> Filed | Refused:
    """발송 전인 주문의 배송지를 바꾼다."""
    return submit(runtime.context, Request("address", order_id, new_address=new_address))


@writes
@tool
def request_exchange(
    order_id: OrderId,
    new_option: Annotated[Text, Field(description="원하는 옵션(색상/사이즈). 말하지 않았으면 빈 문자열")],
    reason: Reason,
    reason_category: Category,
    runtime: Runtime,
) -> Filed | Refused:
    """배송이 끝난 주문의 교환을 접수한다. 가능 여부와 배송비는 이 도구가 판정한다."""
    request = Request(
        "exchange", order_id, new_option=new_option, reason=reason, reason_category=reason_category
    )
    return submit(runtime.context, request)


@writes
@tool
def request_refund(
    order_id: OrderId,
    reason: Reason,
    reason_category: Category,
    quantity: Annotated[int | None, Field(description="일부만 환불할 때의 개수")] = None,
    *,
    runtime: Runtime,
) -> Filed | Refused:
    """환불을 승인대기로 접수한다. 발송 전 주문은 주문 취소로 접수되고, 이때는 사유가 없어도 된다."""
    request = Request("refund", order_id, reason=reason, reason_category=reason_category, quantity=quantity)
    return submit(runtime.context, request)


@tool
def get_my_requests(runtime: Runtime) -> Requests:
    """로그인한 고객이 접수한 요청과 티켓의 현재 상태를 최근 것부터 조회한다."""
    actions, tickets = runtime.context.counter.requests(MOST_REQUESTS)
    return Requests(
        requests=[_record(runtime.context, action) for action in actions],
        tickets=[ticket.as_dict() for ticket in tickets],
    )


@writes
@tool
def create_ticket(
    category: Annotated[Text, _one_of(TicketCategory), Field(description="문의의 분류")],
    summary: Annotated[Text, Field(description="대화를 보지 않은 상담원도 알 수 있는 요약")],
    urgency: Annotated[
        Text, _one_of(Urgency), Field(description="돈이 잘못 빠져나갔거나 안전 문제면 긴급")
    ] = "보통",
    *,
    runtime: Runtime,
) -> TicketFiled | Refused:
    """다른 도구로 할 수 없는 일을 상담원에게 넘기는 티켓을 만든다."""
    turn = runtime.context
    if not summary.strip():
        question = say("verdicts.ticket.summary_needed", turn.lang)
        return Refused(reason=question, needs_clarification=True, verdict="summary_needed")
    ticket, is_new = turn.counter.file_ticket(
        category if category in get_args(TicketCategory) else "기타",
        summary.strip(),
        urgency if urgency in get_args(Urgency) else "보통",
    )
    record = ticket.as_dict()
    if is_new:
        turn.trace.add(RecordMade(number=ticket.ticket_id, record=record))
    message = say("verdicts.ticket.made" if is_new else "verdicts.ticket.repeated", turn.lang, **record)
    return TicketFiled.model_validate(record | {"duplicate": not is_new, "message": message})


# The tools that change an order, each with the kind of request that it makes.
CHANGES: dict[str, tuple[Literal["address", "exchange", "refund"], BaseTool]] = {
    "change_shipping_address": ("address", change_shipping_address),
    "request_exchange": ("exchange", request_exchange),
    "request_refund": ("refund", request_refund),
}


def submit(turn: TurnContext, request: Request) -> Filed | Refused:
    """Put a request before the rules, which record it if they allow it."""
    note_ownership(turn, request.order_id)
    return as_result(turn, *turn.counter.submit(request, turn.customer_words))


def as_result(turn: TurnContext, verdict: Verdict, state: OrderState | None) -> Filed | Refused:
    """Note the rules' verdict in the trace, and put it into words."""
    words = explain(verdict, state, turn.lang)
    turn.trace.add(RuleCheck(checks=list(verdict.checks), outcome=verdict.outcome, message=words))

    if state and verdict.action and verdict.outcome in ("allowed", "repeated"):
        if verdict.outcome == "allowed":
            turn.trace.add(RecordMade(number=verdict.action.action_id, record=verdict.action.as_dict()))
        news = {"order_amount": state.order.amount, "duplicate": verdict.outcome == "repeated"}
        return Filed.model_validate(_record(turn, verdict.action) | news | {"message": words})

    return Refused(
        reason=words,
        verdict=verdict.code,
        needs_clarification=verdict.outcome == "unclear" or None,
        existing=_record(turn, verdict.action) if verdict.action else None,
        order_id=state and state.order.order_id,
        product_name=state and state.product.name,
        status=state and state.status,
        days_since_delivery=state and state.days_since_delivery,
        **verdict.figures,
    )


def _record(turn: TurnContext, action: Action) -> dict[str, Any]:
    record = action.as_dict()
    if order := turn.counter.shop.orders.get(action.order_id):
        product = turn.counter.shop.products[order.product_id]
        record |= {"product_name": product.name, "product_name_en": product.name_en or None}
        if action.new_option:
            record |= {"from_option": order.option, "to_option": action.new_option}
    return record
