"""Workspaces. Every record belongs to one, and numbering starts at A00001 in each."""

import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Literal

from sqlalchemy import Connection, bindparam, delete, func, insert, or_, select, update
from sqlalchemy.dialects import postgresql, sqlite

from haru.ledger.database import Database
from haru.ledger.records import CLOSED_UP_TO, Records, read_note
from haru.ledger.schema import actions, conversations, notes, tickets, workspaces
from haru.wording import HaruError

# shared: the dashboard's own. personal: one visitor's or student's. scratch: for experiments; it expires.
Kind = Literal["shared", "personal", "scratch"]

# Building a statement takes longer than running it, so those that every page runs are built once.
_THIS = workspaces.c.id == bindparam("this")
_FIND = select(workspaces).where(_THIS)
_REVISION = select(workspaces.c.revision).where(_THIS)
_TOUCH = update(workspaces).where(_THIS).values(revision=workspaces.c.revision + 1)
_DROP_NOTE = delete(notes).filter_by(workspace_id=bindparam("workspace_id"), key=bindparam("key"))
_ADD_NOTE = insert(notes)


@dataclass(frozen=True)
class Workspace:
    database: Database = field(repr=False)
    id: str
    kind: Kind
    owner: str | None = None  # the workspace of whoever this scratch one belongs to

    @contextmanager
    def reading(self) -> Iterator[Records]:
        with self.database.reading() as connection:
            yield Records(connection, self.id)

    @contextmanager
    def writing(self) -> Iterator[Records]:
        """A transaction that no other writer in this workspace can overlap, in any process."""
        with self.database.writing() as connection:
            self._lock(connection)
            yield Records(connection, self.id)

    def _lock(self, connection: Connection) -> None:
        # Updating the workspace's row locks it until the transaction ends.
        if not connection.execute(_TOUCH, {"this": self.id, "used_time": time.time()}).rowcount:
            raise HaruError("ledger.workspace_gone")

    def revision(self) -> int:
        """A number that changes with every write, for pages to poll."""
        with self.database.reading() as connection:
            return connection.scalar(_REVISION, {"this": self.id}) or 0

    def reset(self, *kinds: Literal["actions", "tickets", "conversations", "notes"]) -> None:
        """Clear the named kinds, or else both kinds of record. Numbers start again; conversations close."""
        tables = {table.name: table for table in (actions, tickets, conversations, notes)}
        with self.writing() as records:
            for kind in kinds or ("actions", "tickets"):
                records.connection.execute(delete(tables[kind]).where(tables[kind].c.workspace_id == self.id))
            newest = select(func.max(conversations.c.started_time)).filter_by(workspace_id=self.id)
            if {"actions", "tickets"} & set(kinds or tables) and (last := records.connection.scalar(newest)):
                self._keep(records.connection, CLOSED_UP_TO, {"time": last})

    def note(self, key: str) -> Any:
        """A small JSON value kept with the workspace, such as lesson progress. None if there is none."""
        with self.database.reading() as connection:
            return read_note(connection, self.id, key)

    def keep_note(self, key: str, value: Any) -> None:
        with self.writing() as records:
            self._keep(records.connection, key, value)

    def change_note(self, key: str, change: Callable[[Any], Any]) -> Any:
        """Read a note and keep what `change` makes of it, with no other writer in between."""
        with self.writing() as records:
            value = change(read_note(records.connection, self.id, key))
            self._keep(records.connection, key, value)
        return value

    def _keep(self, connection: Connection, key: str, value: Any) -> None:
        place = {"workspace_id": self.id, "key": key}
        connection.execute(_DROP_NOTE, place)
        connection.execute(_ADD_NOTE, place | {"value": value})


class Ledger:
    def __init__(self, database: Database) -> None:
        self.database = database

    def find(self, workspace_id: str) -> Workspace | None:
        with self.database.reading() as connection:
            row = connection.execute(_FIND, {"this": workspace_id}).first()
        return Workspace(self.database, row.id, row.kind, row.owner) if row else None

    def workspace(
        self, workspace_id: str = "default", kind: Kind = "shared", owner: str | None = None
    ) -> Workspace:
        """The workspace of this name, made if it is new."""
        if found := self.find(workspace_id):
            return found
        with self.database.writing() as connection:
            dialect = sqlite if connection.dialect.name == "sqlite" else postgresql
            row = {"id": workspace_id, "kind": kind, "owner": owner, "revision": 0, "used_time": time.time()}
            connection.execute(dialect.insert(workspaces).values(row).on_conflict_do_nothing())
        return Workspace(self.database, workspace_id, kind, owner)

    def scratch(self, name: str | None = None, owner: str | None = None) -> Workspace:
        """An owner's scratch workspace of this name; with no name, a fresh one."""
        return self.workspace(_scratch_id(name or uuid.uuid4().hex, owner), "scratch", owner)

    def scratch_to_read(self, name: str, owner: str) -> Workspace:
        """The same without making it. One that is not there reads as empty."""
        return Workspace(self.database, _scratch_id(name, owner), "scratch", owner)

    def unused(self, kind: Kind, seconds: float) -> list[str]:
        """The workspaces of a kind that nobody has written to for so long."""
        idle = select(workspaces.c.id).where(workspaces.c.used_time < time.time() - seconds)
        with self.database.reading() as connection:
            return list(connection.scalars(idle.filter_by(kind=kind)))

    def drop(self, workspace_id: str) -> None:
        """Remove a workspace with all that it holds, and the scratch ones that it owns."""
        doomed = or_(workspaces.c.id == workspace_id, workspaces.c.owner == workspace_id)
        with self.database.writing() as connection:
            connection.execute(delete(workspaces).where(doomed))


def _scratch_id(name: str, owner: str | None) -> str:
    return f"{owner or 'scratch'}/{name}"
