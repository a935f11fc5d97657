import json
from html import unescape

from haru.chat.sight import sights_of
from haru.ui.trace.steps import steps
from tests.ui.pages import click, filed, html, opened, settled

REFUND = "운동화가 마음에 안 들어서 환불하고 싶어요."


def test_the_chat_draws_no_prompt_until_it_is_asked_for_and_the_first_try_leaves_the_records_alone():
    app = opened("pages/1_Chat.py")
    settled(app.chat_input[0].set_value(REFUND).run())
    assert "haru-quote prompt" not in html(app)
    assert "haru-quote prompt" in html(app.button_group(key="chat-view").set_value("saw").run())

    click(click(app, "chat-seat"), "seat-first-try")
    assert "haru-quote withheld" in html(app)
    assert filed() == ["환불요청"]


def test_the_supervisors_history_grows_while_a_specialist_starts_empty(haru):
    chat = haru.new_chat()
    chat.say("제 포인트가 얼마예요?")
    lead, asked, answered, lead_again = sights_of(chat.say("제 주문 내역 보여 주세요"))
    assert lead.is_new == [False, False, False, True, True]
    assert lead_again.is_new == [False] * 5 + [True, True]
    assert (asked.starts_empty, asked.new_prompt, answered.is_new) == (True, False, [False, True, True])
    assert sum(lead.shares.values()) == lead.call.characters


def test_a_result_as_json_is_what_the_model_got(haru):
    turn = haru.new_chat().say("제 주문 내역 보여 주세요")
    shown = unescape(steps(turn, "en").partition("<pre>")[2].partition("</pre>")[0])
    assert json.loads(shown) == json.loads(sights_of(turn)[2].seen.messages[-1].text)


def test_a_specialist_in_the_sandbox_is_forked_as_it_was_run():
    app = click(opened("pages/3_Sandbox.py"), "step-5")
    click(click(app, "sandbox-seat"), "seat-first-try")
    fork = html(app).partition('haru-branch fork"')[2]
    assert "입금해 드렸습니다" in fork  # no supervisor, so no answer check
    assert "[시스템 확인] 처리번호 A00001" in fork
