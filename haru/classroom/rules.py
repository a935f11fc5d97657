"""What the instructor sets for the whole class."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from sqlalchemy import Connection, select, update

from haru.ledger.database import Database
from haru.ledger.schema import class_settings

HIGHEST_CAP = 1_000_000


@dataclass(frozen=True)
class Rules:
    cap: int  # calls that each student may make on the server's key
    joining: bool  # whether new students are let in


def read_rules(database: Database) -> Rules:
    with database.reading() as connection:
        return Rules(*connection.execute(select(class_settings.c.cap, class_settings.c.joining)).one())


def change_rules(database: Database, **changes: int | bool) -> None:
    with database.writing() as connection:
        connection.execute(update(class_settings).values(changes))


@contextmanager
def one_at_a_time(database: Database) -> Iterator[Connection]:
    """A transaction that no other of its kind overlaps, in any process: it locks the settings' one row."""
    with database.writing() as connection:
        connection.execute(update(class_settings).values(id=1))
        yield connection
