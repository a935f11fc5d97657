"""Reads and writes one workspace's actions and tickets, inside the caller's transaction."""

import re
import uuid
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any, Generic, TypeVar

from sqlalchemy import ColumnElement, Connection, Select, Table, bindparam, func, insert, select, update

from haru.ledger import schema
from haru.shop.records import IN_FORCE, Action, Ticket
from haru.wording import HaruError

R = TypeVar("R", Action, Ticket)
# A workspace's note: when the newest conversation had begun, at the last reset of its records.
CLOSED_UP_TO = "closed_up_to"
Shape = tuple[tuple[str, bool], ...]  # the fields that a query filters by, and whether each by a list

_NOTE = select(schema.notes.c.value).filter_by(workspace_id=bindparam("workspace_id"), key=bindparam("key"))
_STARTED = select(schema.conversations.c.started_time).filter_by(id=bindparam("id"))
_EXCHANGED = (
    select(func.sum(schema.actions.c.quantity))
    .where(schema.actions.c.status.in_(IN_FORCE))
    .filter_by(workspace_id=bindparam("workspace_id"), product_id=bindparam("product_id"), type="교환접수")
)


def read_note(connection: Connection, workspace_id: str, key: str) -> Any:
    return connection.scalar(_NOTE, {"workspace_id": workspace_id, "key": key})


def closed_up_to(connection: Connection, workspace_id: str) -> float:
    return float((read_note(connection, workspace_id, CLOSED_UP_TO) or {}).get("time", 0))


def is_open(connection: Connection, workspace_id: str, conversation_id: str) -> bool:
    """A reset closes every conversation, since the numbers in them will be given out again."""
    started = connection.scalar(_STARTED, {"id": conversation_id})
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
        shape, values = self._filters(filters)
        query = _finding(self.table, shape, newest_first, limit, offset)
        return [self._from_row(dict(row)) for row in self.connection.execute(query, values).mappings()]

    def decided_since(self, time: float, **filters: Any) -> list[R]:
        shape, values = self._filters(filters)
        rows = self.connection.execute(_decided(self.table, shape), values | {"since": time})
        return [self._from_row(dict(row)) for row in rows.mappings()]

    def count(self, **filters: Any) -> int:
        shape, values = self._filters(filters)
        return self.connection.scalar(select(func.count()).where(*_where(self.table, shape)), values) or 0

    def last_number(self) -> int:
        return self.connection.scalar(_last(self.table), {"workspace_id": self.workspace_id}) or 0

    def get(self, record_id: str) -> R | None:
        number = self.number_in(record_id)
        return next(iter(self.find(number=number)), None) if number else None

    def add(self, record: R) -> R:
        """Store a record under the next number, or under its own if it brings one."""
        if record.conversation_id and not is_open(self.connection, self.workspace_id, record.conversation_id):
            raise HaruError("ledger.conversation_closed")
        number = self.number_in(getattr(record, self.id_field)) or self.last_number() + 1
        row = vars(record) | {"workspace_id": self.workspace_id, "number": number, "uid": uuid.uuid4().hex}
        del row[self.id_field]
        self.connection.execute(insert(self.table), row)
        return self._from_row(row)

    def change(self, record: R, **changes: Any) -> R:
        number = self.number_in(getattr(record, self.id_field))
        this = update(self.table).filter_by(workspace_id=self.workspace_id, number=number)
        self.connection.execute(this.values(changes))
        return replace(record, **changes)

    def number_in(self, record_id: str) -> int | None:
        written = re.fullmatch(rf"{self.letter}([0-9]{{1,9}})", record_id.strip().upper())
        return int(written[1]) if written else None

    def _filters(self, filters: dict[str, Any]) -> tuple[Shape, dict[str, Any]]:
        given = {name: value for name, value in filters.items() if value is not None}
        given["workspace_id"] = self.workspace_id
        return tuple((name, isinstance(value, list | tuple)) for name, value in given.items()), given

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
        asked = {"workspace_id": self.workspace_id, "product_id": product_id}
        return self.connection.scalar(_EXCHANGED, asked) or 0


def _where(table: Table, shape: Shape) -> list[ColumnElement[bool]]:
    return [
        table.c[name].in_(bindparam(name, expanding=True)) if is_list else table.c[name] == bindparam(name)
        for name, is_list in shape
    ]


# Building a statement takes longer than running it, so each is built once.


@lru_cache(maxsize=256)
def _finding(table: Table, shape: Shape, newest_first: bool, limit: int | None, offset: int) -> Select[Any]:
    order = table.c.number.desc() if newest_first else table.c.number
    return select(table).where(*_where(table, shape)).order_by(order).limit(limit).offset(offset or None)


@cache
def _decided(table: Table, shape: Shape) -> Select[Any]:
    return select(table).where(*_where(table, shape), table.c.decided_time >= bindparam("since"))


@cache
def _last(table: Table) -> Select[int]:
    return select(func.max(table.c.number)).filter_by(workspace_id=bindparam("workspace_id"))
