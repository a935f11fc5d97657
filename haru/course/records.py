"""The records, as the book's lists and files."""

from dataclasses import dataclass
from typing import Any, Literal

from haru.ledger.transfer import to_json
from haru.shop.records import Record
from haru.wiring import current_haru
from haru.wording import HaruError, say


@dataclass(frozen=True)
class RecordFile:
    """A view of the ledger that behaves like one of the book's JSON files."""

    kind: Literal["actions", "tickets"]

    @property
    def name(self) -> str:
        return f"{self.kind}.json"

    def __str__(self) -> str:
        return self.name

    def records(self, **filters: Any) -> list[Record]:
        with current_haru().ledger.workspace().reading() as records:
            return list(getattr(records, self.kind).find(**filters))

    def exists(self) -> bool:
        return bool(self.records(limit=1))

    def read_text(self, encoding: str | None = None) -> str:
        return to_json(self.records())

    def unlink(self, missing_ok: bool = False) -> None:
        """Clear this kind of record alone. Its numbers start again."""
        if not missing_ok and not self.exists():
            raise FileNotFoundError(self.name)
        current_haru().ledger.workspace().reset(self.kind)


ACTIONS_PATH = RecordFile("actions")
TICKETS_PATH = RecordFile("tickets")


def load_actions() -> list[dict[str, Any]]:
    return [action.as_dict() for action in ACTIONS_PATH.records()]


def load_tickets() -> list[dict[str, Any]]:
    return [ticket.as_dict() for ticket in TICKETS_PATH.records()]


def pending_approvals() -> list[dict[str, Any]]:
    return [action.as_dict() for action in ACTIONS_PATH.records(status="승인대기")]


def decide(action_id: str, approve: bool, by: str = "상담원", note: str = "") -> dict[str, Any]:
    """Approve or reject a refund, once. Returns the record, or `{"ok": False, "reason": …}`."""
    if approve not in (True, False):  # any text, even "n", would count as yes
        return {"ok": False, "reason": say("ledger.yes_or_no", "ko")}
    app = current_haru()
    try:
        return app.desk(app.ledger.workspace()).decide(str(action_id), approve, by, note).as_dict()
    except HaruError as error:
        return {"ok": False, "reason": error.message("ko")}


def reset_records() -> None:
    """Numbering starts again at A00001 and T00001."""
    current_haru().ledger.workspace().reset()
