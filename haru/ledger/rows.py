"""Workspaces' records and conversations as plain rows, read and written in bulk."""

import time
from collections.abc import Sequence
from typing import Any

from sqlalchemy import BindParameter, Connection, bindparam, delete, insert, select
from sqlalchemy.dialects import postgresql, sqlite

from haru.ledger.schema import actions, conversations, metadata, tickets, turns, workspaces

Rows = dict[str, list[dict[str, Any]]]  # by table
RECORDS = ("actions", "tickets")
EVERYTHING = (*RECORDS, "conversations", "turns")

_IDS: BindParameter[list[str]] = bindparam("ids", expanding=True)
_READ = {
    table.name: select(table).where(table.c.workspace_id.in_(_IDS)).order_by(*table.primary_key)
    for table in (actions, tickets, conversations)
}
_READ["turns"] = (
    select(turns)
    .join(conversations)
    .where(conversations.c.workspace_id.in_(_IDS))
    .order_by(*turns.primary_key)
)
_COLUMNS = {name: list(map(str, metadata.tables[name].c.keys())) for name in EVERYTHING}
_ADD = {name: insert(metadata.tables[name]) for name in EVERYTHING}


def read_rows(connection: Connection, workspace_ids: Sequence[str], tables: Sequence[str]) -> Rows:
    found = {name: connection.execute(_READ[name], {"ids": workspace_ids}).all() for name in tables}
    return {
        name: [dict(zip(_COLUMNS[name], row, strict=True)) for row in rows] for name, rows in found.items()
    }


def add_rows(connection: Connection, rows: Rows) -> None:
    for name in filter(rows.get, EVERYTHING):
        connection.execute(_ADD[name], rows[name])


def empty_scratch(connection: Connection, workspace_ids: Sequence[str], owner: str) -> None:
    """Make the owner's scratch workspaces of these ids, or empty those that are there."""
    now, dialect = time.time(), sqlite if connection.dialect.name == "sqlite" else postgresql
    touched = {"revision": workspaces.c.revision + 1, "used_time": now}
    connection.execute(
        dialect.insert(workspaces).on_conflict_do_update(index_elements=["id"], set_=touched),
        [
            {"id": each, "kind": "scratch", "owner": owner, "revision": 0, "used_time": now}
            for each in workspace_ids
        ],
    )
    for table in (actions, tickets, conversations):
        connection.execute(delete(table).where(table.c.workspace_id.in_(workspace_ids)))
