"""The two kinds of record that a conversation can leave behind: actions and tickets."""

from dataclasses import dataclass, field, fields
from typing import Any, Literal

ActionType = Literal["배송지변경", "교환접수", "환불요청", "주문취소요청"]
ActionStatus = Literal["완료", "승인대기", "승인완료", "반려", "철회"]
ReasonCategory = Literal["단순변심", "상품하자", "오배송", "확인필요"]
TicketCategory = Literal["계정결제", "상담원연결", "배송", "보상", "기타"]
TicketStatus = Literal["접수", "처리중", "완료"]
Urgency = Literal["보통", "긴급"]

IN_FORCE = ("완료", "승인대기", "승인완료")  # a rejected or undone action has no effect
PAYS_OUT: tuple[ActionType, ...] = ("환불요청", "주문취소요청")  # these wait for a person


@dataclass(frozen=True, kw_only=True)
class Record:
    # Numbers start again after a reset; this never repeats, so a stale click cannot hit a newer record.
    uid: str = ""
    conversation_id: str | None = None
    decided_time: float | None = None  # by the real clock, to place the decision in the chat
    extra: dict[str, Any] = field(default_factory=dict)  # an imported record's unknown fields

    def as_dict(self) -> dict[str, Any]:
        """The record as the course's JSON files hold it, without the fields that do not apply."""
        own = (f.name for f in fields(self) if f.name not in _BOOKKEEPING)
        return {name: value for name in own if (value := getattr(self, name)) is not None} | self.extra


_BOOKKEEPING = {f.name for f in fields(Record)}


@dataclass(frozen=True, kw_only=True)
class Action(Record):
    action_id: str = ""  # given by the ledger
    type: ActionType
    customer_id: str
    order_id: str
    detail: str = ""
    status: ActionStatus
    created_at: str = ""
    decided_by: str | None = None
    decided_at: str | None = None
    note: str | None = None  # the decider's
    product_id: str | None = None
    new_address: str | None = None
    new_option: str | None = None
    reason: str | None = None
    reason_category: str | None = None
    quantity: int | None = None
    fee: int | None = None
    fee_waived: bool | None = None
    refund_amount: int | None = None
    days_since_delivery: int | None = None
    customer_words: list[str] | None = None

    @property
    def earlier_versions(self) -> list[dict[str, Any]]:
        """What it said before each of the approver's corrections, oldest first."""
        versions = self.extra.get("earlier_versions")
        return [each for each in versions if isinstance(each, dict)] if isinstance(versions, list) else []


@dataclass(frozen=True, kw_only=True)
class Ticket(Record):
    ticket_id: str = ""  # given by the ledger
    created_at: str = ""
    customer_id: str
    customer_name: str  # masked
    category: str
    summary: str
    urgency: str = "보통"
    status: TicketStatus = "접수"
    decided_by: str | None = None
    decided_at: str | None = None


@dataclass(frozen=True)
class Mark:
    """What it takes to tell later how the records stood. An action is decided once, and says when."""

    actions: int = 0  # the last number given out
    tickets: int = 0
    # A ticket may move many times, so those of the customer's that have moved are noted, by number.
    moved: dict[int, dict[str, Any]] = field(default_factory=dict)
