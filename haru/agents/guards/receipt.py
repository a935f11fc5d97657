"""Receipt: the last line of a writing agent's report, built by code from that delegation's tool results."""

import re
from collections.abc import Iterator

from langchain.agents.middleware import wrap_model_call

from haru.agents.middleware import Handler, Request, Response, reply_in, reworded, turn_of
from haru.agents.tools.calling import is_writing
from haru.agents.tools.results import Filed, Other, TicketFiled, read_result
from haru.trace import AnyEvent, Delegation, ToolCall

MARKER = "[시스템 확인]"


@wrap_model_call
def receipt(request: Request, handler: Handler) -> Response:
    turn, response = turn_of(request), handler(request)
    if reply_in(response).tool_calls:
        return response
    report = without_receipts(reply_in(response).text)  # only code writes one
    if not any(map(is_writing, request.tools)) or turn.is_off("receipt"):
        return reworded(response, report)
    turn.passed("receipt")
    delegation = turn.trace.current
    line = receipt_for(turn.trace.inside(delegation))
    if isinstance(delegation, Delegation):
        delegation.receipt = line
    return reworded(response, f"{report}\n{line}".strip())


def receipt_for(events: list[AnyEvent]) -> str:
    return f"{MARKER} {' / '.join(dict.fromkeys(_entries(events))) or '새로 처리되거나 접수된 것은 없음'}"


def _entries(events: list[AnyEvent]) -> Iterator[str]:
    for call in (event for event in events if isinstance(event, ToolCall) and event.writes):
        match read_result(call.result):
            case Filed() as action:
                yield f"처리번호 {action.action_id} · {action.type} · 상태: {action.status}"
            case TicketFiled() as ticket:
                yield f"티켓번호 {ticket.ticket_id} · 상담원 접수"
            case Other():
                yield f"{call.name} 실행됨"


def without_receipts(report: str) -> str:
    return re.sub(r"\[\s*시스템\s*확인\s*\].*", "", report).strip()


def without_marker(answer: str) -> str:
    """The customer sees the number, never the marker."""
    return re.sub(r"\[\s*시스템\s*확인\s*\]\s*", "", answer).strip()
