"""Hand-over: if the action agent neither calls a tool nor asks a question, code files a ticket."""

import re

from haru.agents.context import TurnContext
from haru.agents.tools.actions import create_ticket
from haru.trace import Delegation, ToolCall
from haru.wording import say

_QUESTION = re.compile(
    r"[?？]|(?:알려|말씀해|선택해|골라|여쭤|물어)\s?[주봐]|(?:사유|옵션|주소).{0,12}필요"
    r"|\b(?:tell me|let me know|please (?:ask|provide|specify|choose))\b",
    re.IGNORECASE,
)


def hand_over_if_idle(delegation: Delegation, turn: TurnContext) -> None:
    if turn.failure or turn.is_off("hand_over"):
        return
    called = any(isinstance(e, ToolCall) and not e.by_code for e in turn.trace.children(delegation))
    if called or _QUESTION.search(delegation.report):
        turn.passed("hand_over")
        return
    turn.intervened("hand_over", withheld=delegation.report)
    summary = say("agents.hand_over", turn.lang, request=delegation.request)
    result = create_ticket.run(turn, {"category": "기타", "summary": summary}, by_code=True)
    delegation.report = result.get("message") or result["reason"]
