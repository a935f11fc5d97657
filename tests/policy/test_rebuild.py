import errno
import os
import shutil
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import chromadb
import pytest

from haru.policy import PolicyStore, Splitting, disk
from haru.wording import HaruError
from tests.policy.conftest import FEE_QUESTION, SERVER, quoted_fee, raise_fee, refusal, remote

needs_server = pytest.mark.skipif(not SERVER, reason="set HARU_TEST_CHROMA_URL to test a Chroma server")


def builds(home):
    return {path.name for path in home.rglob("builds/*")}


def on_server(build_ids):
    names = [collection.name for collection in chromadb.HttpClient(SERVER).list_collections()]
    return {build_id for build_id in build_ids if any(build_id in name for name in names)}


def test_an_edit_is_searched_only_after_a_rebuild(index):
    assert index.status().state == "missing"
    assert (quoted_fee(index), index.status().state) == ("6,000원", "ready")
    raise_fee(index.library)
    assert (quoted_fee(index), index.status().state) == ("6,000원", "stale")
    shares = []
    index.rebuild(progress=shares.append)
    assert (quoted_fee(index), index.status().state) == ("7,000원", "ready")
    assert shares == sorted(shares) and shares[-1] == 1


def test_eight_readers_see_no_error_or_empty_result_across_eight_rebuilds(index, home, chroma_url):
    done = threading.Event()

    def read():
        seen = []
        while not (done.wait(0.02) and seen):
            hits = index.search(FEE_QUESTION)
            seen.append((len(hits), hits[0].article))
        return seen

    with ThreadPoolExecutor(8) as pool:
        readers = [pool.submit(read) for _ in range(8)]
        try:
            made = [index.rebuild().id for _ in range(8)]
        finally:
            done.set()
    assert {result for reader in readers for result in reader.result()} == {(5, "제4조")}
    made.append(index.rebuild().id)
    assert builds(home) == set(made[-2:])
    assert not chroma_url or on_server(made) == set(made[-2:])


def test_simultaneous_first_searches_build_once(index, home):
    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(quoted_fee, [index] * 6)) == {"6,000원"}
    assert len(builds(home)) == 1


def test_the_first_build_uses_the_remote_embedder(index):
    service = remote()
    assert index.search("단순변심 교환 배송비는 왕복 얼마", service)[0].found
    assert index.status("pairs").build.embedder == "pairs"
    assert index.status("pairs").state == "ready"


def test_an_index_is_never_searched_with_another_embedder(index):
    index.rebuild(remote=remote())
    raise_fee(index.library)
    other = remote("other")
    assert quoted_fee(index, other) == quoted_fee(index) == "6,000원"
    assert index.status("other").states == index.status().states == ["stale", "other_embedder"]
    index.rebuild()
    assert quoted_fee(index, other) == "7,000원"
    assert other.embeddings.calls == 0


@pytest.mark.parametrize(
    ("failure", "key"),
    [
        (HaruError("policy.index.empty_query"), "policy.index.empty_query"),
        (OSError(), "policy.index.embedding"),
    ],
)
def test_a_failed_rebuild_leaves_the_old_index_and_nothing_else(index, home, failure, key):
    old = index.rebuild()
    raise_fee(index.library)
    assert refusal(index.rebuild, Splitting(), remote(failure=failure)) == key
    assert (quoted_fee(index), builds(home)) == ("6,000원", {old.id})


@pytest.mark.parametrize("name", ["current.json", "chroma.sqlite3", "vocabulary.json", "builds"])
def test_a_damaged_index_says_so_and_can_be_rebuilt(data, home, tmp_path, name):
    PolicyStore(data, home).shared().rebuild()
    copy = shutil.copytree(home, tmp_path / "copy")  # which this process has never opened
    (path,) = copy.rglob(name)
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.write_bytes(b"garbage" * 100)
    index = PolicyStore(data, copy).shared()
    assert refusal(index.search, FEE_QUESTION) == "policy.index.damaged"
    assert not path.exists() or path.read_bytes() == b"garbage" * 100
    index.rebuild()
    assert (quoted_fee(index), index.status().state) == ("6,000원", "ready")


@pytest.mark.parametrize(("code", "key"), [(errno.ENOSPC, "full"), (errno.EROFS, "unwritable")])
def test_a_disk_that_takes_no_more_loses_nothing(index, monkeypatch, code, key):
    def fail(_):
        raise OSError(code, os.strerror(code))

    index.rebuild()
    monkeypatch.setattr(disk, "fsync", fail)
    assert refusal(raise_fee, index.library) == refusal(index.rebuild) == f"policy.disk.{key}"
    assert (quoted_fee(index), index.status().state) == ("6,000원", "ready")


def test_another_shops_index_is_not_searched(index, home, tmp_path, chroma_url):
    index.rebuild()
    (tmp_path / "policies").mkdir()
    (tmp_path / "policies" / "약관.md").write_text("교환 배송비는 없습니다.", encoding="utf-8")
    assert PolicyStore(tmp_path, home, chroma_url).shared().search(FEE_QUESTION)[0].doc_title == "약관"


def test_a_private_copy_follows_the_shared_one_until_it_is_changed(store, index, home):
    mine, theirs = store.own("민지"), store.own("../other")
    assert quoted_fee(mine) == "6,000원"
    assert not (home / "policy" / "own").exists()
    raise_fee(mine.library)
    assert (mine.status().state, index.status().state) == ("stale", "ready")
    mine.rebuild()
    assert [quoted_fee(one) for one in (mine, theirs, index)] == ["7,000원", "6,000원", "6,000원"]
    raise_fee(index.library)
    index.rebuild()
    assert quoted_fee(theirs) == "7,000원"


def test_a_discarded_copy_leaves_nothing(store, index, home, chroma_url):
    index.rebuild()
    before = {path for path in home.rglob("*") if path.is_file()}
    raise_fee(store.own("a").library)
    made = [store.own("a").rebuild().id for _ in range(2)]
    assert quoted_fee(store.own("a")) == "7,000원"
    store.discard("a")
    store.discard("never made")
    assert {path for path in home.rglob("*") if path.is_file()} == before
    assert not chroma_url or not on_server(made)
    assert quoted_fee(store.own("a")) == "6,000원"


@needs_server
def test_two_homes_share_a_chroma_server_without_harming_each_other(data, tmp_path):
    one, other = (PolicyStore(data, tmp_path / name, SERVER).shared() for name in "ab")
    one.rebuild()
    raise_fee(other.library)
    for _ in range(3):
        other.rebuild()
    assert (quoted_fee(one), quoted_fee(other)) == ("6,000원", "7,000원")
    assert not list(tmp_path.rglob("chroma.sqlite3"))


def test_a_server_that_is_down_is_named_as_the_cause(data, home):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        index = PolicyStore(data, home, f"http://127.0.0.1:{silent.getsockname()[1]}").shared()
        assert refusal(index.search, FEE_QUESTION) == "policy.index.server"
