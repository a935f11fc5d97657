import shutil
import socket

import pytest

from haru.cli import main
from haru.policy import PolicyStore, chroma
from haru.settings import bundled


@pytest.fixture
def data(tmp_path, monkeypatch):
    monkeypatch.setenv("HARU_DATA", str(tmp_path / "data"))
    return shutil.copytree(bundled("data"), tmp_path / "data")


def test_the_bundled_shop_has_nothing_to_note_but_the_unbuilt_index(capsys):
    assert main(["check"]) == 0
    shop, documents, index, *_ = capsys.readouterr().out.splitlines()
    assert shop.startswith("[ok] Haru Market: 32 customers") and documents.startswith(
        "[ok] 4 policy documents"
    )
    assert index.startswith("[note] There is no index yet")


def test_data_documents_and_index_each_name_their_fault(data, tmp_path, monkeypatch, capsys):
    PolicyStore(data, tmp_path / "built").shared().rebuild()
    home = shutil.copytree(tmp_path / "built", tmp_path / "home")  # which this process has never opened
    next(home.rglob("chroma.sqlite3")).write_bytes(b"garbage" * 100)
    (data / "policies" / "약관.hwp").write_bytes(b"x")
    monkeypatch.setenv("HARU_TODAY", "2026-07-01")
    assert main(["check"]) == 1
    shop, documents, index = (line for line in capsys.readouterr().out.splitlines() if "[failed]" in line)
    assert "after the practice date" in shop and "약관.hwp" in documents and "index cannot be read" in index


def test_a_chroma_server_that_never_answers_is_given_up_on(monkeypatch, capsys):
    monkeypatch.setattr(chroma, "TIMEOUT", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        monkeypatch.setenv("HARU_CHROMA_URL", f"http://127.0.0.1:{silent.getsockname()[1]}")
        assert main(["check"]) == 1
    assert "Chroma server could not be used (timed out)" in capsys.readouterr().out
