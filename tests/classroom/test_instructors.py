import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from haru.classroom.instructors import (
    GUESS_SECONDS,
    GUESSES_IN_ALL,
    GUESSES_PER_CLIENT,
    SIGN_IN_SECONDS,
    Instructors,
)
from haru.wiring import Haru
from tests.classroom.conftest import refusal


@pytest.fixture
def instructors(database):
    return Instructors(database)


@pytest.fixture
def passcode(instructors):
    return instructors.passcode()


@pytest.fixture
def skip_ahead(monkeypatch):
    now = time.time
    return lambda seconds: monkeypatch.setattr(time, "time", lambda: now() + seconds)


def test_the_passcode_signs_in_one_browser_until_it_signs_out(instructors, passcode):
    instructors.sign_in("teacher", passcode.replace("-", " "), "desk")
    instructors.sign_in("teacher", passcode.replace("-", ""), "desk")
    assert instructors.has("teacher") and not instructors.has("student")
    instructors.sign_out("teacher")
    assert instructors.count() == 0


@pytest.mark.parametrize("guess", ["0", "-", "암호", "\ud800", "None"])
def test_nothing_signs_in_before_there_is_a_passcode(instructors, guess):
    assert refusal(instructors.sign_in, "browser", guess, "seat") == "passcode.wrong"


def test_a_restart_keeps_the_passcode_and_renewing_it_signs_all_out(haru, instructors, passcode):
    instructors.sign_in("teacher", passcode, "desk")
    restarted = Instructors(Haru(haru.settings).ledger.database)
    assert (restarted.passcode(), restarted.count()) == (passcode, 1)
    assert restarted.passcode(renew=True) != passcode
    assert instructors.count() == 0
    assert refusal(instructors.sign_in, "teacher", passcode, "desk") == "passcode.wrong"


def test_a_sign_in_ends_by_itself(instructors, passcode, skip_ahead):
    instructors.sign_in("teacher", passcode, "desk")
    skip_ahead(SIGN_IN_SECONDS + 1)
    assert not instructors.has("teacher") and instructors.count() == 0


def test_neither_new_cookies_nor_a_restart_give_more_guesses(haru, instructors, passcode, skip_ahead):
    with ThreadPoolExecutor(8) as pool:
        answers = list(
            pool.map(lambda n: refusal(instructors.sign_in, f"cookie {n}", "1", "seat"), range(20))
        )
    assert answers.count("passcode.wrong") == GUESSES_PER_CLIENT
    restarted = Instructors(Haru(haru.settings).ledger.database)
    assert refusal(restarted.sign_in, "fresh", passcode, "seat") == "passcode.wait"
    restarted.sign_in("teacher", passcode, "desk")
    skip_ahead(GUESS_SECONDS + 1)
    restarted.sign_in("fresh", passcode, "seat")
    assert restarted.count() == 2


def test_many_clients_share_a_limit_that_spares_the_servers_own_computer(instructors, passcode):
    for seat in range(GUESSES_IN_ALL):
        assert refusal(instructors.sign_in, "browser", "1", f"seat {seat}") == "passcode.wrong"
    assert refusal(instructors.sign_in, "browser", passcode, "a new seat") == "passcode.wait"
    instructors.sign_in("teacher", passcode, "localhost")
    assert instructors.count() == 1
