import shutil
import unicodedata

from tests.policy.conftest import RETURNS, raise_fee, refusal


def origins(library):
    return {document.title: document.origin for document in library.documents()}


def test_changes_never_touch_the_originals_and_restore_undoes_them(library, data):
    files = {path: path.read_bytes() for path in data.rglob("*.md")}
    original = library.documents()

    raise_fee(library)
    library.upload("배송 안내.txt", "내일 도착합니다.".encode("cp949"))
    library.remove("하루클럽 멤버십 정책")

    korean = {d.title: d.origin for d in library.documents() if d.lang == "ko"}
    assert korean == {RETURNS: "edited", "배송 안내": "added"}
    assert {path: path.read_bytes() for path in data.rglob("*") if path.is_file()} == files
    library.restore()
    assert library.documents() == original


def test_editing_back_to_the_original_is_no_change(library):
    text, before = library.read(RETURNS).text, library.fingerprint()
    raise_fee(library)
    assert library.changed()
    library.edit(RETURNS, text)
    assert (library.changed(), library.fingerprint()) == (False, before)


def test_the_last_document_stays(library):
    *others, last = origins(library)
    for title in others:
        library.remove(title)
    assert refusal(library.remove, last) == "policy.library.last"
    assert refusal(library.edit, last, "  ") == "policy.document.empty"
    assert refusal(library.edit, others[0], "글") == "policy.library.unknown"
    assert list(origins(library)) == [last]


def test_an_uploads_name_is_only_a_title(library):
    assert library.upload("C:\\문서\\" + unicodedata.normalize("NFD", "약관.md"), b"text") == "약관"
    assert library.upload("../../other.md", b"text") == "other"


def test_stray_files_are_passed_over_but_a_lone_hwp_is_not(library, data):
    before = origins(library)
    for name in (".DS_Store", "~$약관.docx", "logo.png", f"{RETURNS}.hwp"):
        (data / "policies" / name).write_bytes(b"\0")
    assert origins(library) == before
    (data / "policies" / "약관.hwp").write_bytes(b"\0")
    assert refusal(library.documents) == "policy.document.hwp"


def test_two_files_of_one_name_are_both_kept(library, data):
    (data / "policies" / f"{RETURNS}.txt").write_text("다른 글", encoding="utf-8")
    assert {RETURNS, f"{RETURNS}.txt"} <= origins(library).keys()


def test_no_documents_is_an_error(library, data):
    shutil.rmtree(data / "policies")
    assert refusal(library.documents) == "policy.library.none"


def test_damaged_edits_are_never_overwritten(library, home):
    raise_fee(library)
    (edits,) = home.rglob("edits.json")
    edits.write_text("{broken", encoding="utf-8")
    assert refusal(library.upload, "a.md", b"text") == "policy.library.damaged"
    assert edits.read_text(encoding="utf-8") == "{broken"
    library.restore()
    assert origins(library)[RETURNS] == "original"
