"""A workspace's records as they were at an earlier moment, copied into another."""

from sqlalchemy import bindparam, insert, literal, select, update

from haru.ledger.schema import actions, tickets
from haru.ledger.workspaces import Workspace
from haru.shop.records import PAYS_OUT, Mark

_DECISION = ("decided_by", "decided_at", "decided_time")
_MOVED = (
    select(tickets.c.number, tickets.c.status, *(tickets.c[name] for name in _DECISION))
    .filter_by(workspace_id=bindparam("workspace_id"), customer_id=bindparam("customer_id"))
    .where(tickets.c.decided_by.is_not(None))
)


def mark(workspace: Workspace, customer_id: str) -> Mark:
    theirs = {"workspace_id": workspace.id, "customer_id": customer_id}
    with workspace.reading() as records:
        action, ticket = records.actions.last_number(), records.tickets.last_number()
        rows = [dict(row) for row in records.connection.execute(_MOVED, theirs).mappings()] if ticket else []
    return Mark(action, ticket, {row.pop("number"): row for row in rows})


def copy_as_of(source: Workspace, target: Workspace, then: Mark, time: float) -> None:
    """The records up to the mark, without what the desk has decided after that time."""
    _copy(source, target, {"A": range(1, then.actions + 1), "T": range(1, then.tickets + 1)}, then, time)


def copy_one(source: Workspace, target: Workspace, record_id: str, time: float) -> None:
    """A record that was made after the mark."""
    number = int(record_id[1:])
    _copy(source, target, {record_id[0]: range(number, number + 1)}, Mark(), time)


def _copy(source: Workspace, target: Workspace, numbers: dict[str, range], then: Mark, time: float) -> None:
    undecided = dict.fromkeys(_DECISION)
    with target.writing() as records:
        run = records.connection.execute
        for letter, wanted in numbers.items():
            table = actions if letter == "A" else tickets
            among = table.c.number.between(wanted.start, wanted.stop - 1)
            columns = [literal(target.id) if each.name == "workspace_id" else each for each in table.c]
            rows = select(*columns).where(table.c.workspace_id == source.id, among)
            run(insert(table).from_select(table.c.keys(), rows))

            later = update(table).filter_by(workspace_id=target.id).where(among, table.c.decided_time > time)
            if table is tickets:
                run(later.values(status="접수", **undecided))
            else:
                run(later.where(table.c.type.in_(PAYS_OUT)).values(status="승인대기", note=None, **undecided))
                run(later.values(status="완료", **undecided))
        for number, state in then.moved.items():
            run(update(tickets).filter_by(workspace_id=target.id, number=number).values(state))
