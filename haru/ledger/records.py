"""Reads and writes one workspace's actions and tickets, inside the caller's transaction."""

import re
import uuid
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from sqlalchemy import ColumnElement, Connection, Table, func, insert, select, update

from haru.ledger import schema
from haru.shop.records import IN_FORCE, Action, Ticket
from haru.wording import HaruError

R = TypeVar("R", Action, Ticket)
# A workspace's note: when the newest conversation had begun, at the last reset of its records.
CLOSED_UP_TO = "closed_up_to"


def closed_up_to(connection: Connection, workspace_id: str) -> float:
    note = select(schema.notes.c.value).filter_by(workspace_id=workspace_id, key=CLOSED_UP_TO)
    return float((connection.scalar(note) or {}).get("time", 0))


def is_open(connection: Connection, workspace_id: str, conversation_id: str) -> bool:
    """A reset closes every conversation, since the numbers in them will be given out again."""
    started = connection.scalar(select(schema.conversations.c.started_time).filter_by(id=conversation_id))
    return started is not None and started > closed_up_to(connection, workspace_id)


@dataclass(frozen=True)
class Book(Generic[R]):
    """One numbered kind of record. A filter is `field=value` or `field=[values]`; None filters nothing."""

    connection: Connection
    workspace_id: str
    table: Table
    record: type[R]
    letter: str  # of its numbers: A00001
    id_field: str

    def find(
        self, *, newest_first: bool = False, limit: int | None = None, offset: int = 0, **filters: Any
    ) -> list[R]:
        number = self.table.c.number
        query = (
            select(self.table)
            .where(*self._where(filters))
            .order_by(number.desc() if newest_first else number)
        )
        rows = self.connection.execute(query.limit(limit).offset(offset or None)).mappings()
        return [self._from_row(dict(row)) for row in rows]

    def decided_since(self, time: float, **filters: Any) -> list[R]:
        query = select(self.table).where(*self._where(filters), self.table.c.decided_time >= time)
        return [self._from_row(dict(row)) for row in self.connection.execute(query).mappings()]

    def count(self, **filters: Any) -> int:
        return self.connection.scalar(select(func.count()).where(*self._where(filters))) or 0

    def get(self, record_id: str) -> R | None:
        number = self.number_in(record_id)
        return next(iter(self.find(number=number)), None) if number else None

    def add(self, record: R) -> R:
        """Store a record under the next number, or under its own if it brings one."""
        if record.conversation_id and not is_open(self.connection, self.workspace_id, record.conversation_id):
            raise HaruError("ledger.conversation_closed")
        number = self.number_in(getattr(record, self.id_field))
        if not number:
            last = self.connection.scalar(select(func.max(self.table.c.number)).where(*self._where({})))
            number = (last or 0) + 1
        row = vars(record) | {"workspace_id": self.workspace_id, "number": number, "uid": uuid.uuid4().hex}
        del row[self.id_field]
        self.connection.execute(insert(self.table), row)
        return self._from_row(row)

    def change(self, record: R, **changes: Any) -> R:
        number = self.number_in(getattr(record, self.id_field))
        self.connection.execute(update(self.table).where(*self._where({"number": number})).values(changes))
        return replace(record, **changes)

    def number_in(self, record_id: str) -> int | None:
        written = re.fullmatch(rf"{self.letter}([0-9]{{1,9}})", record_id.strip().upper())
        return int(written[1]) if written else None

    def _where(self, filters: dict[str, Any]) -> list[ColumnElement[bool]]:
        return [
            self.table.c[name].in_(value) if isinstance(value, list | tuple) else self.table.c[name] == value
            for name, value in ({"workspace_id": self.workspace_id} | filters).items()
            if value is not None
        ]

    def _from_row(self, row: dict[str, Any]) -> R:
        del row["workspace_id"]
        row[self.id_field] = f"{self.letter}{row.pop('number'):05}"
        return self.record(**row)


class Records:
    def __init__(self, connection: Connection, workspace_id: str) -> None:
        self.connection = connection
        self.workspace_id = workspace_id
        self.actions = Book(connection, workspace_id, schema.actions, Action, "A", "action_id")
        self.tickets = Book(connection, workspace_id, schema.tickets, Ticket, "T", "ticket_id")

    def units_exchanged(self, product_id: str) -> int:
        """How much of a product's stock has gone out in exchanges, to any customer."""
        taken = select(func.sum(schema.actions.c.quantity)).where(schema.actions.c.status.in_(IN_FORCE))
        query = taken.filter_by(workspace_id=self.workspace_id, product_id=product_id, type="교환접수")
        return self.connection.scalar(query) or 0
