"""Opens SQLite or PostgreSQL, brings the schema up to date, and turns failures into plain messages."""

import json
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any

from filelock import FileLock
from sqlalchemy import URL, Connection, create_engine, event, inspect, make_url, text
from sqlalchemy.exc import ArgumentError, DBAPIError

from haru.ledger import schema
from haru.wording import HaruError

_SQLITE_CAUSES = {
    "SQLITE_FULL": "full",
    "SQLITE_IOERR": "full",
    "SQLITE_READONLY": "read_only",
    "SQLITE_CANTOPEN": "read_only",
    "SQLITE_CORRUPT": "damaged",
    "SQLITE_NOTADB": "damaged",
    "SQLITE_BUSY": "busy",
}


class Database:
    def __init__(self, where: Path | str) -> None:
        """`where` is an SQLite file, or a PostgreSQL URL."""
        self._file = where if isinstance(where, Path) else None
        # SQLite has one writer at a time. Queueing for it here is fairer than its own sleep-and-retry.
        self._writer: AbstractContextManager[Any] = threading.RLock() if self._file else nullcontext()
        if isinstance(where, Path):
            self.name = str(where)
            self.engine = create_engine(
                URL.create("sqlite", database=self.name),
                connect_args={"timeout": 30},
                max_overflow=-1,
                json_serializer=_to_json,
            )
            event.listen(self.engine, "connect", _configure_sqlite)
        else:
            url = _postgres_url(where)
            self.name = url.render_as_string(hide_password=True)
            try:
                self.engine = create_engine(url, pool_pre_ping=True, json_serializer=_to_json)
            except ImportError:
                raise HaruError("ledger.no_driver") from None
        self._migrate()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._plain_failures(), self.engine.connect() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction: all of it is stored, or none."""
        with self._writer, self._plain_failures(), self.engine.begin() as connection:
            if self._file:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def _migrate(self) -> None:
        with self._plain_failures():
            if self._file:
                self._file.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(f"{self._file}.lock") if self._file else nullcontext():
                with self.reading() as connection:
                    if self._is_current(connection):
                        return
                    if self._file:
                        connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                with self.writing() as connection:
                    if not self._file:
                        connection.execute(text("SELECT pg_advisory_xact_lock(hashtext('haru'))"))
                    _upgrade(connection)

    def _is_current(self, connection: Connection) -> bool:
        if not inspect(connection).has_table("alembic_version"):
            return False
        version = connection.scalar(text("SELECT version_num FROM alembic_version")) or ""
        if version > schema.VERSION:
            raise HaruError("ledger.newer", name=self.name, version=version)
        return version == schema.VERSION

    @contextmanager
    def _plain_failures(self) -> Iterator[None]:
        try:
            yield
        except DBAPIError as error:
            code = "_".join(getattr(error.orig, "sqlite_errorname", "").split("_")[:2])
            key = f"ledger.{_SQLITE_CAUSES.get(code, 'failed')}"
            raise HaruError(key, name=self.name, cause=str(error.orig).strip()) from error
        except OSError as error:
            raise HaruError("ledger.read_only", name=self.name, cause=error.strerror) from error


def _upgrade(connection: Connection) -> None:
    from alembic import command  # slow to import, and seldom needed
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent / "migrations").replace("%", "%%"))
    command.upgrade(config, "head")


def _configure_sqlite(connection: Any, _: object) -> None:
    connection.isolation_level = None  # `writing` begins each transaction itself
    connection.execute("PRAGMA foreign_keys = ON")


def _postgres_url(written: str) -> URL:
    try:
        url = make_url(written)
    except (ArgumentError, ValueError):
        raise HaruError("ledger.bad_url") from None
    if url.get_backend_name() not in ("postgres", "postgresql"):
        raise HaruError("ledger.bad_url")
    return url.set(drivername="postgresql+psycopg")


def _to_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
