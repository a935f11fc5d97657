import threading

import pytest

from haru.agents.turn import REMEMBERED_TURNS
from haru.chat.facts import facts_in, follow
from haru.chat.history import decisions_for, turns_of
from haru.chat.replay import moment, stops
from haru.chat.turns import Turn
from haru.ledger.conversations import find_conversations
from haru.trace import Delegation
from haru.wiring import Haru, Setup
from haru.wording import HaruError
from tests.scripted import SNEAKERS, call, scripted
from tests.waiting import wait_until

FEE = (
    call("ask_policy_agent", request="교환비"),
    call("search_policy", query="단순변심 교환 배송비"),
    "왕복 6,000원입니다. (근거: 반품교환환불정책 제4조)",
    "6천 원입니다. (근거: 반품교환환불정책 제4조)",
)
REFUND = (
    call("ask_action_agent", situation="환불"),
    call("request_refund", order_id=SNEAKERS, reason="작아요", reason_category="단순변심"),
    "접수",
    "A00001로 접수했습니다.",
)


def chat_with(haru, *steps):
    return haru.new_chat(setup=Setup(model=scripted(*steps)))


@pytest.mark.parametrize(("text", "cause"), [(" \n", "empty"), ("가" * 2001, "2,001")])
def test_a_bad_message_is_named_and_not_stored(haru, text, cause):
    chat = chat_with(haru)
    with pytest.raises(HaruError, match=cause):
        chat.say(text)
    assert chat.turns() == []


def test_an_unknown_customer_is_named(haru):
    with pytest.raises(HaruError, match="C999"):
        haru.new_chat(customer_id="C999")


def test_a_running_turn_is_live_for_anyone_who_looks_and_takes_no_second_message(haru):
    working, go_on = threading.Event(), threading.Event()
    chat = chat_with(haru, FEE[0], lambda _: working.set() or (go_on.wait() and "보고"), "답")
    turn = chat.start("교환비는요?")
    working.wait()
    assert turns_of(find_conversations(chat.conversation.workspace)[0]) == [turn]
    assert turn.trace.active == {"policy"}
    with pytest.raises(HaruError, match="still"):
        chat.say("여보세요")
    go_on.set()
    wait_until(lambda: turn.state != "running")
    assert [stored.answer for stored in chat.turns()] == ["답"]


def test_a_turn_cut_off_by_a_restart_keeps_its_message_and_the_conversation_goes_on(haru):
    chat = chat_with(haru)
    chat.conversation.add_turn(Turn(said="환불해 주세요").model_dump(mode="json"))
    restarted = Haru(haru.settings)
    again = restarted.chat(find_conversations(restarted.ledger.workspace())[0], Setup(model=scripted("네")))
    again.say("계세요?")
    assert [(t.said, t.state) for t in again.turns()] == [
        ("환불해 주세요", "interrupted"),
        ("계세요?", "done"),
    ]


def test_the_model_is_sent_a_bounded_history(haru):
    chat = chat_with(haru, *["네"] * 20)
    for number in range(20):
        chat.say(f"{number}번")
    said = [message.text for message in chat.model.chat.seen[-1][0] if message.type == "human"]
    assert said == [f"{number}번" for number in range(19 - REMEMBERED_TURNS, 20)]


def test_the_action_agent_is_given_the_customers_own_words(haru):
    chat = chat_with(haru, "네", *REFUND)
    chat.say("운동화가 작아요")
    chat.say("환불해 주세요")
    assert chat.model.chat.seen[2][0][-1].text == "환불\n\n[고객이 한 말]\n- 운동화가 작아요\n- 환불해 주세요"


def test_the_desks_decision_reaches_that_customers_conversation_only(haru, workspace):
    chat, other = chat_with(haru, *REFUND), haru.new_chat(customer_id="C001", setup=Setup(model=scripted()))
    chat.say("운동화가 작아서 환불해 주세요")
    assert decisions_for(chat.conversation) == []
    haru.desk(workspace).decide("A00001", False, "상담원", "사용 흔적")
    assert [(a.status, a.note) for a in decisions_for(chat.conversation)] == [("반려", "사용 흔적")]
    assert decisions_for(other.conversation) == []


def test_a_fact_is_followed_from_tool_to_report_to_answer_in_any_spelling(haru):
    turn = chat_with(haru, *FEE).say("교환비는요?")
    amount, article = facts_in(turn.answer)
    way = [(stop.place, stop.text[slice(*stop.span)]) for stop in follow(amount, turn)]
    assert way == [("tool", "6,000원"), ("report", "6,000원"), ("answer", "6천 원")]
    assert follow(article, turn)[0].text.startswith("반품교환환불정책 제4조")


def test_a_fact_is_followed_into_an_earlier_turn(haru):
    chat = chat_with(haru, *REFUND, "A00001입니다.")
    first, second = chat.say("운동화가 작아서 환불해 주세요"), chat.say("번호가 뭐였죠?")
    way = follow(facts_in(second.answer)[0], second, [first])
    assert [(stop.place, stop.turns_ago) for stop in way] == [("tool", 1), ("receipt", 1), ("answer", 0)]


def test_a_replay_shows_nothing_before_its_time(haru):
    turn = chat_with(haru, *REFUND).say("운동화가 작아서 환불해 주세요")
    early, lit = moment(turn, 3)
    assert (lit, early.records, early.trace.of(Delegation)[0].report) == ({"action"}, [], "")
    assert moment(turn, len(stops(turn)))[0] == turn
