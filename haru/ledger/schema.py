"""The tables as they are today. A change here needs a migration in `migrations/versions`."""

from sqlalchemy import JSON, Boolean, Column, Double, ForeignKey, Index, Integer, MetaData, Table, Text

VERSION = "0002"  # the newest migration

metadata = MetaData()


def _in_workspace(*, primary_key: bool) -> Column[str]:
    link = ForeignKey("workspaces.id", ondelete="CASCADE")
    return Column("workspace_id", Text, link, primary_key=primary_key, nullable=False)


workspaces = Table(
    "workspaces",
    metadata,
    Column("id", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("owner", Text, index=True),
    Column("revision", Integer, nullable=False),
    Column("used_time", Double, nullable=False),
)

actions = Table(
    "actions",
    metadata,
    _in_workspace(primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    *(
        Column(name, Text, nullable=False)
        for name in ("uid", "type", "customer_id", "order_id", "detail", "status", "created_at")
    ),
    *(Column(name, Text) for name in ("conversation_id", "decided_by", "decided_at", "note", "product_id")),
    *(Column(name, Text) for name in ("new_address", "new_option", "reason", "reason_category")),
    *(Column(name, Integer) for name in ("quantity", "fee", "refund_amount", "days_since_delivery")),
    Column("fee_waived", Boolean),
    Column("decided_time", Double),
    Column("customer_words", JSON),
    Column("extra", JSON, nullable=False),
    Index("actions_by_status", "workspace_id", "status", "number"),
    Index("actions_by_customer", "workspace_id", "customer_id"),
    Index("actions_by_product", "workspace_id", "product_id", "type"),
)

tickets = Table(
    "tickets",
    metadata,
    _in_workspace(primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    *(Column(name, Text, nullable=False) for name in ("uid", "created_at", "customer_id", "customer_name")),
    *(Column(name, Text, nullable=False) for name in ("category", "summary", "urgency", "status")),
    *(Column(name, Text) for name in ("conversation_id", "decided_by", "decided_at")),
    Column("decided_time", Double),
    Column("extra", JSON, nullable=False),
    Index("tickets_by_customer", "workspace_id", "customer_id"),
)

conversations = Table(
    "conversations",
    metadata,
    Column("id", Text, primary_key=True),
    _in_workspace(primary_key=False),
    Column("customer_id", Text, nullable=False),
    Column("started_time", Double, nullable=False),
    Index("conversations_by_workspace", "workspace_id", "started_time"),
)

turns = Table(
    "turns",
    metadata,
    Column("conversation_id", Text, ForeignKey("conversations.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("shown", JSON, nullable=False),  # what people see: message, answer, trace
    Column("messages", JSON, nullable=False),  # what the model sees again in later turns
)

notes = Table(
    "notes",
    metadata,
    _in_workspace(primary_key=True),
    Column("key", Text, primary_key=True),
    Column("value", JSON, nullable=False),
)

class_settings = Table(
    "class_settings",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),  # there is one row
    Column("passcode", Text),
    Column("cap", Integer, nullable=False),
    Column("joining", Boolean, nullable=False),
)

class_students = Table(
    "class_students",
    metadata,
    Column("id", Text, ForeignKey("workspaces.id", ondelete="CASCADE"), primary_key=True),
    Column("token_hash", Text, unique=True),
    Column("nickname", Text, nullable=False),
    Column("nickname_key", Text, nullable=False, unique=True),
    *(Column(name, Double, nullable=False) for name in ("joined_time", "seen_time")),
    *(Column(f"{payer}_calls", Integer, nullable=False) for payer in ("class", "own", "offline")),
)

class_instructors = Table(
    "class_instructors",
    metadata,
    Column("token_hash", Text, primary_key=True),
    Column("time", Double, nullable=False),
)

class_guesses = Table(
    "class_guesses",
    metadata,
    Column("client", Text, nullable=False),
    Column("time", Double, nullable=False),
)
