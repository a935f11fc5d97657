import pytest

from haru.ui import sidebar
from haru.ui.connection import private
from tests.ui.pages import opened

STUDENT, EVERYWHERE, HERE = "192.0.2.9", "0.0.0.0", "127.0.0.1"
LAN, LOCAL, SECURE = "http://192.0.2.1:8501", "http://localhost:8501", "https://haru.example"
FORWARDED = {"x-forwarded-for": STUDENT, "x-forwarded-proto": "https"}
CASES = {  # the page's address, headers, peer, where Haru listens, has it a certificate, may a key be pasted
    "alone": (LOCAL, {}, "localhost", "localhost", False, True),
    "the instructor's own computer": ("http://[::1]:8501", {}, "localhost", EVERYWHERE, False, True),
    "a student in plain HTTP": (LAN, {}, STUDENT, EVERYWHERE, False, False),
    "a student over HTTPS": (SECURE, {}, STUDENT, EVERYWHERE, True, True),
    "an HTTPS proxy here": (SECURE, FORWARDED, STUDENT, HERE, False, True),
    "an HTTPS proxy here that adds nothing": (SECURE, {}, "localhost", HERE, False, True),
    "an HTTPS proxy across the network": (SECURE, FORWARDED, "192.0.2.2", EVERYWHERE, False, False),
    "a plain proxy here": (LAN, {"x-forwarded-for": STUDENT}, STUDENT, HERE, False, False),
    "a plain proxy that rewrites Host": (LAN, {"host": "localhost"}, "localhost", HERE, False, False),
    "a plain proxy before Haru's HTTPS": (LAN, {}, "localhost", HERE, True, False),
    "a forged Host": (None, {"host": "localhost:8501"}, STUDENT, EVERYWHERE, False, False),
    "a forged address": (LOCAL, {"origin": LOCAL}, STUDENT, EVERYWHERE, False, False),
    "a forged Host through a proxy": (LOCAL, {"x-real-ip": STUDENT}, "localhost", HERE, False, False),
    "forged HTTPS": (SECURE, FORWARDED, STUDENT, EVERYWHERE, False, False),
    "forged HTTPS through a plain proxy": (
        SECURE,
        {"x-forwarded-proto": "http"},
        STUDENT,
        HERE,
        False,
        False,
    ),
    "no address at all": ("http://[", {}, "localhost", HERE, False, False),
}


@pytest.mark.parametrize("name", CASES)
def test_a_key_may_be_pasted_only_on_this_computer_or_over_https(name):
    *connection, expected = CASES[name]
    assert private(*connection) is expected


def test_the_sidebar_offers_the_key_box_only_then(monkeypatch):
    app = opened("Home.py")
    app.session_state["models"] = True
    assert [box.key for box in app.run().text_input] == ["key_box"]
    monkeypatch.setattr(sidebar, "is_private", lambda: False)
    app.session_state["models"] = True
    assert not app.run().text_input and "HTTPS" in app.sidebar.caption[0].value
