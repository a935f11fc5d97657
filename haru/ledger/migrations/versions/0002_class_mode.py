"""A class: its settings, students, signed-in instructors and wrong passcode guesses."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    settings = op.create_table(
        "class_settings",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("passcode", sa.Text),
        sa.Column("cap", sa.Integer, nullable=False),
        sa.Column("joining", sa.Boolean, nullable=False),
    )
    op.bulk_insert(settings, [{"id": 1, "cap": 300, "joining": True}])
    op.create_table(
        "class_students",
        sa.Column("id", sa.Text, sa.ForeignKey("workspaces.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("token_hash", sa.Text, unique=True),
        sa.Column("nickname", sa.Text, nullable=False),
        sa.Column("nickname_key", sa.Text, nullable=False, unique=True),
        *(sa.Column(name, sa.Double, nullable=False) for name in ("joined_time", "seen_time")),
        *(sa.Column(f"{payer}_calls", sa.Integer, nullable=False) for payer in ("class", "own", "offline")),
    )
    op.create_table(
        "class_instructors",
        sa.Column("token_hash", sa.Text, primary_key=True),
        sa.Column("time", sa.Double, nullable=False),
    )
    op.create_table(
        "class_guesses",
        sa.Column("client", sa.Text, nullable=False),
        sa.Column("time", sa.Double, nullable=False),
    )
