import json
from collections import Counter

from langchain_core.messages import AIMessage, HumanMessage, SystemMessage

from haru.chat import texts
from haru.chat.history import turns_of
from haru.chat.texts import texts_for
from haru.trace import ModelCall, Trace
from haru.trace.sent import note_reply, note_sent, seen_by
from haru.wiring import Setup
from tests.scripted import call, scripted

ORDERS = (call("ask_order_agent", request="주문 목록"), call("get_my_orders"), "4건입니다.", "네 건이에요.")


def opened(turn):
    return [seen_by(each, texts_for(turn)) for each in turn.trace.of(ModelCall)]


def test_every_call_opens_to_what_the_model_was_given_though_only_the_last_turn_is_loaded(haru):
    model = scripted(*ORDERS, *ORDERS)
    chat = haru.new_chat(setup=Setup(model=model))
    chat.say("주문 보여 주세요")
    chat.say("다시요")
    calls = opened(turns_of(chat.conversation, last=1)[0])
    for seen, (messages, tools) in zip(calls, model.chat.seen[4:], strict=True):
        assert [seen.prompt, *(m.text for m in seen.messages)] == [m.text for m in messages]
        assert [tool.name for tool in seen.tools] == tools
    assert [len(seen.messages) for seen in calls] == [5, 1, 3, 7]
    assert calls[0].reply.calls[0].args == {"request": "주문 목록"}
    assert list(calls[0].tools[0].parameters["properties"]) == ["request"]


def test_a_conversation_stores_each_text_once_also_across_a_restart(haru):
    chat = haru.new_chat(setup=Setup(model=scripted(*ORDERS, "안녕하세요", *ORDERS)))
    for message in ("주문 보여 주세요", "안녕", "다시요"):
        chat.say(message)
        texts._held_by.cache_clear()
    held = Counter(text for shown in chat.conversation.shown() for text in shown["trace"]["texts"].values())
    assert set(held.values()) == {1}
    assert all(opened(turns_of(chat.conversation)[-1]))


def test_a_history_that_is_never_trimmed_grows_in_line_with_its_length():
    trace, history, sizes = Trace(), [SystemMessage("지침")], []
    for number in range(100):
        history.append(HumanMessage(f"질문 {number:03}"))
        made = trace.add(ModelCall())
        note_sent(trace, made, history)
        history.append(AIMessage(f"답 {number:03}"))
        note_reply(trace, made, history[-1])
        sizes.append(len(json.dumps([trace.texts, [event.sent.model_dump() for event in trace.events]])))
    assert sizes[99] - sizes[98] == sizes[2] - sizes[1]
    assert len(seen_by(made, trace.texts).messages) == 199


def test_an_old_or_damaged_call_opens_to_nothing():
    trace, made = Trace(), ModelCall()
    assert seen_by(made, {}) is None
    note_sent(trace, made, [HumanMessage("안녕 \ud800")])
    link = made.sent.messages
    assert seen_by(made, trace.texts).messages[0].text == "안녕 ?"
    for damage in (json.dumps([link]), "[]", "{", '["", "none"]'):
        assert seen_by(made, trace.texts | {link: damage}) is None
