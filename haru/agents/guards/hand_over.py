"""Hand-over: if an agent that writes neither acts nor needs the customer's answer, code files a ticket."""

import re

from langchain.agents.middleware import wrap_model_call

from haru.agents.context import TurnContext
from haru.agents.facts.wishes import lacks_a_detail, read
from haru.agents.middleware import Handler, Request, Response, reply_in, turn_of, written_by_code
from haru.agents.tools.actions import CHANGES, create_ticket
from haru.agents.tools.calling import call_tool
from haru.agents.tools.results import NotDone, TicketFiled
from haru.trace import Delegation, ToolCall
from haru.wording import say

_ASKS = re.compile(
    r"[?？]|(?:알려|말씀해|선택해|골라|적어|입력해|확인해|정해|보내)\s?[주줘]|여쭤|여쭙"
    r"|물어|문의해|필요|받아야|알아야|알 수 없"
    r"|(?:사유|이유|옵션|사이즈|색상|주소|배송지|수량|정보).{0,12}(?:없|않|빠|누락|부족|불명|미제공|미정|몰라|모르)"
    r"|\b(?:tell me|let me know|ask|provide|specify|choose|confirm|clarify|needs?|needed|require[sd]?|missing"
    r"|which|unclear|unknown|waiting|awaiting|once I|not (?:given|said|stated|provided|specified))\b",
    re.IGNORECASE,
)


@wrap_model_call
def hand_over(request: Request, handler: Handler) -> Response:
    turn, response = turn_of(request), handler(request)
    reply, delegation = reply_in(response), turn.trace.current
    files = any(getattr(tool, "name", "") in (*CHANGES, create_ticket.name) for tool in request.tools)
    if reply.tool_calls or not files or not isinstance(delegation, Delegation):
        return response
    if turn.failure or turn.is_off("hand_over"):
        return response
    acted = any(isinstance(e, ToolCall) and not e.by_code for e in turn.trace.inside(delegation))
    if acted or _ASKS.search(reply.text) or _nothing_to_file_yet(turn, delegation.request):
        turn.passed("hand_over")
        return response
    turn.intervened("hand_over", withheld=str(reply.text))
    summary = say("agents.hand_over", turn.lang, request=delegation.request)
    result = call_tool(create_ticket, {"category": "기타", "summary": summary}, turn)
    return written_by_code(result.words) if isinstance(result, TicketFiled | NotDone) else response


def _nothing_to_file_yet(turn: TurnContext, request: str) -> bool:
    """Whatever the agent wrote: the customer only asked, said no, or has yet to give a detail."""
    reading = read(turn.customer_words[-1] if turn.dialogue else request, turn)
    requests = [want for want in reading.wants if want.mood == "request"]
    if requests:
        return all(map(lacks_a_detail, requests))
    only_asks = bool(reading.wants) and all(
        want.intent not in ("ticket", "unknown") for want in reading.wants
    )
    return only_asks or reading.reply == "no" or reading.holds_back
