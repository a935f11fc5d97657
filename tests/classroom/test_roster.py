import unicodedata
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from haru.classroom.roster import Roster, payer_of
from haru.classroom.rules import change_rules
from haru.wiring import Haru
from haru.wording import HaruError
from tests.classroom.conftest import refusal


def test_a_student_is_known_again_after_a_restart(haru, roster):
    student = roster.join("browser", "민지")
    restarted = Roster(Haru(haru.settings).ledger.database)
    assert restarted.recognise("browser") == student
    assert restarted.recognise("another") is None
    assert restarted.recognise(student.id) is None
    assert haru.ledger.find(student.id).kind == "personal"


@pytest.mark.parametrize(
    "twin",
    [
        "민지 Kim",
        "민지kim",
        " 민지  KIM ",
        "민지 Ｋｉｍ",
        unicodedata.normalize("NFD", "민지 Kim"),
        "민지\u3164Kim",
    ],
)
def test_a_nickname_that_looks_like_another_is_refused(roster, twin):
    first = roster.join("first", "민지 Kim")
    assert refusal(roster.join, "second", twin) == "join.taken"
    assert roster.students() == [first]
    assert roster.recognise("second") is None


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("", "empty"),
        (" \t", "empty"),
        ("\u3164", "empty"),
        ("가" * 21, "too_long"),
        ("a\0b", "unprintable"),
        ("\u202eabc", "unprintable"),
        ("\ud800", "unprintable"),
    ],
)
def test_a_nickname_that_cannot_be_shown_is_refused(roster, typed, why):
    assert refusal(roster.join, "browser", typed) == f"join.{why}"


@pytest.mark.parametrize("nickname", ["<b>민지</b>", "=1+1", "'; --", "{cap}", "👩‍💻", "../x"])
def test_a_nickname_is_kept_as_typed(roster, nickname):
    roster.join("browser", nickname)
    assert roster.recognise("browser").nickname == nickname


def test_a_double_click_joins_once(roster):
    with ThreadPoolExecutor(4) as pool:
        joined = set(pool.map(roster.join, ["browser"] * 4, ["민지"] * 4))
    assert list(joined) == roster.students()


def test_closing_the_class_keeps_out_newcomers_only(roster, database):
    student = roster.join("early", "민지")
    change_rules(database, joining=False)
    assert refusal(roster.join, "late", "도윤") == "join.closed"
    assert roster.recognise("early") == student


def test_a_class_has_a_largest_size(roster, monkeypatch):
    monkeypatch.setattr("haru.classroom.roster.MOST_STUDENTS", 1)
    roster.join("first", "민지")
    assert refusal(roster.join, "second", "도윤") == "join.full"


def test_the_next_person_on_a_shared_computer_gets_a_new_workspace(roster):
    first = roster.join("browser", "민지")
    roster.leave("browser")
    assert roster.recognise("browser") is None
    assert roster.join("browser", "도윤").id != first.id
    assert first in roster.students()


def test_racing_calls_from_two_servers_never_pass_the_cap(haru, roster, database):
    student = roster.join("browser", "민지")
    change_rules(database, cap=10)
    rosters = [roster, Roster(Haru(haru.settings).ledger.database)]

    def call(number):
        with suppress(HaruError):
            rosters[number % 2].count_call(student.id, "class")
            return True
        return False

    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(call, range(40))) == 10
    assert roster.recognise("browser").class_calls == 10


def test_only_calls_on_the_servers_key_are_capped(roster, database):
    student, other = roster.join("browser", "민지"), roster.join("other", "도윤")
    change_rules(database, cap=1)
    for payer in ("class", "own", "own", "offline", "offline", "offline"):
        roster.count_call(student.id, payer)
    assert refusal(roster.count_call, student.id, "class") == "cap_reached"
    counted = roster.recognise("browser")
    assert (counted.class_calls, counted.own_calls, counted.offline_calls) == (1, 2, 3)
    roster.count_call(other.id, "class")
    roster.clear_counts()
    roster.count_call(student.id, "class")


def test_a_pasted_key_pays_for_gemini_alone():
    assert payer_of("gemini", has_own_key=True) == "own"
    assert payer_of("gemini", has_own_key=False) == payer_of("openai", has_own_key=True) == "class"
    assert payer_of("offline", has_own_key=True) == "offline"
