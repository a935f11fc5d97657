from haru.trace import CodeStep
from haru.wiring import Setup
from tests.scripted import ADDRESS, COLD_BREW, EARPHONES, SNEAKERS, call, scripted


def lean_turn(haru, *steps, say="부탁해요"):
    model = scripted(*steps)
    return haru.new_chat(setup=Setup(model=model, mode="lean")).say(say), model.chat.seen


def asks_to_move(product):
    return f"{product} 배송지를 {ADDRESS}으로 바꿔 주세요"


def move(order_id):
    return call("change_shipping_address", order_id=order_id, new_address=ADDRESS)


def test_orders_and_grade_are_there_before_the_first_call(haru):
    turn, seen = lean_turn(haru, "12,400포인트입니다.")
    assert turn.answer == "12,400포인트입니다."
    assert all(fact in seen[0][0][-1].text for fact in ("VIP", COLD_BREW, "배송중"))


def test_a_later_turn_is_sent_the_orders_once_and_as_they_are_then(haru):
    model = scripted(call("ask_action_agent", situation="배송지"), move(COLD_BREW), "12,400포인트입니다.")
    chat = haru.new_chat(setup=Setup(model=model, mode="lean"))
    chat.say(asks_to_move("콜드브루"))
    chat.say("포인트는요?")
    [listing] = [message.text for message in model.chat.seen[-1][0] if EARPHONES in message.text]
    assert ADDRESS in listing


def test_code_writes_the_report_and_the_answer_after_an_action(haru):
    turn, _ = lean_turn(
        haru, call("ask_action_agent", situation="배송지"), move(COLD_BREW), say=asks_to_move("콜드브루")
    )
    assert turn.trace.model_calls == 2
    assert [step.step for step in turn.trace.of(CodeStep)] == ["preload", "report", "answer"]
    assert "A00001" in turn.answer


def test_the_supervisor_answers_after_a_refusal_or_when_more_is_asked(haru):
    refused, _ = lean_turn(
        haru,
        call("ask_action_agent", situation="배송지"),
        move(EARPHONES),
        "어렵습니다.",
        say=asks_to_move("이어폰"),
    )
    more = call("ask_action_agent", situation="배송지", more_to_answer=True)
    both, _ = lean_turn(haru, more, move(COLD_BREW), "A00001, 12,400포인트", say=asks_to_move("콜드브루"))
    assert refused.answer.startswith("어렵습니다.")
    assert both.answer == "A00001, 12,400포인트"


def test_what_code_preloads_does_not_excuse_an_idle_action_agent(haru):
    turn, _ = lean_turn(haru, call("ask_action_agent", situation="배송지"), "하겠습니다.")
    assert [made.number for made in turn.records] == ["T00001"]


def test_the_policy_agent_needs_one_call(haru):
    turn, seen = lean_turn(
        haru, call("ask_policy_agent", request="단순변심 교환 배송비"), "6,000원", "6,000원"
    )
    assert turn.answer == "6,000원"
    assert "6,000원" in seen[1][0][-1].text


BOTH = f"콜드브루 배송지를 {ADDRESS}으로 바꿔 주세요. 운동화는 작아서 환불해 주세요."
REFUND = call("request_refund", order_id=SNEAKERS, reason="작아서", reason_category="단순변심")


def test_a_specialist_that_calls_tools_one_at_a_time_loses_no_request(haru):
    turn, _ = lean_turn(haru, call("ask_action_agent", situation="둘 다"), move(COLD_BREW), REFUND, say=BOTH)
    assert [made.record["type"] for made in turn.records] == ["배송지변경", "환불요청"]


def test_a_supervisor_that_delegates_one_at_a_time_loses_no_request(haru):
    first, second = (call("ask_action_agent", situation=words) for words in ("배송지", "환불"))
    turn, _ = lean_turn(haru, first, move(COLD_BREW), "바꿨습니다.", second, REFUND, say=BOTH)
    assert [made.record["type"] for made in turn.records] == ["배송지변경", "환불요청"]


def test_the_action_agent_is_sent_the_orders_only_if_it_has_to_find_the_number(haru):
    for situation, is_sent in (("배송지", True), (f"{COLD_BREW} 배송지", False)):
        steps = call("ask_action_agent", situation=situation), move(COLD_BREW)
        turn, seen = lean_turn(haru, *steps, say=asks_to_move("콜드브루"))
        assert "A00001" in turn.answer
        assert any(EARPHONES in message.text for message in seen[1][0]) == is_sent
