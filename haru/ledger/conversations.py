"""Stored conversations. A turn is two JSON values here; `haru.chat` gives them meaning."""

import time
import uuid
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Column, func, insert, select, update

from haru.ledger.records import closed_up_to, is_open
from haru.ledger.schema import conversations, turns
from haru.ledger.workspaces import Workspace
from haru.wording import HaruError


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
            if not records.connection.scalar(select(conversations.c.id).filter_by(id=self.id)):
                raise HaruError("ledger.workspace_gone")
            if not is_open(records.connection, self.workspace.id, self.id):
                raise HaruError("ledger.conversation_closed")
            last = select(func.max(turns.c.number)).where(turns.c.conversation_id == self.id)
            number = (records.connection.scalar(last) or 0) + 1
            row = insert(turns).values(conversation_id=self.id, number=number, shown=shown, messages=[])
            records.connection.execute(row)
            return number

    def finish_turn(self, number: int, shown: dict[str, Any], messages: list[dict[str, Any]]) -> None:
        with self.workspace.writing() as records:
            turn = update(turns).filter_by(conversation_id=self.id, number=number)
            records.connection.execute(turn.values(shown=shown, messages=messages))

    def shown(self, last: int | None = None) -> list[dict[str, Any]]:
        return self._column(turns.c.shown, last)

    def messages(self, last: int, before: int | None = None) -> list[dict[str, Any]]:
        """The model's messages of the last few turns, or of the last few before the turn of that number."""
        return [message for turn in self._column(turns.c.messages, last, before) for message in turn]

    def _column(self, column: Column[Any], last: int | None, before: int | None = None) -> list[Any]:
        query = select(column).where(turns.c.conversation_id == self.id).order_by(turns.c.number.desc())
        if before:
            query = query.where(turns.c.number < before)
        with self.workspace.database.reading() as connection:
            return list(connection.scalars(query.limit(last)))[::-1]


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
    query = select(conversations).filter_by(workspace_id=workspace.id, **filters)
    with workspace.database.reading() as connection:
        rows = connection.execute(query.order_by(conversations.c.started_time.desc()).limit(limit))
        return [Conversation(workspace, row.id, row.customer_id, row.started_time) for row in rows]
