"""The students: joining, being recognised again, and their model calls."""

import time
import uuid
from dataclasses import dataclass, fields
from typing import Literal

from sqlalchemy import Connection, bindparam, func, insert, select, update

from haru.classroom.nicknames import checked_nickname, nickname_key
from haru.classroom.rules import one_at_a_time, read_rules
from haru.ledger.database import Database
from haru.ledger.schema import class_settings, workspaces
from haru.ledger.schema import class_students as students
from haru.settings import ModelKind
from haru.wording import HaruError

MOST_STUDENTS = 1000
_SEEN_EVERY = 60  # seconds between notes of a student's presence

# Who pays for a model call: the server's key, a key that the student pasted, or nobody.
Payer = Literal["class", "own", "offline"]


def payer_of(kind: ModelKind, has_own_key: bool) -> Payer:
    """A pasted key is used for Gemini alone."""
    if kind == "offline":
        return "offline"
    return "own" if kind == "gemini" and has_own_key else "class"


@dataclass(frozen=True)
class Student:
    id: str  # of their workspace too; it is random, and opens nothing
    nickname: str
    joined_time: float
    seen_time: float
    class_calls: int
    own_calls: int
    offline_calls: int


_STUDENTS = select(*(students.c[field.name] for field in fields(Student))).order_by(students.c.nickname_key)
_BY_TOKEN = _STUDENTS.filter_by(token_hash=bindparam("token_hash"))


@dataclass(frozen=True)
class Roster:
    database: Database

    def students(self, **filters: str) -> list[Student]:
        with self.database.reading() as connection:
            return [Student(*row) for row in connection.execute(_STUDENTS.filter_by(**filters))]

    def recognise(self, token_hash: str) -> Student | None:
        """The student whom this browser joined as. It notes that they were here."""
        with self.database.reading() as connection:
            row = connection.execute(_BY_TOKEN, {"token_hash": token_hash}).first()
        student = Student(*row) if row else None
        if student and time.time() - student.seen_time > _SEEN_EVERY:
            with self.database.writing() as connection:
                connection.execute(update(students).filter_by(id=student.id).values(seen_time=time.time()))
        return student

    def join(self, token_hash: str, nickname: str) -> Student:
        """Make a student and their workspace. A browser that has joined already stays who it is."""
        nickname = checked_nickname(nickname)
        with one_at_a_time(self.database) as connection:
            if joined := connection.execute(_BY_TOKEN, {"token_hash": token_hash}).first():
                return Student(*joined)
            _check_room_for(connection, nickname)
            student = Student(f"student-{uuid.uuid4().hex}", nickname, now := time.time(), now, 0, 0, 0)
            home = insert(workspaces).values(id=student.id, kind="personal", revision=0, used_time=now)
            connection.execute(home)
            row = vars(student) | {"token_hash": token_hash, "nickname_key": nickname_key(nickname)}
            connection.execute(insert(students), row)
            return student

    def leave(self, token_hash: str) -> None:
        """Free a shared computer for the next student. The instructor still sees the work done on it."""
        with self.database.writing() as connection:
            connection.execute(update(students).filter_by(token_hash=token_hash).values(token_hash=None))

    def count_call(self, student_id: str, payer: Payer, count: int = 1) -> None:
        """Count a call before it is made, or refuse it. It is one statement, so no race beats the cap."""
        calls = students.c[f"{payer}_calls"]
        counting = update(students).filter_by(id=student_id).values({calls: calls + count})
        if payer == "class":
            counting = counting.where(calls + count <= select(class_settings.c.cap).scalar_subquery())
        with self.database.writing() as connection:
            if connection.execute(counting).rowcount:
                return
        if not self.students(id=student_id):
            raise HaruError("classroom.signed_out")
        raise HaruError("classroom.cap_reached", cap=read_rules(self.database).cap)

    def clear_counts(self) -> None:
        with self.database.writing() as connection:
            connection.execute(update(students).values(class_calls=0, own_calls=0, offline_calls=0))


def _check_room_for(connection: Connection, nickname: str) -> None:
    if not connection.scalar(select(class_settings.c.joining)):
        raise HaruError("classroom.join.closed")
    if connection.execute(_STUDENTS.filter_by(nickname_key=nickname_key(nickname))).first():
        raise HaruError("classroom.join.taken", nickname=nickname)
    if connection.execute(select(func.count()).select_from(students)).scalar_one() >= MOST_STUDENTS:
        raise HaruError("classroom.join.full", most=MOST_STUDENTS)
