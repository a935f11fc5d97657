"""Stored conversations. A turn is two JSON values here; `haru.chat` gives them meaning."""

import time
import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from sqlalchemy import Select, bindparam, func, insert, select, update

from haru.ledger.database import Database
from haru.ledger.records import closed_up_to, is_open
from haru.ledger.schema import conversations, turns, workspaces
from haru.ledger.workspaces import Workspace
from haru.wording import HaruError

_EXISTS = select(conversations.c.id).filter_by(id=bindparam("this"))
_ITS = turns.c.conversation_id == bindparam("this")
_LAST_TURN = select(func.max(turns.c.number)).where(_ITS)
_ADD_TURN = insert(turns)
_FINISH_TURN = update(turns).where(_ITS, turns.c.number == bindparam("at"))
_WITH_TURNS = (
    select(conversations, workspaces.c.kind, workspaces.c.owner, turns.c.shown)
    .select_from(conversations.join(workspaces).outerjoin(turns))
    .where(conversations.c.id.in_(bindparam("ids", expanding=True)))
    .order_by(turns.c.number)
)


@dataclass(frozen=True)
class Conversation:
    workspace: Workspace
    id: str
    customer_id: str
    started_time: float

    def is_open(self) -> bool:
        """False once the records have been reset. It can still be read, but takes no turn and no record."""
        with self.workspace.database.reading() as connection:
            return is_open(connection, self.workspace.id, self.id)

    def add_turn(self, shown: dict[str, Any]) -> int:
        """Store a turn as it begins, so that the message outlives a crash. Returns its number."""
        with self.workspace.writing() as records:
            if not records.connection.scalar(_EXISTS, {"this": self.id}):
                raise HaruError("ledger.workspace_gone")
            if not is_open(records.connection, self.workspace.id, self.id):
                raise HaruError("ledger.conversation_closed")
            number = (records.connection.scalar(_LAST_TURN, {"this": self.id}) or 0) + 1
            row: dict[str, Any] = {"conversation_id": self.id, "number": number, "shown": shown}
            records.connection.execute(_ADD_TURN, row | {"messages": []})
            return number

    def finish_turn(self, number: int, shown: dict[str, Any], messages: list[dict[str, Any]]) -> None:
        with self.workspace.writing() as records:
            turn = {"this": self.id, "at": number, "shown": shown, "messages": messages}
            records.connection.execute(_FINISH_TURN, turn)

    def shown(self, last: int | None = None) -> list[dict[str, Any]]:
        return self._column("shown", last)

    def messages(self, last: int, before: int | None = None) -> list[dict[str, Any]]:
        """The model's messages of the last few turns, or of the last few before the turn of that number."""
        return [message for turn in self._column("messages", last, before) for message in turn]

    def _column(self, name: str, last: int | None, before: int | None = None) -> list[Any]:
        with self.workspace.database.reading() as connection:
            return list(connection.scalars(_latest(name, last, before), {"this": self.id}).all())[::-1]


def start_conversation(workspace: Workspace, customer_id: str, since: float | None = None) -> Conversation:
    """`since` backdates it, for one that opens with news from the desk."""
    with workspace.writing() as records:
        # After the last reset, whatever the clock says.
        started = max(since or time.time(), closed_up_to(records.connection, workspace.id) + 0.001)
        row = {"id": uuid.uuid4().hex, "customer_id": customer_id, "started_time": started}
        records.connection.execute(insert(conversations).values(workspace_id=workspace.id, **row))
    return Conversation(workspace, str(row["id"]), customer_id, started)


def find_conversations(workspace: Workspace, limit: int = 50, **filters: str) -> list[Conversation]:
    """A workspace's conversations, newest first; filter by `id` or `customer_id`."""
    with workspace.database.reading() as connection:
        rows = connection.execute(_newest(limit, *filters), {"workspace_id": workspace.id, **filters}).all()
    return [Conversation(workspace, row.id, row.customer_id, row.started_time) for row in rows]


def shown_in(database: Database, conversation_ids: Sequence[str]) -> dict[Conversation, list[dict[str, Any]]]:
    """Those of these conversations that are still there, each with its turns, all in one reading."""
    with database.reading() as connection:
        rows = connection.execute(_WITH_TURNS, {"ids": conversation_ids}).all()
    found: dict[Conversation, list[dict[str, Any]]] = {}
    for row in rows:
        workspace = Workspace(database, row.workspace_id, row.kind, row.owner)
        shown = found.setdefault(Conversation(workspace, row.id, row.customer_id, row.started_time), [])
        shown += [row.shown] if row.shown else []
    return found


@lru_cache(maxsize=256)
def _latest(column: str, last: int | None, before: int | None) -> Select[Any]:
    query = select(turns.c[column]).where(_ITS).order_by(turns.c.number.desc()).limit(last)
    return query.where(turns.c.number < before) if before else query


@lru_cache(maxsize=256)
def _newest(limit: int, *filters: str) -> Select[Any]:
    query = select(conversations).filter_by(**{name: bindparam(name) for name in ("workspace_id", *filters)})
    return query.order_by(conversations.c.started_time.desc()).limit(limit)
