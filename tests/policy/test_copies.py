"""A class: private copies that follow the shared documents, share equal builds, and stay small."""

import shutil
from concurrent.futures import ThreadPoolExecutor

from haru.policy import PolicyStore, Splitting, embedding, vectors
from tests.policy.conftest import FEE_QUESTION, RETURNS, quoted_fee, raise_fee, refusal

CLUB = "하루클럽 멤버십 정책"


def test_forty_equal_rebuilds_embed_once_and_the_last_to_leave_deletes_it(store, home, monkeypatch):
    made, embed = [], embedding.embed_offline
    monkeypatch.setattr(embedding, "embed_offline", lambda *given: made.append(embed(*given)))

    def lesson(student):
        raise_fee(store.own(student).library)
        store.own(student).rebuild()
        return quoted_fee(store.own(student)), store.own(student).status().state

    first, *others = students = [str(number) for number in range(40)]
    with ThreadPoolExecutor(40) as pool:
        assert set(pool.map(lesson, students)) == {("7,000원", "ready")}
    assert len(made) == 1
    for student in others:
        store.discard(student)
    assert quoted_fee(store.own(first)) == "7,000원"
    store.discard(first)
    assert not [path for path in home.rglob("*") if path.is_file()]


def test_one_students_rebuild_mends_a_damaged_build_for_all(data, home, tmp_path):
    for student in "ab":
        PolicyStore(data, home).own(student).rebuild()
    store = PolicyStore(data, shutil.copytree(home, tmp_path / "copy"))
    next((tmp_path / "copy").rglob("chroma.sqlite3")).write_bytes(b"garbage" * 100)
    assert refusal(store.own("a").search, FEE_QUESTION) == "policy.index.damaged"
    store.own("a").rebuild()
    assert quoted_fee(store.own("a")) == quoted_fee(store.own("b")) == "6,000원"


def test_different_builds_are_searched_at_once_with_few_of_them_open(tmp_path):
    (tmp_path / "policies").mkdir()
    (tmp_path / "policies" / "a.md").write_text("The fee is 0 won.", encoding="utf-8")
    store = PolicyStore(tmp_path, tmp_path / "home")

    def student(number):
        index = store.own(str(number))
        index.library.edit("a", f"The fee is {number} won.")
        index.rebuild()
        return index.search("fee")[0].text, len(vectors._opened) <= 5

    with ThreadPoolExecutor(9) as pool:
        assert list(pool.map(student, range(9))) == [(f"The fee is {n} won.", True) for n in range(9)]


def test_a_copy_follows_every_document_that_it_has_not_edited(store, index):
    mine = store.own("민지")
    mine.library.edit(CLUB, "제1조 내 글")
    raise_fee(index.library)
    assert (mine.library.read(RETURNS).origin, mine.library.read(CLUB).origin) == ("shared", "edited")
    mine.rebuild()
    assert quoted_fee(mine) == "7,000원"


def test_a_copy_that_only_rebuilt_or_was_restored_follows_the_shared_index(store, index):
    rebuilt, restored = store.own("a"), store.own("b")
    rebuilt.rebuild()
    restored.library.remove(RETURNS)
    restored.rebuild()
    restored.restore()
    raise_fee(index.library)
    index.rebuild()
    assert quoted_fee(rebuilt) == quoted_fee(restored) == "7,000원"
    assert restored.follows()


def test_what_a_student_may_add_is_limited(store, index):
    mine = store.own("민지")
    assert refusal(mine.library.upload, "a.md", b"a" * 100_001) == "policy.document.too_much_text"
    mine.library.upload("a.md", b"Q. a\nA. b\n" * 6000)
    assert refusal(mine.rebuild, Splitting()) == "policy.splitting.too_many_own"
    assert refusal(mine.library.upload, "b.md", b"b" * 60_000) == "policy.library.full"
    assert refusal(mine.library.edit, RETURNS, "가" * 60_000) == "policy.library.full"
    for number in range(19):
        mine.library.upload(f"{number}.md", b"text")
    assert refusal(mine.library.upload, "last.md", b"text") == "policy.library.full"
    index.library.upload("long.md", b"a " * 100_000)
    mine.library.edit("long", "b " * 100_000)
    assert mine.library.read("long").origin == "edited"


def test_an_index_under_a_hangul_path_needs_none_of_the_files_that_windows_loses(data, home, tmp_path):
    PolicyStore(data, home).shared().rebuild(Splitting("size", 60, 0))
    copy = shutil.copytree(home, tmp_path / "다른 곳", ignore=shutil.ignore_patterns("*.bin"))
    assert "6,000원" in " ".join(hit.text for hit in PolicyStore(data, copy).shared().search(FEE_QUESTION))
