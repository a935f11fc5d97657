"""Tests that use `where` run on SQLite, and again on PostgreSQL if HARU_TEST_DATABASE_URL names one."""

import os
import uuid
from pathlib import Path

import pytest
from sqlalchemy import create_engine, make_url, text

from haru.settings import Settings
from haru.wiring import Haru
from tests.shop.shopper import Shopper

SERVER = os.environ.get("HARU_TEST_DATABASE_URL")


@pytest.fixture(autouse=True)
def ledgers_from_a_template():
    """Here every ledger is made as it is for a user."""


@pytest.fixture(params=["sqlite", "postgresql"] if SERVER else ["sqlite"])
def where(request, tmp_path):
    """A place with no database yet. On the server it is a schema of its own, dropped afterwards."""
    if request.param == "sqlite":
        yield tmp_path / "하루 수업" / "ledger.sqlite3"
        return
    schema = f"haru_test_{uuid.uuid4().hex}"
    run_sql(SERVER, f"CREATE SCHEMA {schema}")
    url = make_url(SERVER).update_query_dict({"options": f"-csearch_path={schema}"})
    yield url.render_as_string(hide_password=False)
    run_sql(SERVER, f"DROP SCHEMA {schema} CASCADE")


@pytest.fixture
def haru(where, tmp_path):
    on_disk = isinstance(where, Path)
    app = Haru(Settings(home=where.parent) if on_disk else Settings(home=tmp_path, database_url=where))
    yield app
    app.ledger.database.close()


@pytest.fixture
def me(haru, workspace):
    return Shopper(haru, workspace)


@pytest.fixture
def desk(haru, workspace):
    return haru.desk(workspace)


def run_sql(where, *statements):
    """Reach a database as another program would. Returns the rows of the last statement."""
    if isinstance(where, Path):
        where.parent.mkdir(exist_ok=True)
        engine = create_engine(f"sqlite:///{where}")
    else:
        engine = create_engine(make_url(where).set(drivername="postgresql+psycopg"))
    with engine.begin() as connection:
        result = [connection.execute(text(statement)) for statement in statements][-1]
        rows = result.all() if result.returns_rows else None
    engine.dispose()
    return rows
