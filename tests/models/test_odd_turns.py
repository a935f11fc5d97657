"""Odd replies in the middle of a conversation, on a stand-in that refuses any history with a stray call."""

import json

import pytest

from haru.models.choice import choose_model
from haru.trace import ModelCall
from haru.wiring import Setup
from tests.models.conftest import settings_for
from tests.standin import FIVE_TURNS, OpenAIStandIn
from tests.standin.openai_style import error, reply, tool_call
from tests.standin.script import follows_script

DELIVERY, _, _, NEW_ADDRESS, _ = FIVE_TURNS
CUT_SHORT = tool_call("ask_order_agent", '{"request": "SPOILT')
AS_TEXT = '{"name": "ask_order_agent", "arguments": {"request": "SPOILT"}}'
BAD_REPLIES = {
    "empty": reply({"content": ""}),
    "only thinking": reply({"content": "<think>SPOILT"}),
    "garbled beside text": reply({"content": "SPOILT", "tool_calls": [CUT_SHORT]}),
    "garbled beside a good call": reply(
        {"content": None, "tool_calls": [tool_call("SPOILT", "{}"), CUT_SHORT]}
    ),
    "bare JSON": reply({"content": AS_TEXT}),
    "in tags": reply({"content": f"<tool_call>{AS_TEXT}</tool_call>"}),
    "cut off": reply({"content": "SPOILT 주문은 지금"}, "length"),
    "unreadable to the server": error(500, f"error parsing tool call: raw='{AS_TEXT}'"),
}


@pytest.fixture(scope="module")
def _openai_server():
    with OpenAIStandIn() as server:
        yield server


@pytest.fixture
def openai(_openai_server):
    """One address for all the tests, so that its client and graphs are built once."""
    yield _openai_server
    _openai_server.reset()


@pytest.fixture
def talk(haru, openai):
    return lambda mode="course": haru.new_chat(
        setup=Setup(model=choose_model(settings_for(openai)), mode=mode)
    )


def everything_sent(server):
    return json.dumps([request.body for request in server.requests])


@pytest.mark.parametrize("good_calls", [0, 1], ids=["supervisor", "specialist"])
@pytest.mark.parametrize("name", BAD_REPLIES)
def test_one_bad_reply_is_asked_for_again_with_the_tools(talk, openai, name, good_calls):
    openai.fail(BAD_REPLIES[name], times=1, skip=good_calls)
    turn = talk().say(DELIVERY)
    assert turn.failure is None
    assert follows_script(DELIVERY, turn.answer)
    assert openai.calls == 5
    assert openai.chats[good_calls + 1].prompt.tools == openai.chats[good_calls].prompt.tools
    assert "SPOILT" not in turn.answer + everything_sent(openai)


@pytest.mark.parametrize("name", BAD_REPLIES)
def test_two_bad_replies_end_that_turn_and_spoil_no_other(talk, openai, name):
    chat = talk()
    openai.fail(BAD_REPLIES[name], times=2)
    failed = chat.say(DELIVERY)
    assert failed.failure in failed.answer
    assert "A00001" in chat.say(NEW_ADDRESS).answer
    assert "SPOILT" not in failed.answer + everything_sent(openai)


@pytest.mark.parametrize("mode", ["course", "lean"])
def test_a_server_that_thinks_aloud_and_gives_every_call_one_id(talk, openai, mode, monkeypatch):
    respond = openai.respond

    def oddly(request):
        response = respond(request)
        for choice in response.body.get("choices", []):
            message = choice["message"]
            message["content"] = f"배송비는 99,000원일까?</think>{message['content'] or ''}"
            for call in message.get("tool_calls", []):
                call["id"] = "call_0"
        return response

    monkeypatch.setattr(openai, "respond", oddly)
    chat = talk(mode)
    for text in (DELIVERY, NEW_ADDRESS, DELIVERY):
        turn = chat.say(text)
        assert turn.failure is None
        assert follows_script(text, turn.answer)
        assert {call.thinking for call in turn.trace.of(ModelCall)} == {"배송비는 99,000원일까?"}
        assert "99,000" not in turn.answer + everything_sent(openai)
