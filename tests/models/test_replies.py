"""Odd replies, as the real clients read them off the wire."""

import pytest

from haru.models.choice import choose_model
from haru.models.replies import fault_in
from tests.models.conftest import settings_for
from tests.standin.openai_style import error, reply, tool_call
from tests.standin.server import Response

GOOD = tool_call("get_my_orders", "{}")
CUT_SHORT = tool_call("search_policy", '{"query": "교환 배')
AS_JSON = '{"name": "search_policy", "arguments": {"query": "교환"}}'


@pytest.fixture
def read(openai):
    def read_reply(response):
        openai.fail(response, times=1)
        return choose_model(settings_for(openai)).chat.invoke("안녕하세요")

    return read_reply


@pytest.mark.parametrize(
    ("response", "cause"),
    [
        (reply({"content": ""}), "empty"),
        (reply({"content": "<think>Look it up.</think>\n"}), "empty"),
        (reply({"content": None, "reasoning_content": "Look it up."}), "empty"),
        (Response({"choices": []}), "empty"),
        (reply({"content": ""}, "length"), "cut_off"),
        (reply({"content": "교환 배송비는 6,"}, "length"), "cut_off"),
        (reply({"content": None, "tool_calls": [GOOD]}, "length"), "cut_off"),
        (reply({"content": None}, "content_filter"), "blocked"),
        (reply({"content": None, "refusal": "I cannot help."}), "blocked"),
        (reply({"content": None, "tool_calls": [CUT_SHORT]}), "malformed"),
        (reply({"content": "찾아볼게요.", "tool_calls": [CUT_SHORT]}), "malformed"),
        (reply({"content": None, "tool_calls": [GOOD, CUT_SHORT]}), "malformed"),
        (reply({"content": None, "tool_calls": [tool_call("search_policy", '["교환"]')]}), "malformed"),
        (reply({"content": None, "tool_calls": [tool_call("", "{}")]}), "malformed"),
        (reply({"content": AS_JSON, "tool_calls": [GOOD]}), "malformed"),
    ],
)
def test_a_bad_reply_is_named(read, response, cause):
    assert fault_in(read(response)).key == f"models.failure.{cause}"


def test_a_call_written_as_text_is_malformed(read):
    for text in [
        AS_JSON,
        f"[{AS_JSON}]",
        f"찾아볼게요.\n```json\n{AS_JSON}\n```",
        f"<tool_call>\n{AS_JSON}\n</tool_call>",
        '<tool_call>\n{"na',
        '{"parameters": {}, "type": "function", "name": "get_my_orders"}',
        "{'name': 'get_my_orders', 'args': {}}",
        '{"name": "get_my_orders"}',
        "<function=get_my_orders></function>",
        "[TOOL_CALLS]get_my_orders{}",
    ]:
        assert fault_in(read(reply({"content": text}))).key == "models.failure.malformed", text


def test_a_good_reply_has_no_fault(read):
    for message in [
        {"content": "The name on the order is Kim, and the arguments for a refund are sound."},
        {"content": '{"name": "쿠션 운동화", "stock": 3}'},
        {"content": f"<think>I could send {AS_JSON}</think>Hello."},
        {"content": AS_JSON, "tool_calls": [tool_call("search_policy", '{"query": "교환"}')]},
    ]:
        assert fault_in(read(reply(message))) is None, message


@pytest.mark.parametrize(("written", "args"), [("", {}), (None, {}), ("null", {}), ({"n": 1}, {"n": 1})])
def test_arguments_may_be_missing_or_already_parsed(read, written, args):
    answer = read(reply({"content": None, "tool_calls": [tool_call("get_my_orders", written)]}))
    assert (fault_in(answer), answer.tool_calls[0]["args"]) == (None, args)


def test_a_call_that_the_server_could_not_read_is_a_bad_reply_in_its_words(read):
    fault = fault_in(read(error(500, f"error parsing tool call: raw='{AS_JSON[:30]}', err=unexpected end")))
    assert fault.message("en").endswith("The service said: error parsing tool call")


@pytest.mark.parametrize(
    ("message", "text", "thinking"),
    [
        ({"content": "<think>\n3,000원?\n</think>\n\n6,000원입니다."}, "6,000원입니다.", "3,000원?"),
        ({"content": "3,000원?\n</think>\n6,000원입니다."}, "6,000원입니다.", "3,000원?"),
        ({"content": "6,000원입니다. <think>3,000원?"}, "6,000원입니다.", "3,000원?"),
        ({"content": "<think>a</think>One. <THINK>b</THINK>Two."}, "One. Two.", "a\n\nb"),
        ({"content": "<think>\n\n</think>\n\nHello."}, "Hello.", None),
        ({"content": "Hello.", "reasoning_content": "Greet."}, "Hello.", "Greet."),
        ({"content": "Hello.", "reasoning": "Greet."}, "Hello.", "Greet."),
        ({"content": "I think 2 < 3."}, "I think 2 < 3.", None),
    ],
)
def test_thinking_is_set_aside(read, message, text, thinking):
    answer = read(reply(message))
    assert (answer.content, answer.response_metadata.get("thinking")) == (text, thinking)
