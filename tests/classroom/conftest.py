# ruff: noqa: F811
import pytest

from haru.agents.tools.actions import request_refund
from haru.agents.tools.calling import call_tool
from haru.classroom.mode import LINKS
from haru.classroom.roster import Roster
from haru.wording import HaruError
from tests.ledger.conftest import haru, where  # noqa: F401  (on PostgreSQL too, where there is one)

sqlite_only = pytest.mark.parametrize("where", ["sqlite"], indirect=True)


@pytest.fixture
def database(haru):
    return haru.ledger.database


@pytest.fixture
def roster(database):
    return Roster(database)


def file_refund(haru, workspace):
    request = {"order_id": "HR20260721001", "reason": "작아요", "reason_category": "단순변심"}
    assert call_tool(request_refund, request, haru.context(workspace, "C003")).ok
    return actions_in(workspace)[-1]


def actions_in(workspace):
    with workspace.reading() as records:
        return records.actions.find()


def refusal(action, *arguments):
    with pytest.raises(HaruError) as raised:
        action(*arguments)
    return raised.value.key.removeprefix("classroom.")


@pytest.fixture
def in_class(database, where, monkeypatch):
    monkeypatch.setenv("HARU_HOME", str(where.parent))
    monkeypatch.setenv(LINKS, "http://127.0.0.1:8501")
