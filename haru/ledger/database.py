"""Opens SQLite or PostgreSQL, brings the schema up to date, and turns failures into plain messages."""

import errno
import json
import re
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any

from filelock import FileLock
from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, make_url, text
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout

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
_SMALLEST_PAGE = 512  # bytes
READERS = 12  # threads that read SQLite at once. Each connection holds two files open.


class Database:
    def __init__(self, where: Path | str) -> None:
        """`where` is an SQLite file, or a PostgreSQL URL. One that is not fit for use is left as it is."""
        self._file = where if isinstance(where, Path) else None
        # SQLite has one writer at a time. Queueing for it here is fairer than its own sleep-and-retry.
        self._writer: AbstractContextManager[Any] = threading.RLock() if self._file else nullcontext()
        self._readers = threading.Semaphore(READERS) if self._file else nullcontext()
        self._thread = threading.local()
        self.engine = _sqlite_engine(where) if isinstance(where, Path) else _postgres_engine(where)
        self.name = str(self._file or self.engine.url.set(query={}))  # a URL prints without its password
        try:
            with self._plain_failures():
                self._open()
        except BaseException:
            self.close()  # or Windows would not let anyone move the file away
            raise

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._admitted(self._readers), self._plain_failures(), self.engine.connect() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction: all of it is stored, or none."""
        with self._writer, self._admitted(nullcontext()), self._plain_failures():
            if self._file and not self._file.exists():  # SQLite would go on writing to the deleted file
                raise HaruError("ledger.removed", name=self.name)
            with self.engine.begin() as connection:
                if self._file:
                    connection.exec_driver_sql("BEGIN IMMEDIATE")
                yield connection

    @contextmanager
    def _admitted(self, door: AbstractContextManager[Any]) -> Iterator[None]:
        """A thread that holds a connection gets another at once, or all might wait for each other."""
        inside = getattr(self._thread, "inside", False)
        with nullcontext() if inside else door:
            self._thread.inside = True
            try:
                yield
            finally:
                self._thread.inside = inside

    def _open(self) -> None:
        if self._file:
            self._file.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{self._file}.lock") if self._file else nullcontext():
            with self.reading() as connection:
                if self._file:
                    self._check_file(connection, self._file)
                if self._version(connection) == schema.VERSION:
                    return
                if self._file:
                    connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            with self.writing() as connection:
                if not self._file:
                    connection.execute(text("SELECT pg_advisory_xact_lock(hashtext('haru'))"))
                _upgrade(connection)

    def _check_file(self, connection: Connection, file: Path) -> None:
        """Find damage now, before anything is written on top of it."""
        stump = 0 < file.stat().st_size < _SMALLEST_PAGE  # SQLite can take one for a new database
        finding = "truncated" if stump else connection.exec_driver_sql("PRAGMA quick_check(1)").scalar_one()
        if finding != "ok":
            raise HaruError("ledger.damaged", name=self.name, cause=finding.splitlines()[-1])

    def _version(self, connection: Connection) -> str | None:
        """None for a database that Haru has yet to set up."""
        tables = set(inspect(connection).get_table_names())
        ours = {"alembic_version", *schema.metadata.tables}
        if not (tables if self._file else tables & ours):  # on a server, unrelated tables may be there too
            return None
        version = ""
        if {"alembic_version", "workspaces"} <= tables:
            version = connection.scalar(text("SELECT version_num FROM alembic_version")) or ""
        if not re.fullmatch(r"\d{4}", version):
            raise HaruError("ledger.foreign", name=self.name)
        if version > schema.VERSION:
            raise HaruError("ledger.newer", name=self.name, version=version)
        return version

    @contextmanager
    def _plain_failures(self) -> Iterator[None]:
        try:
            yield
        except DBAPIError as error:
            code = "_".join(getattr(error.orig, "sqlite_errorname", "").split("_")[:2])
            key = f"ledger.{_SQLITE_CAUSES.get(code, 'failed')}"
            raise HaruError(key, name=self.name, cause=" ".join(str(error.orig).split())) from error
        except OSError as error:
            key = "ledger.full" if error.errno in (errno.ENOSPC, errno.EDQUOT) else "ledger.read_only"
            raise HaruError(key, name=self.name, cause=error.strerror) from error
        except json.JSONDecodeError as error:
            raise HaruError("ledger.damaged", name=self.name, cause=error) from error
        except (UnicodeEncodeError, PoolTimeout) as error:
            raise HaruError("ledger.failed", name=self.name, cause=error) from error


def _upgrade(connection: Connection) -> None:
    from alembic import command  # slow to import, and seldom needed
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent / "migrations").replace("%", "%%"))
    command.upgrade(config, "head")


def _sqlite_engine(file: Path) -> Engine:
    url = URL.create("sqlite", database=str(file))
    engine = create_engine(
        url, connect_args={"timeout": 30}, pool_size=READERS + 2, max_overflow=-1, json_serializer=_to_json
    )

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.isolation_level = None  # `writing` begins each transaction itself
        connection.execute("PRAGMA foreign_keys = ON")

    return engine


def _postgres_engine(written: str) -> Engine:
    try:
        url = make_url(written)
    except (ArgumentError, ValueError):
        raise HaruError("ledger.bad_url") from None
    if url.get_backend_name() not in ("postgres", "postgresql"):
        raise HaruError("ledger.bad_url")
    query = {"connect_timeout": "10", "client_encoding": "utf8", **url.query}
    try:
        url = url.set(drivername="postgresql+psycopg", query=query)
        return create_engine(url, pool_pre_ping=True, json_serializer=_to_json)
    except ImportError:
        raise HaruError("ledger.no_driver") from None


def _to_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
