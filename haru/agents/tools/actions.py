"""The action agent's tools: the only ones that write. The model asks; `haru.shop.eligibility` decides."""

from typing import Annotated, Any, get_args

from pydantic import Field

from haru.agents.context import TurnContext
from haru.agents.tools.base import Result, reads, writes
from haru.agents.tools.orders import OrderId, note_ownership
from haru.shop.records import Action, ReasonCategory, TicketCategory, Urgency
from haru.shop.state import OrderState
from haru.shop.verdicts import Request
from haru.trace import RecordMade, RuleCheck
from haru.wording import say
from haru.wording.verdicts import explain

MOST_REQUESTS = 20


def _one_of(choices: Any, description: str) -> Any:
    """The model is shown the choices; the rules, not the schema, deal with any other value."""
    return Field(description=description, json_schema_extra={"enum": list(get_args(choices))})


Reason = Annotated[str, Field(description="고객이 말한 사유. 말하지 않았으면 빈 문자열")]
Category = Annotated[str, _one_of(ReasonCategory, "사유의 분류. 사유가 없으면 확인필요")]


@writes
def change_shipping_address(
    turn: TurnContext,
    order_id: OrderId,
    new_address: Annotated[str, Field(description="고객이 쓴 그대로의 주소. 동·호수 포함")],
) -> Result:
    """발송 전인 주문의 배송지를 바꾼다."""
    return _submit(turn, Request("address", order_id, new_address=new_address))


@writes
def request_exchange(
    turn: TurnContext,
    order_id: OrderId,
    new_option: Annotated[str, Field(description="원하는 옵션(색상/사이즈). 말하지 않았으면 빈 문자열")],
    reason: Reason,
    reason_category: Category,
) -> Result:
    """배송이 끝난 주문의 교환을 접수한다. 가능 여부와 배송비는 이 도구가 판정한다."""
    request = Request(
        "exchange", order_id, new_option=new_option, reason=reason, reason_category=reason_category
    )
    return _submit(turn, request)


@writes
def request_refund(
    turn: TurnContext,
    order_id: OrderId,
    reason: Reason,
    reason_category: Category,
    quantity: Annotated[int | None, Field(description="일부만 환불할 때의 개수")] = None,
) -> Result:
    """환불을 승인대기로 접수한다. 발송 전 주문은 주문 취소로 접수되고, 이때는 사유가 없어도 된다."""
    request = Request("refund", order_id, reason=reason, reason_category=reason_category, quantity=quantity)
    return _submit(turn, request)


@reads
def get_my_requests(turn: TurnContext) -> Result:
    """로그인한 고객이 접수한 요청과 티켓의 현재 상태를 최근 것부터 조회한다."""
    actions, tickets = turn.counter.requests(MOST_REQUESTS)
    return {
        "ok": True,
        "requests": [_record(turn, action) for action in actions],
        "tickets": [ticket.as_dict() for ticket in tickets],
    }


@writes
def create_ticket(
    turn: TurnContext,
    category: Annotated[str, _one_of(TicketCategory, "문의의 분류")],
    summary: Annotated[str, Field(description="대화를 보지 않은 상담원도 알 수 있는 요약")],
    urgency: Annotated[str, _one_of(Urgency, "돈이 잘못 빠져나갔거나 안전 문제면 긴급")] = "보통",
) -> Result:
    """다른 도구로 할 수 없는 일을 상담원에게 넘기는 티켓을 만든다."""
    if not summary.strip():
        question = say("verdicts.ticket.summary_needed", turn.lang)
        return {"ok": False, "reason": question, "needs_clarification": True, "verdict": "summary_needed"}
    ticket, is_new = turn.counter.file_ticket(
        category if category in get_args(TicketCategory) else "기타",
        summary.strip(),
        urgency if urgency in get_args(Urgency) else "보통",
    )
    record = ticket.as_dict()
    if is_new:
        turn.trace.add(RecordMade(number=ticket.ticket_id, record=record))
    message = say("verdicts.ticket.made" if is_new else "verdicts.ticket.repeated", turn.lang, **record)
    return {"ok": True, **record, "duplicate": not is_new, "message": message}


def _submit(turn: TurnContext, request: Request) -> Result:
    """Put a request before the rules, and put their verdict into words."""
    note_ownership(turn, request.order_id)
    verdict, state = turn.counter.submit(request, turn.customer_words)
    words = explain(verdict, state, turn.lang)
    turn.trace.add(RuleCheck(checks=list(verdict.checks), outcome=verdict.outcome, message=words))

    if state and verdict.action and verdict.outcome in ("allowed", "repeated"):
        if verdict.outcome == "allowed":
            turn.trace.add(RecordMade(number=verdict.action.action_id, record=verdict.action.as_dict()))
        return {
            "ok": True,
            **_record(turn, verdict.action),
            "order_amount": state.order.amount,
            "duplicate": verdict.outcome == "repeated",
            "message": words,
        }

    refusal: Result = {"ok": False, "reason": words, "verdict": verdict.code}
    if verdict.outcome == "unclear":
        refusal["needs_clarification"] = True
    if verdict.action:
        refusal["existing"] = _record(turn, verdict.action)
    return refusal | _cause(state) | dict(verdict.figures)


def _cause(state: OrderState | None) -> Result:
    if state is None:
        return {}
    days = {} if state.days_since_delivery is None else {"days_since_delivery": state.days_since_delivery}
    return {
        "order_id": state.order.order_id,
        "product_name": state.product.name,
        "status": state.status,
        **days,
    }


def _record(turn: TurnContext, action: Action) -> Result:
    left_out = ("customer_id", "customer_words", "detail", "reason")
    facts = {name: value for name, value in action.as_dict().items() if name not in left_out}
    if order := turn.counter.shop.orders.get(action.order_id):
        product = turn.counter.shop.products[order.product_id]
        facts |= {"product_name": product.name, "product_name_en": product.name_en or None}
        if action.new_option:
            facts |= {"from_option": order.option, "to_option": action.new_option}
    return facts
