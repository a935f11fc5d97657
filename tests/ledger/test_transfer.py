"""The course's actions.json and tickets.json, and CSV, in and out."""

import csv
import io
import json
from dataclasses import replace
from pathlib import Path

import pytest

from haru.cli import main
from haru.ledger.transfer import import_records, to_csv
from haru.wording import HaruError
from tests.scripted import COLD_BREW, SNEAKERS, TUMBLERS
from tests.shop.shopper import DEFECT, holds

# As little as the book's code writes: no quantity, fee or amount.
REFUND = {
    "action_id": "A00007",
    "type": "환불요청",
    "customer_id": "C003",
    "order_id": TUMBLERS,
    "detail": "텀블러 환불",
    "status": "승인대기",
    "created_at": "2026-07-27 10:00:00",
}
TICKET = {
    "ticket_id": "T00002",
    "created_at": "2026-07-27 10:01:00",
    "customer_id": "C003",
    "customer_name": "김*윤",
    "category": "보상",
    "summary": "=SUM(1) 배송 지연",
    "urgency": "긴급",
    "status": "접수",
}


@pytest.fixture
def take(haru, workspace):
    def take(*entries, encoding="utf-8"):
        raw = json.dumps(entries, ensure_ascii=False).encode(encoding)
        return import_records(workspace, haru.shop, raw, "actions.json")

    return take


@pytest.fixture
def records_command(where, monkeypatch):
    if isinstance(where, Path):
        monkeypatch.setenv("HARU_HOME", str(where.parent))
    else:
        monkeypatch.setenv("HARU_DATABASE_URL", where)
    return lambda *arguments: main(["records", *arguments])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
def test_the_books_records_keep_their_numbers_and_count_in_the_rules(me, desk, take, encoding):
    assert take(REFUND, TICKET, encoding=encoding) == 2
    assert me.tickets() == [TICKET]
    holds(me.actions()[0], **REFUND, quantity=2, refund_amount=31800)
    assert "A00007" in me.exchange(TUMBLERS, "블랙", DEFECT)["reason"]
    holds(me.refund(SNEAKERS), action_id="A00008")
    desk.decide("A00007", True, "상담원")
    assert me.order(TUMBLERS)["status"] == "환불완료"


def test_a_students_own_fields_are_kept(me, take):
    take(TICKET | {"channel": "앱", "uid": "theirs", "tags": ["지연"]})
    assert me.tickets() == [TICKET | {"channel": "앱", "uid": "theirs", "tags": ["지연"]}]


def test_an_order_that_the_shop_lacks_is_named(me, take):
    with pytest.raises(HaruError, match="record 2: the shop has no order HR1,"):
        take(TICKET, REFUND | {"order_id": "HR1"})
    assert me.tickets() == []


@pytest.mark.parametrize("entries", [[TICKET] * 2001, [TICKET | {"summary": "a" * 5_000_000}]], ids=len)
def test_an_import_has_a_limit(take, entries):
    with pytest.raises(HaruError, match="up to 2,000 records and 4 MB"):
        take(*entries)


def test_importing_twice_adds_nothing(take):
    assert (take(REFUND, TICKET), take(REFUND, TICKET)) == (2, 0)


def test_a_number_that_is_taken_stops_the_whole_import(me, take):
    me.redirect(COLD_BREW)
    with pytest.raises(HaruError, match="A00001 is already in the ledger"):
        take(TICKET, REFUND | {"action_id": "A00001"})
    assert me.tickets() == []


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("action_id", "7"),
        ("type", "반품"),
        ("status", None),
        ("quantity", -1),
        ("refund_amount", 10**20),
        ("fee", "무료"),
        ("detail", "\0"),
        ("created_at", "07/08/2026"),
    ],
)
def test_a_bad_field_is_named_and_nothing_is_imported(me, take, field, value):
    with pytest.raises(HaruError, match=f"actions.json, record 2: {field} "):
        take(TICKET, REFUND | {field: value})
    assert me.tickets() == []


@pytest.mark.parametrize(
    "raw", [b"", b"{}", b"[1]", b"[{", b'[{"a": NaN}]', b'[{"a": "\\ud800"}]', b"[" * 10**5], ids=len
)
def test_what_is_no_list_of_records_is_refused(haru, workspace, raw):
    with pytest.raises(HaruError, match="not a JSON list of records"):
        import_records(workspace, haru.shop, raw, "actions.json")


@pytest.mark.parametrize(
    "beside", [{"type": "교환접수", "status": "완료", "new_option": "블랙/단일"}, {"status": "승인완료"}]
)
def test_an_imported_refund_of_a_unit_that_is_spoken_for_cannot_be_approved(desk, take, beside):
    take(REFUND | {"action_id": "A00001"} | beside, REFUND)
    with pytest.raises(HaruError, match="cannot be approved"):
        desk.decide("A00007", True, "상담원")


def test_what_is_exported_comes_back_the_same_after_a_reset(me, desk, records_command):
    me.redirect(COLD_BREW)
    me.exchange(TUMBLERS, "블랙", DEFECT)
    me.refund(SNEAKERS)
    me.use("create_ticket", category="기타", summary="문의 😀")
    desk.decide("A00003", False, "박상담", note="착용함")
    before = me.actions(), me.tickets()

    assert records_command("export", "내 기록") == 0
    assert json.loads(Path("내 기록/actions.json").read_text(encoding="utf-8")) == before[0]
    assert records_command("reset", "--yes") == 0
    assert me.actions() == me.tickets() == []
    assert records_command("import", "내 기록/actions.json", "내 기록/tickets.json") == 0
    assert (me.actions(), me.tickets()) == before


def test_the_command_destroys_nothing_unless_told_to(haru, me, records_command, capsys):
    student = replace(me, workspace=haru.ledger.workspace("student", "personal"))
    for shopper in (me, student):
        shopper.refund(SNEAKERS)
    Path("tickets.json").write_text("mine", encoding="utf-8")
    assert records_command("export", ".") == records_command("reset") == 2
    complaints = capsys.readouterr().err
    assert "--force" in complaints and "--yes" in complaints
    assert Path("tickets.json").read_text(encoding="utf-8") == "mine" and len(me.actions()) == 1

    assert records_command("export", ".", "--force") == records_command("reset", "--yes") == 0
    assert Path("tickets.json").read_text(encoding="utf-8") == "[]" and len(student.actions()) == 1


def test_a_path_that_cannot_be_used_is_named(records_command, capsys):
    Path("taken").touch()
    assert records_command("import", "absent.json") == records_command("export", "taken", "--csv") == 2
    complaints = capsys.readouterr().err
    assert "absent.json does not exist" in complaints and "actions.csv cannot be written" in complaints


def test_csv_opens_in_a_spreadsheet_and_runs_no_formula():
    raw = to_csv([TICKET, {"summary": ' @cmd, "줄\n바꿈"', "fee": 0}])
    assert raw.startswith(b"\xef\xbb\xbf")
    first, second = csv.DictReader(io.StringIO(raw.decode("utf-8-sig"), newline=""))
    holds(first, summary="'=SUM(1) 배송 지연", customer_name="김*윤", fee="")
    holds(second, summary='\' @cmd, "줄\n바꿈"', fee="0")
