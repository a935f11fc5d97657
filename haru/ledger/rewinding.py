"""A workspace's records as they were at an earlier moment, copied into another."""

from sqlalchemy import func, insert, literal, select, update

from haru.ledger.schema import actions, tickets
from haru.ledger.workspaces import Workspace
from haru.shop.records import PAYS_OUT, Mark

_DECISION = ("decided_by", "decided_at", "decided_time")


_LAST = [select(func.max(table.c.number)) for table in (actions, tickets)]
_MOVED = select(tickets.c.number, tickets.c.status, *(tickets.c[name] for name in _DECISION))


def mark(workspace: Workspace, customer_id: str) -> Mark:
    here = {"workspace_id": workspace.id}
    with workspace.database.reading() as connection:
        last = [connection.scalar(query.filter_by(**here)) or 0 for query in _LAST]
        moved = _MOVED.filter_by(**here, customer_id=customer_id).where(tickets.c.decided_by.is_not(None))
        rows = [dict(row) for row in connection.execute(moved).mappings()] if last[1] else []
    return Mark(last[0], last[1], {row.pop("number"): row for row in rows})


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
