"""The tests themselves must be able to see a crash that the page words politely."""

import pytest
from streamlit.testing.v1 import AppTest

from tests import crashes
from tests.waiting import wait_until

SCRIPT = """
import streamlit as st
from haru.ui.page import plain_errors

def fail():
    raise KeyError("on purpose")

"""


@pytest.mark.parametrize(
    "script",
    ["with plain_errors('en'): fail()", "st.fragment(fail)()", "st.button('x', on_click=fail)"],
)
def test_a_crash_in_a_page_a_fragment_or_a_callback_is_seen(script):
    app = AppTest.from_string(SCRIPT + script, default_timeout=60).run()
    if app.button:
        app.button[0].click().run()
    (crash,) = crashes.take()
    assert "KeyError: 'on purpose'" in crash


def test_a_crash_in_a_servers_log_is_seen_once(tmp_path):
    crashes.watch(log := tmp_path / "server.log")
    log.write_text("Serving\nA page failed\nKeyError\n")
    assert crashes.take() == ["A page failed\nKeyError\n"] and crashes.take() == []


def test_a_wait_ends():
    with pytest.raises(pytest.fail.Exception):
        wait_until(lambda: False, seconds=0)
