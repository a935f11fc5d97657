"""The whole class at a glance. Each reading takes the same few queries for 4 students or for 400."""

from contextlib import suppress
from dataclasses import dataclass

from pydantic import ValidationError
from sqlalchemy import func, select

from haru.classroom.roster import Roster, Student
from haru.ledger.conversations import Conversation
from haru.ledger.database import Database
from haru.ledger.schema import actions, class_students, conversations, notes, turns, workspaces
from haru.ledger.workspaces import Workspace
from haru.lessons.progress import NOTE, Progress
from haru.shop.records import Action

# The students' own workspaces and the shared one. What waits in a lesson or the sandbox is practice.
_WAITING = (actions.c.status == "승인대기") & (
    actions.c.workspace_id.in_(select(class_students.c.id)) | (actions.c.workspace_id == "default")
)


@dataclass(frozen=True)
class Standing:
    student: Student
    progress: Progress
    waiting: int  # their refunds and cancellations that await a decision


def pulse(database: Database) -> tuple[object, ...]:
    """Changes whenever anything here does, and is cheap enough to poll."""
    student = class_students.c
    calls = student.class_calls + student.own_calls + student.offline_calls
    query = (
        select(func.count(), func.sum(workspaces.c.revision), func.sum(calls), func.max(student.seen_time))
        .select_from(workspaces.outerjoin(class_students))
        .where(student.id.is_not(None) | (workspaces.c.kind == "shared"))
    )
    with database.reading() as connection:
        return tuple(connection.execute(query).one())


def standings(database: Database) -> list[Standing]:
    theirs = notes.c.workspace_id.in_(select(class_students.c.id))
    noted = select(notes.c.workspace_id, notes.c.value).where(notes.c.key == NOTE, theirs)
    counted = select(actions.c.workspace_id, func.count()).where(_WAITING).group_by(actions.c.workspace_id)
    with database.reading() as connection:
        progress = dict(connection.execute(noted).all())
        waiting = dict(connection.execute(counted).all())
    return [
        Standing(student, _progress(progress.get(student.id)), waiting.get(student.id, 0))
        for student in Roster(database).students()
    ]


def _progress(note: object) -> Progress:
    with suppress(ValidationError):  # one unreadable note must not hide the rest of the class
        return Progress.model_validate(note)
    return Progress()


def count_waiting(database: Database) -> int:
    with database.reading() as connection:
        return connection.execute(select(func.count()).where(_WAITING)).scalar_one()


def waiting_refunds(database: Database, limit: int, offset: int = 0) -> list[tuple[Workspace, Action]]:
    """In the order of their filing."""
    query = (
        select(workspaces.c.id, workspaces.c.kind, actions.c.number)
        .join_from(actions, workspaces)
        .where(_WAITING)
        .order_by(actions.c.created_at, workspaces.c.id, actions.c.number)
    )
    with database.reading() as connection:
        rows = connection.execute(query.limit(limit).offset(offset)).all()
    found = []
    for row in rows:
        workspace = Workspace(database, row.id, row.kind)
        with workspace.reading() as records:
            found += [(workspace, action) for action in records.actions.find(number=row.number)]
    return found


def conversations_of(database: Database, student_id: str, limit: int = 30) -> list[Conversation]:
    """A student's latest conversations: in the chat, and in their lessons and sandbox."""
    query = (
        select(conversations, workspaces.c.kind, workspaces.c.owner)
        .join_from(conversations, workspaces)
        .where((workspaces.c.id == student_id) | (workspaces.c.owner == student_id))
        .where(select(turns.c.number).where(turns.c.conversation_id == conversations.c.id).exists())
        .order_by(conversations.c.started_time.desc())
    )
    with database.reading() as connection:
        rows = connection.execute(query.limit(limit)).all()
    return [
        Conversation(
            Workspace(database, r.workspace_id, r.kind, r.owner), r.id, r.customer_id, r.started_time
        )
        for r in rows
    ]
