"""The commands, and other processes beside this one."""

import json
import os
import subprocess
import sys

import pytest

from haru.cli import main
from haru.policy import PolicyStore
from tests.policy.conftest import FEE_QUESTION, RETURNS
from tests.processes import python

DIES_IN_MID_REBUILD = """
import os
from haru.policy import PolicyStore
from haru.settings import load_settings
s = load_settings()
PolicyStore(s.data, s.home, s.chroma_url).shared().rebuild(progress=lambda share: share > 0.5 and os._exit(9))
"""
ASKS_FOR_STATUS = """
import sys
from haru.policy import PolicyStore
from haru.settings import load_settings
s = load_settings()
print(PolicyStore(s.data, s.home, s.chroma_url).shared().status().state)
print(*{"chromadb", "kiwipiepy", "langchain_core", "numpy"} & sys.modules.keys())
"""


@pytest.fixture(autouse=True)
def environment(monkeypatch, data, home, chroma_url):
    monkeypatch.setenv("HARU_DATA", str(data))
    monkeypatch.setenv("HARU_HOME", str(home))
    monkeypatch.setenv("HARU_CHROMA_URL", chroma_url or "")
    monkeypatch.setenv("HARU_MODEL", "offline")


def fresh_python(*arguments):
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONUTF8": "1"}
    return subprocess.run(
        [sys.executable, *arguments], env=environment, capture_output=True, encoding="utf-8"
    )


def test_search_prints_a_line_of_json_per_query_from_a_folder_of_policies_alone(capsys):
    assert main(["search", FEE_QUESTION, "포인트 유효기간", "--json"]) == 0
    fee, points = map(json.loads, capsys.readouterr().out.splitlines())
    assert fee[0].keys() == {"doc_title", "article", "text", "score"}
    assert (len(fee), fee[0]["doc_title"], fee[0]["article"], points[0]["article"]) == (
        5,
        RETURNS,
        "제4조",
        "제3조",
    )


def test_index_takes_a_size_and_refuses_a_bad_one(capsys, index):
    assert main(["index", "--size", "100"]) == 0
    assert (index.status().build.splitting.size, index.status().build.splitting.overlap) == (100, 20)
    assert main(["index", "--size", "5"]) == 2
    assert "between 50 and 2000" in capsys.readouterr().err


def test_a_running_process_picks_up_another_ones_rebuild_and_survives_a_killed_one(index, home):
    def fee():
        return "7,000" if "7,000" in index.search("exchange fee")[0].text else "6,000"

    assert fee() == "6,000"
    title = "Returns and Refunds Policy"
    index.library.edit(title, index.library.read(title).text.replace("6,000", "7,000"))

    assert python("-c", DIES_IN_MID_REBUILD).returncode == 9
    assert (fee(), len(list(home.rglob("builds/*")))) == ("6,000", 2)
    killed = {path.name for path in home.rglob("builds/*")} - {index.status().build.id}

    assert python("-m", "haru", "index").returncode == 0
    assert fee() == "7,000"
    assert not killed & {path.name for path in home.rglob("builds/*")}


def test_status_loads_nothing_heavy(data, home, chroma_url):
    PolicyStore(data, home, chroma_url).shared().rebuild()
    assert fresh_python("-c", ASKS_FOR_STATUS).stdout.split() == ["ready"]
