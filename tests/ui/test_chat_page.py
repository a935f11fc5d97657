import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from haru.agents.patterns import PATTERNS
from haru.chat.history import running
from haru.ledger.conversations import find_conversations
from haru.settings import bundled
from haru.ui.chat.state import ChatState, ChatTab
from haru.ui.visit import Visit
from haru.wiring import current_haru
from haru.wording import LANGUAGES
from haru.wording.catalogue import catalogue
from tests.scripted import COLD_BREW, call, scripted
from tests.ui.pages import click, filed, html, keys, opened, settled
from tests.waiting import wait_until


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
    assert "Gemini 키가 없습니다" in html(app.sidebar) and "gemini-" not in html(app.sidebar)
    app.chat_input(key="message").set_value("안녕하세요").run()
    assert "GOOGLE" in app.error[0].value
    app.button(key="go_offline").click().run()
    settled(app.chat_input(key="message").set_value("안녕하세요").run())
    assert len(app.chat_message) == 2


def test_reset_asks_first_then_clears_the_records_and_opens_a_new_conversation():
    app = click(opened("pages/1_Chat.py"), "example-0")
    for answer, left in (("ui.cancel", ["환불요청"]), ("chat.reset_yes", [])):
        app.session_state["chat_more"] = True
        click(app.run(), "reset_records")
        assert filed() == ["환불요청"]
        click(app, answer)
        assert filed() == left and bool(app.chat_message) == bool(left)


def test_a_conversation_from_before_a_reset_says_so_and_goes_on_in_a_new_one():
    app = click(opened("pages/1_Chat.py"), "example-0")
    current_haru().ledger.workspace().reset()
    assert "초기화" in app.run().info[0].value and not keys(app, "wary-")
    settled(app.chat_input(key="message").set_value("콜드브루 주문을 취소해 주세요.").run())
    assert len(app.chat_message) == 2 and filed() == ["주문취소요청"]


def test_the_five_turns_play_after_homes_button_and_homes_button_after_them():
    app = click(opened("Home.py"), "first_chat")
    app.session_state["chat_tab"].slow = False
    click(click(app.switch_page("pages/1_Chat.py").run(), "new_chat"), "example-1")
    assert filed() == ["환불요청"] and not app.chat_message
    click(app, "chat.reset_and_play")
    for _ in range(4):
        click(app, *keys(app, "wary-next_line"))
    assert filed() == ["교환접수", "배송지변경"] and not keys(app, "wary-")

    click(app.switch_page("Home.py").run(), "first_chat")
    click(app, "chat.reset_and_play")
    assert filed() == ["환불요청"]


def test_a_button_sends_its_message_once_however_often_it_is_clicked(haru):
    state = ChatState(Visit(haru, "ko", "me", "offline", "course"), ChatTab("C003"))
    offered_at = state.moment([])
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda _: state.send("안녕하세요", offered_at), range(3)))
    wait_until(lambda: not running)
    state.send("안녕하세요", offered_at)
    (conversation,) = find_conversations(haru.ledger.workspace())
    assert len(conversation.shown()) == 1 and state.tab.not_sent is None


def test_a_line_that_failed_is_offered_again_and_not_skipped(monkeypatch):
    monkeypatch.setenv("HARU_MAX_CALLS", "1")
    app = click(opened("pages/1_Chat.py"), "example-1")
    assert not keys(app, "wary-next_line")
    monkeypatch.delenv("HARU_MAX_CALLS")
    click(app.run(), *keys(app, "wary-again"))
    click(app, *keys(app, "wary-next_line"))
    first, second = catalogue("chat", "ko")["example.course.five_turns"].splitlines()[1:3]
    assert [message.text[0].value for message in app.chat_message[::2]] == [first, first, second]


@pytest.mark.parametrize(
    ("said", "button", "sent", "records"),
    [
        ("콜드브루 주문 취소할 수 있나요?", "yes", "네", ["주문취소요청"]),
        ("Can the cold brew order still be cancelled?", "yes", "Yes", ["주문취소요청"]),
        ("콜드브루 주문 취소할 수 있나요?", "no", "아니요", []),
    ],
)
def test_yes_and_no_answer_the_consent_guard_in_the_turns_language(monkeypatch, said, button, sent, records):
    cancel = call("request_refund", order_id=COLD_BREW, reason="", reason_category="단순변심")
    monkeypatch.setenv("HARU_MODE", "solo")
    with monkeypatch.context() as eager:  # a model that takes a question for a request
        eager.setattr(Visit, "model", lambda _: scripted(cancel, "Done."))
        app = settled(opened("pages/1_Chat.py").chat_input(key="message").set_value(said).run())
    assert filed() == [] and len(keys(app, "wary-")) == 2
    click(app, *keys(app, f"wary-{button}"))
    assert (app.chat_message[2].text[0].value, filed(), keys(app, "wary-")) == (sent, records, [])


def test_every_pattern_can_be_chosen():
    app = opened("pages/1_Chat.py")
    for key in reversed(PATTERNS):
        app.session_state["chat_patterns"] = True
        app.run().radio(key="pattern").set_value(key)
        app.session_state["chat_patterns"] = True
        settled(app.run().chat_input(key="message").set_value("안녕하세요").run())
    (conversation,) = find_conversations(current_haru().ledger.workspace())
    assert [turn["mode"] for turn in conversation.shown()] == list(reversed(PATTERNS))


def test_home_is_drawn_without_langchain_or_the_ledger():
    script = (
        "import sys; from streamlit.testing.v1 import AppTest;"
        f"app = AppTest.from_file({str(bundled('Home.py'))!r}, default_timeout=120).run();"
        "assert app.button(key='first_chat') and not app.error;"
        "assert not [name for name in sys.modules if name.startswith(('langchain', 'langgraph', 'sqla'))]"
    )
    env = os.environ | {"PYTHONPATH": str(bundled("Home.py").parent)}
    subprocess.run([sys.executable, "-c", script], check=True, env=env, timeout=240)


def test_a_decision_made_while_the_chat_is_empty_is_shown_and_stays():
    app = click(click(opened("pages/1_Chat.py"), "example-0"), "new_chat")
    haru = current_haru()
    haru.desk(haru.ledger.workspace()).decide("A00001", True, "민수")
    assert "A00001" in app.run().success[0].value
    assert "A00001" in opened("pages/1_Chat.py").success[0].value  # in another browser too
    settled(app.chat_input(key="message").set_value("안녕하세요").run())
    assert "A00001" in app.success[0].value
    assert not click(app, "new_chat").success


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
