"""Finds sentences that say something was done when no record shows it.

It reads wording, so it catches the usual ways of saying so, not every way.
"""

import re
from collections.abc import Callable
from typing import Any

from haru.agents.guards.evidence import Evidence
from haru.shop.records import PAYS_OUT

Record = dict[str, Any]

# Korean: a verb's completed form, unless it goes on as "whether…" or "if…".
_DONE = (
    r"(?:[이가을를은는도]|\s|정상적으로|모두|이미|바로|잘|처리|완료|진행)*"
    r"(?:(?:했|하였|됐|되었|해\s?드렸|해\s?[두놓]었|마쳤|끝났)(?!는지|다면|으면|을|던|더라도|어도|다고|거나)"
    r"|완료(?:입니다|예요|[.!]|$))"
)
# English: "I have", "has been", "was" and the like.
_HAS = (
    r"\b(?:(?:I|we)(?:['’]ve| have)?|(?:has|have) (?:already |now )?been|was|were|(?:is|are) (?:now|already))"
    r" (?:(?:now|already|just|successfully|fully) )*"
)
_FILED = rf"(?:접수|신청){_DONE}|{_HAS}(?:filed|submitted|registered|placed|processed|arranged)"
_NOT_A_CLAIM = re.compile(
    r"\?$|^(?:[^,]*\b(?:if|once|when|until|no|nothing|not)\b)[^,]*$|^(?:if|once|when)\b", re.I
)


def _paid_out(record: Record) -> bool:
    return record["status"] in ("승인완료", "환불완료", "취소완료")


def _of_type(*types: str) -> Callable[[Record], bool]:
    return lambda record: record.get("type") in types


# What a sentence says, and the record that would make it true.
_CLAIMS: list[tuple[str, Callable[[Record], bool]]] = [
    (rf"(?:환불금?|환급|입금|취소|승인){_DONE}|돌려\s?드렸", _paid_out),
    (rf"{_HAS}(?:refunded|cancell?ed|approved|credited)", _paid_out),
    (
        rf"\b(?:refund|cancellation)(?! request)[^,]{{0,40}}(?:{_HAS}|\bis )(?:complete|issued|processed)",
        _paid_out,
    ),
    (rf"교환{_DONE}|{_HAS}(?:exchanged|swapped)", _of_type("교환접수")),
    (rf"(?=.*(?:교환|exchange))(?!.*(?:환불|refund)).*(?:{_FILED})", _of_type("교환접수", "ticket")),
    (
        rf"(?=.*(?:환불|반품|취소|refund|return|cancel))(?!.*(?:교환|exchange)).*(?:{_FILED})",
        _of_type(*PAYS_OUT, "ticket"),
    ),
    (rf"(?:배송지|주소).*(?:(?:변경|수정){_DONE}|바꿨|바꿔\s?드렸)", _of_type("배송지변경")),
    (rf"(?=.*\baddress).*{_HAS}(?:changed|updated)", _of_type("배송지변경")),
    (
        rf"(?:상담원|담당자).*(?:연결|전달){_DONE}|{_HAS}(?:escalated|forwarded)",
        lambda record: "type" in record,
    ),
    (rf"{_FILED}|처리{_DONE}", lambda record: "type" in record or _paid_out(record)),
]
_PATTERNS = [(re.compile(pattern, re.IGNORECASE), holds) for pattern, holds in _CLAIMS]


def false_claims(text: str, evidence: Evidence) -> list[str]:
    found = []
    for sentence in re.split(r"(?<=[.!?])\s+|\n", text.replace("*", "")):
        if _NOT_A_CLAIM.search(sentence):
            continue
        claimed = [holds for pattern, holds in _PATTERNS if pattern.search(sentence)]
        if claimed and not all(any(map(holds, _records_about(sentence, evidence))) for holds in claimed):
            found.append(sentence)
    return found


def _records_about(sentence: str, evidence: Evidence) -> list[Record]:
    """The records and orders that the sentence could be about. One that names a product means that one."""
    lowered = sentence.lower()
    named = {
        order_id for order_id, order in evidence.orders.items() if any(n in lowered for n in _names(order))
    }
    about_a_ticket = re.search(r"t\d{5}|문의|티켓|상담원|담당자|ticket|team|person|agent", lowered)
    return [
        record
        for record in (*evidence.records.values(), *evidence.orders.values())
        if (about_a_ticket if "ticket_id" in record else not named or record["order_id"] in named)
    ]


def _names(order: Record) -> list[str]:
    names = (order["order_id"], order["product_name"], order.get("product_name_en"), *order["keywords"])
    return [name.lower() for name in names if name]
