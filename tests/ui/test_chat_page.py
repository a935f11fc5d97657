import pytest
from streamlit.testing.v1 import AppTest

from haru.chat.history import running
from haru.settings import bundled
from haru.wiring import current_haru
from haru.wording import LANGUAGES
from haru.wording.catalogue import catalogue
from tests.waiting import wait_until


def opened(page):
    app = AppTest.from_file(str(bundled("Home.py")), default_timeout=120).run()
    return app.switch_page(page).run()


def settled(app):
    wait_until(lambda: not running)
    return app.run()


def test_a_broken_setting_is_named_on_the_page(monkeypatch):
    monkeypatch.setenv("HARU_TODAY", "tomorrow")
    app = opened("pages/1_Chat.py")
    assert "HARU_TODAY" in app.error[0].value.replace("\\", "")
    assert not app.exception


def test_a_long_message_is_refused_and_kept():
    app = opened("pages/1_Chat.py")
    app.chat_input(key="message").set_value("가" * 2001).run()
    assert "2,001" in app.error[0].value.replace("\\", "")
    assert app.chat_input(key="message").proto.value == "가" * 2001


def test_gemini_without_a_key_says_so_and_offers_the_offline_model(monkeypatch):
    monkeypatch.setenv("HARU_MODEL", "gemini")
    app = opened("pages/1_Chat.py")
    app.chat_input(key="message").set_value("안녕하세요").run()
    assert "GOOGLE" in app.error[0].value
    app.button(key="go_offline").click().run()
    settled(app.chat_input(key="message").set_value("안녕하세요").run())
    assert len(app.chat_message) == 2


def test_reset_clears_the_records_and_opens_a_new_conversation():
    app = opened("pages/1_Chat.py")
    settled(app.button(key="example-0").click().run())
    workspace = current_haru().ledger.workspace()
    with workspace.reading() as records:
        assert records.actions.count() == 1
    app.session_state["chat_more"] = True
    app.run().button(key="reset_records").click().run()
    with workspace.reading() as records:
        assert records.actions.count() == 0
    assert not app.chat_message
    assert not app.session_state["chat_more"]


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    ("example", "numbers"),
    [
        ("refund", [["A00001"], []]),
        ("five_turns", [[], [], ["A00001"], ["A00002"], ["T00001"]]),
        ("one_sentence", [["A00001"]]),
        ("grade", [[]]),
        ("hand_over", [[], ["T00001"]]),
        ("address", [["A00001"], []]),
    ],
)
def test_each_example_makes_its_records(haru, lang, example, numbers):
    _, *messages = catalogue("chat", lang)[f"example.course.{example}"].splitlines()
    chat = haru.new_chat()
    assert [[made.number for made in chat.say(message).records] for message in messages] == numbers
