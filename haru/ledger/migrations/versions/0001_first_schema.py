"""Workspaces, with their actions, tickets, conversations and notes."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _columns(kind: Any, names: str, **options: Any) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, **options) for name in names.split()]


def _link(name: str, table: str, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, sa.Text, sa.ForeignKey(f"{table}.id", ondelete="CASCADE"), **options)


def upgrade() -> None:
    op.create_table(
        "workspaces",
        *_columns(sa.Text, "id", primary_key=True),
        *_columns(sa.Text, "kind", nullable=False),
        *_columns(sa.Text, "owner", index=True),
        *_columns(sa.Integer, "revision", nullable=False),
        *_columns(sa.Double, "used_time", nullable=False),
    )
    op.create_table(
        "actions",
        _link("workspace_id", "workspaces", primary_key=True),
        *_columns(sa.Integer, "number", primary_key=True, autoincrement=False),
        *_columns(sa.Text, "uid type customer_id order_id detail status created_at", nullable=False),
        *_columns(sa.Text, "conversation_id decided_by decided_at note product_id"),
        *_columns(sa.Text, "new_address new_option reason reason_category"),
        *_columns(sa.Integer, "quantity fee refund_amount days_since_delivery"),
        *_columns(sa.Boolean, "fee_waived"),
        *_columns(sa.Double, "decided_time"),
        *_columns(sa.JSON, "customer_words"),
        *_columns(sa.JSON, "extra", nullable=False),
    )
    op.create_table(
        "tickets",
        _link("workspace_id", "workspaces", primary_key=True),
        *_columns(sa.Integer, "number", primary_key=True, autoincrement=False),
        *_columns(sa.Text, "uid created_at customer_id customer_name", nullable=False),
        *_columns(sa.Text, "category summary urgency status", nullable=False),
        *_columns(sa.Text, "conversation_id decided_by decided_at"),
        *_columns(sa.Double, "decided_time"),
        *_columns(sa.JSON, "extra", nullable=False),
    )
    op.create_table(
        "conversations",
        *_columns(sa.Text, "id", primary_key=True),
        _link("workspace_id", "workspaces", nullable=False),
        *_columns(sa.Text, "customer_id", nullable=False),
        *_columns(sa.Double, "started_time", nullable=False),
    )
    op.create_table(
        "turns",
        _link("conversation_id", "conversations", primary_key=True),
        *_columns(sa.Integer, "number", primary_key=True, autoincrement=False),
        *_columns(sa.JSON, "shown messages", nullable=False),
    )
    op.create_table(
        "notes",
        _link("workspace_id", "workspaces", primary_key=True),
        *_columns(sa.Text, "key", primary_key=True),
        *_columns(sa.JSON, "value", nullable=False),
    )
    op.create_index("actions_by_status", "actions", ["workspace_id", "status", "number"])
    op.create_index("actions_by_customer", "actions", ["workspace_id", "customer_id"])
    op.create_index("actions_by_product", "actions", ["workspace_id", "product_id", "type"])
    op.create_index("tickets_by_customer", "tickets", ["workspace_id", "customer_id"])
    op.create_index("conversations_by_workspace", "conversations", ["workspace_id", "started_time"])
