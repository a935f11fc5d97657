"""Crashes, full disks and unfit files: every confirmed record stays, and the message names the cause."""

import contextlib
import multiprocessing
import os
import socket
import sqlite3
import tempfile
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest
from sqlalchemy import event

from haru.cli import main
from haru.ledger.database import Database
from haru.ledger.workspaces import Ledger
from haru.wording import HaruError
from tests.ledger import workers
from tests.ledger.conftest import run_sql
from tests.processes import context

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX file limits and permissions")
PAGE = 4096


@pytest.fixture
def file(tmp_path):
    return ledger_with_tickets(tmp_path / "home")


def ledger_with_tickets(folder):
    database = Database(folder / "ledger.sqlite3")
    counter = workers.counter_of(Ledger(database).workspace(), "C003")
    for number in range(3):
        counter.file_ticket("기타", f"문의 {number}", "보통")
    database.close()
    return folder / "ledger.sqlite3"


def tickets_in(file):
    with contextlib.closing(Database(file)) as database, Ledger(database).workspace().reading() as records:
        return records.tickets.find()


def test_200_kills_in_mid_write_leave_every_confirmed_record(file):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        confirmed, kills = pool.submit(workers.kill_writers, file, 200).result()
    assert kills == 200

    stored = defaultdict(list)
    for ticket in tickets_in(file)[3:]:
        stored[ticket.summary].append(ticket.ticket_id)
    assert {summary: stored[summary] for summary in confirmed} == confirmed
    assert {len(numbers) for numbers in stored.values()} == {workers.BATCH}
    assert run_sql(file, "PRAGMA integrity_check") == [("ok",)]


@posix_only
def test_when_the_system_refuses_to_grow_the_file_what_was_confirmed_stays(file):
    inbox, outbox = context.Pipe(duplex=False)
    writer = context.Process(target=workers.write_until_refused, args=(file, 200_000, outbox))
    writer.start()
    outbox.close()
    *confirmed, refusal = workers.everything_sent(inbox)
    writer.join()
    assert confirmed and refusal == "ledger.full"
    assert [ticket.ticket_id for ticket in tickets_in(file)[3:]] == confirmed


def test_a_full_database_says_so_and_works_again_once_there_is_room(file):
    database = Database(file)
    counter = workers.counter_of(Ledger(database).workspace(), "C003")

    def no_room(connection, _):
        connection.execute("PRAGMA max_page_count = 1")  # SQLite takes this as "no more than now"

    database.close()
    event.listen(database.engine, "connect", no_room)
    with pytest.raises(HaruError, match="disk is full"):
        counter.file_ticket("기타", "가" * 5000, "보통")
    database.close()
    event.remove(database.engine, "connect", no_room)
    assert counter.file_ticket("기타", "가" * 5000, "보통")[0].ticket_id == "T00004"


@contextlib.contextmanager
def as_an_ordinary_user():
    """Permissions do not bind root, so root becomes nobody for a moment."""
    user = os.geteuid()
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)


@posix_only
@pytest.mark.parametrize("locked", ["folder", "file", "parent of a new folder"])
def test_a_read_only_place_is_named_and_left_alone(locked):
    with tempfile.TemporaryDirectory() as name:  # pytest's own folders are closed to other users
        folder = Path(name)
        file = ledger_with_tickets(folder)
        before = file.read_bytes()
        for path in folder.iterdir():
            path.chmod(0o444 if path == file and locked == "file" else 0o666)
        folder.chmod(0o777 if locked == "file" else 0o555)
        target = folder / "new" / file.name if "new" in locked else file
        with pytest.raises(HaruError, match="Make its folder writable") as raised, as_an_ordinary_user():
            Ledger(Database(target)).workspace().reset()
        assert str(target) in str(raised.value) and file.read_bytes() == before


def overwrite(raw, start, length):
    return raw[:start] + b"\xff" * length + raw[start + length :]


@pytest.mark.parametrize(
    "damage",
    [
        pytest.param(lambda raw: overwrite(raw, 0, 16), id="header"),
        pytest.param(
            lambda raw: overwrite(raw, raw.index("문의".encode()) // PAGE * PAGE, PAGE), id="a page"
        ),
        pytest.param(lambda raw: raw[: len(raw) // 2], id="cut in half"),
        pytest.param(lambda raw: raw[:1], id="one byte left"),
        pytest.param(lambda raw: b'[{"action_id": "A00001"}]' * 100, id="a JSON file"),
    ],
)
def test_a_damaged_database_is_named_and_never_overwritten(file, damage, capsys):
    file.write_bytes(damaged := damage(file.read_bytes()))
    assert main(["records", "reset", "--yes"]) == 2
    assert f"{file} is damaged" in capsys.readouterr().err
    assert file.read_bytes() == damaged

    file.rename(file.with_name("kept.sqlite3"))  # as the message advises
    assert tickets_in(file) == []


def test_a_garbled_value_is_called_damage(file):
    run_sql(file, "UPDATE tickets SET extra = '{oops'")
    with pytest.raises(HaruError, match="is damaged"):
        tickets_in(file)


def contents(where):
    listing = (
        "SELECT table_name, column_name FROM information_schema.columns WHERE table_schema = current_schema"
    )
    return where.read_bytes() if isinstance(where, Path) else sorted(run_sql(where, listing))


def test_a_database_from_a_newer_haru_is_left_as_it_is(where):
    Database(where).close()
    run_sql(where, "UPDATE alembic_version SET version_num = '9999'")
    before = contents(where)
    with pytest.raises(HaruError, match=r"newer Haru \(schema 9999\)"):
        Database(where)
    assert contents(where) == before


@pytest.mark.parametrize(
    "statements",
    [
        ["CREATE TABLE notes (body TEXT)"],
        ["CREATE TABLE alembic_version (version_num TEXT)", "INSERT INTO alembic_version VALUES ('0001')"],
    ],
)
def test_another_programs_database_is_left_as_it_is(where, statements):
    run_sql(where, *statements)
    before = contents(where)
    with pytest.raises(HaruError, match="another program's database"):
        Database(where)
    assert contents(where) == before


@posix_only
def test_nothing_is_confirmed_into_a_file_that_was_deleted(file):
    workspace = Ledger(Database(file)).workspace()
    file.unlink()
    with pytest.raises(HaruError, match="moved or deleted"):
        workspace.keep_note("seen", True)


def test_a_database_that_another_program_holds_is_called_busy(file):
    database = Database(file)
    with database.reading() as connection:
        connection.exec_driver_sql("PRAGMA busy_timeout = 1")
    with contextlib.closing(sqlite3.connect(file)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(HaruError, match="held by another program"):
            Ledger(database).workspace().reset()
    assert len(tickets_in(file)) == 3


@pytest.mark.parametrize("url", ["localhost", "mysql://localhost/haru", "postgresql://localhost:port/haru"])
def test_a_url_that_is_not_postgresqls_is_refused(url):
    with pytest.raises(HaruError, match="HARU_DATABASE_URL must look like"):
        Database(url)


def test_a_server_that_is_down_is_named_without_the_password():
    pytest.importorskip("psycopg")
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{not_listening.getsockname()[1]}"
        with pytest.raises(HaruError, match=address) as raised:
            Database(f"postgresql://haru:sesame@{address}/haru?password=sesame")
    assert "sesame" not in str(raised.value)
