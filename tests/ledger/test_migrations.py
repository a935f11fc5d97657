"""`samples/` holds a dump of a used ledger for each schema version. A dump is never edited."""

import contextlib
import sqlite3
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.operations import Operations
from alembic.script import ScriptDirectory
from langchain_core.messages import messages_from_dict

from haru.chat.history import turns_of
from haru.ledger import schema
from haru.ledger.conversations import find_conversations
from haru.ledger.database import Database
from haru.settings import Settings
from haru.wiring import Haru, Setup
from tests.ledger.conftest import run_sql
from tests.scripted import COLD_BREW, scripted
from tests.shop.shopper import Shopper, holds

SCRIPTS = ScriptDirectory(str(Path(schema.__file__).parent / "migrations"))
VERSIONS = sorted(script.revision for script in SCRIPTS.walk_revisions())


def test_the_migrations_make_exactly_the_tables_that_the_code_expects(where):
    assert SCRIPTS.get_heads() == [schema.VERSION]
    with contextlib.closing(Database(where)) as database, database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


def test_a_migration_that_fails_half_way_leaves_nothing_behind(where, monkeypatch):
    def fail(*args, **kwargs):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Operations, "create_index", fail)  # by then every table has been made
        Database(where)
    on_server = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema"
    assert run_sql(where, "SELECT name FROM sqlite_master" if isinstance(where, Path) else on_server) == []

    Database(where).close()
    assert run_sql(where, "SELECT version_num FROM alembic_version") == [(schema.VERSION,)]


@pytest.mark.parametrize("version", VERSIONS)
def test_a_ledger_of_each_schema_version_opens_and_goes_on(version, tmp_path):
    with contextlib.closing(sqlite3.connect(tmp_path / "ledger.sqlite3")) as old:
        old.executescript((Path(__file__).parent / "samples" / f"{version}.sql").read_text(encoding="utf-8"))
    haru = Haru(Settings(home=tmp_path))
    me = Shopper(haru, workspace := haru.ledger.workspace())

    refund, exchange = me.actions()
    holds(refund, type="환불요청", status="승인대기", refund_amount=49800, fee_waived=True)
    holds(exchange, type="교환접수", status="철회", new_option="블랙/단일", decided_by="박상담")
    holds(me.tickets()[0], ticket_id="T00001", customer_name="김*윤", category="계정결제")
    assert haru.ledger.find("student").note("progress") == {"첫 수업": 2}

    [conversation] = find_conversations(workspace)
    [turn] = turns_of(conversation)
    assert turn.trace.route == ["action"] and [made.number for made in turn.records] == ["A00001"]
    assert messages_from_dict(conversation.messages(last=1))[-1].text == turn.answer

    assert (
        haru.chat(conversation, Setup(model=scripted("별말씀을요."))).say("고마워요").answer == "별말씀을요."
    )
    assert haru.desk(workspace).decide("A00001", True, "상담원").status == "승인완료"
    holds(me.redirect(COLD_BREW), action_id="A00003")
