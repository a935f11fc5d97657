"""Receipt: the last line of the action agent's report, built by code from that delegation's tool results."""

import re
from typing import Any

from haru.agents.context import TurnContext
from haru.agents.reports import attempted_writes
from haru.trace import Delegation

MARKER = "[시스템 확인]"


def receipt_for(delegation: Delegation, turn: TurnContext) -> str | None:
    if turn.is_off("receipt"):
        return None
    turn.passed("receipt")
    made = [_entry(result) for result in attempted_writes(turn.trace.children(delegation)) if result["ok"]]
    return f"{MARKER} {' / '.join(dict.fromkeys(made)) or '새로 처리되거나 접수된 것은 없음'}"


def _entry(result: dict[str, Any]) -> str:
    if "ticket_id" in result:
        return f"티켓번호 {result['ticket_id']} · 상담원 접수"
    return f"처리번호 {result['action_id']} · {result['type']} · 상태: {result['status']}"


def without_receipts(report: str) -> str:
    """Only code writes a receipt. One that a model wrote is dropped."""
    return re.sub(r"\[\s*시스템\s*확인\s*\].*", "", report).strip()


def without_marker(answer: str) -> str:
    """The customer sees the number, never the marker."""
    return re.sub(r"\[\s*시스템\s*확인\s*\]\s*", "", answer).strip()
