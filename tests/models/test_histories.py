"""What goes back to a server: calls with their results, ids that it accepts, and its own extra fields."""

import json
import re

import pytest
from langchain_core.messages import AIMessage, HumanMessage, ToolMessage, messages_from_dict, messages_to_dict

from haru.models.choice import choose_model
from haru.models.failures import ModelFailure
from tests.models.conftest import settings_for
from tests.standin import gemini as gemini_wire
from tests.standin.openai_style import error, reply, tool_call
from tests.standin.server import Response

ASK = HumanMessage("재고?")
SIGNED = {"google": {"thought_signature": "c2lnbmVk"}}


def calling(*ids, **fields):
    calls = [{"name": "count_stock", "args": {}, "id": id_} for id_ in ids]
    return AIMessage(**{"content": "", "tool_calls": calls, **fields})


def result(id_, text="1"):
    return ToolMessage(text, tool_call_id=id_)


def stored(messages):
    return messages_from_dict(json.loads(json.dumps(messages_to_dict(messages))))


def chat_with(server, **variables):
    return choose_model(settings_for(server, **variables)).chat


GARBLED = [{"name": "count_stock", "args": "{oops", "id": "bad"}]
HISTORIES = {
    "a garbled call beside text": (
        [calling(content="잠시만요", invalid_tool_calls=GARBLED), result("bad")],
        [],
    ),
    "a garbled call beside a good one": (
        [calling("good", invalid_tool_calls=GARBLED), result("bad"), result("good", "2")],
        ["2"],
    ),
    "a call with no result": ([calling("a", "b"), result("b", "2")], ["2"]),
    "no result at all": (
        [calling("a", additional_kwargs={"function_call": {"name": "count_stock", "arguments": "{}"}})],
        [],
    ),
    "results out of order": ([calling("a", "b"), result("b", "2"), result("a")], ["1", "2"]),
    "one id in every turn": (
        [calling("call_0"), result("call_0"), calling("call_0"), result("call_0", "2")],
        ["1", "2"],
    ),
    "blank ids": ([calling("", ""), result(""), result("", "2")], ["1", "2"]),
    "ids that code made": (
        [calling("code-1", "offline-1"), result("code-1"), result("offline-1", "2")],
        ["1", "2"],
    ),
}


@pytest.mark.parametrize("kind", ["openai", "gemini"])
@pytest.mark.parametrize("name", HISTORIES)
def test_a_strict_server_accepts_any_stored_history(request, kind, name):
    server = request.getfixturevalue(kind)
    middle, results = HISTORIES[name]
    history = stored([ASK, *middle, AIMessage("있습니다."), ASK])
    before = messages_to_dict(history)
    assert chat_with(server).invoke(history).text
    assert chat_with(server).invoke(history).text

    first, second = (sent.body for sent in server.requests)
    if kind == "openai":
        assert [m["content"] for m in first["messages"] if m["role"] == "tool"] == results
    else:
        answers = [
            p["functionResponse"] for c in first["contents"] for p in c["parts"] if "functionResponse" in p
        ]
        assert [str(answer["response"]["output"]) for answer in answers] == results
    assert first == second
    assert messages_to_dict(history) == before


def test_a_missing_repeated_or_unfit_id_is_replaced(openai):
    given = [None, "", 7, "call_0", "earlier01", "abcDEF123", "abcDEF123"]
    calls = [tool_call("count_stock", "{}") | {"id": id_} for id_ in given]
    del calls[0]["id"]
    openai.fail(reply({"content": None, "tool_calls": calls}))
    answer = chat_with(openai).invoke([ASK, calling("earlier01"), result("earlier01")])
    ids = [call["id"] for call in answer.tool_calls]
    assert len(set(ids)) == len(given)
    assert all(re.fullmatch(r"[a-zA-Z0-9]{9}", id_) for id_ in ids)
    assert set(ids) & set(given) == {"abcDEF123"}


def test_gemini_keeps_its_signature_when_a_repeated_id_is_replaced(gemini):
    part = {"functionCall": {"id": "same", "name": "count_stock", "args": {}}, "thoughtSignature": "c2lnbmVk"}
    gemini.fail(gemini_wire.reply([part]))
    history = [ASK, calling("same"), result("same")]
    again = chat_with(gemini).invoke(history)
    [call] = again.tool_calls
    chat_with(gemini).invoke(stored([*history, again, result(call["id"])]))
    [sent] = gemini.requests[-1].body["contents"][-2]["parts"]
    assert sent["functionCall"]["id"] == call["id"] != "same"
    assert sent["thoughtSignature"] == "c2lnbmVk"


def test_extra_fields_go_back_to_the_model_that_wrote_them_and_to_no_other(openai):
    call = tool_call("count_stock", "{}") | {"id": "", "extra_content": SIGNED}
    openai.fail(reply({"content": None, "reasoning_content": "Count.", "tool_calls": [call]}))
    asked = chat_with(openai).invoke([ASK])
    history = stored([ASK, asked, result(asked.tool_calls[0]["id"])])
    chat_with(openai).invoke(history)
    chat_with(openai, HARU_OPENAI_MODEL="another").invoke(history)

    own, other = (sent.body["messages"][1] for sent in openai.requests[1:])
    assert (own["reasoning_content"], own["tool_calls"][0]["extra_content"]) == ("Count.", SIGNED)
    assert not re.search("reasoning|extra", json.dumps(other))


@pytest.mark.parametrize(
    ("field", "refusal"),
    [
        ("reasoning_content", error(400, "Missing `reasoning_content` field in the assistant message")),
        ("thought_signature", Response([{"error": {"message": "Call is missing a thought_signature"}}], 400)),
    ],
)
def test_a_server_that_demands_a_field_gets_it_on_calls_that_code_made(openai, field, refusal):
    openai.fail(refusal, when=lambda request: field not in json.dumps(request.body))
    history = [ASK, calling("code-1"), result("code-1")]
    assert chat_with(openai).invoke(history).text
    assert chat_with(openai).invoke(history).text
    assert openai.calls == 3  # refused once, and then remembered

    openai.fail(refusal)
    with pytest.raises(ModelFailure, match=field):
        chat_with(openai).invoke(history)
