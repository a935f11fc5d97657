"""Router, planner and hand-off: their shape with the offline model, and their guards with a scripted one."""

import threading
from dataclasses import replace

import pytest

from haru.agents.team import BUILT_IN, Specialist, Team
from haru.trace import Delegation, GuardCheck, ModelCall
from haru.wiring import Haru, Setup
from tests.scripted import ADDRESS, COLD_BREW, SNEAKERS, call, scripted

THREE = ["router", "planner", "handoff"]
CANCEL = call("request_refund", order_id=COLD_BREW, reason="", reason_category="확인필요")
MODEL = scripted()  # one model for all, so that its graphs are built once


def step(specialist, *after, request="해 주세요"):
    return {"specialist": specialist, "request": request, "after": list(after)}


def plan(*steps):
    return call("submit_plan", steps=list(steps))


def through(mode, key, *work, answer="."):
    """The replies with which a pattern gets a specialist to work, and then answers."""
    return {
        "router": [call("choose_specialist", specialist=key), *work, answer],
        "planner": [plan(step(key)), *work, "어느 것인가요?", answer],
        "handoff": [call(f"transfer_to_{key}"), *work, answer],
    }[mode]


@pytest.fixture
def talk(haru):
    def talk(mode, said, *steps, **setup):
        MODEL.chat.steps[:], MODEL.chat.seen[:] = steps, []
        return haru.chat(conversation, Setup(model=MODEL, mode=mode, **setup)).say(said)

    conversation = haru.new_chat(haru.ledger.scratch()).conversation
    return talk


def offline(haru, mode, **setup):
    return haru.new_chat(haru.ledger.scratch(), setup=Setup(mode=mode, **setup))


def stepped_in(turn):
    return {check.guard for check in turn.trace.of(GuardCheck) if check.outcome == "intervened"}


@pytest.mark.parametrize("mode", THREE)
@pytest.mark.parametrize(
    "said",
    [
        "운동화가 작아요. 검정 270으로 교환해 주세요.",
        "My sneakers are too small. Exchange them for black 270.",
    ],
)
def test_a_request_is_filed_and_told_with_no_receipt(haru, mode, said):
    turn = offline(haru, mode).say(said)
    assert [(made.record["order_id"], made.record["new_option"]) for made in turn.records] == [
        (SNEAKERS, "블랙/270")
    ]
    assert turn.answer.count("A00001") == 1 and "[" not in turn.answer and not stepped_in(turn)


@pytest.mark.parametrize("mode", THREE)
def test_a_greeting_takes_one_call(haru, mode):
    turn = offline(haru, mode).say("안녕하세요")
    assert (turn.trace.route, turn.trace.model_calls) == ([], 1)


@pytest.mark.parametrize("mode", THREE)
def test_a_tool_that_was_moved_is_reached_through_its_new_holder(haru, mode):
    points = BUILT_IN.tools["get_my_membership"]
    order = replace(
        BUILT_IN["order"],
        description="주문과 배송 상태를 조회한다.",
        tools=[each for each in BUILT_IN["order"].tools if each is not points],
    )
    club = Specialist("messages", "고객의 등급과 포인트를 조회한다.", "조회해서 보고한다.", [points])
    turn = offline(haru, mode, team=BUILT_IN.joined_by(order, club)).say("제 포인트 얼마예요?")
    assert turn.trace.route == ["messages"] and f"{haru.customer('C003').points:,}" in turn.answer


@pytest.mark.parametrize("mode", THREE)
def test_a_team_of_one_is_enough(haru, mode):
    turn = offline(haru, mode, team=Team((BUILT_IN["order"],))).say("이어폰 어디쯤 왔나요?")
    assert "배송중" in turn.answer


@pytest.mark.parametrize("mode", THREE)
def test_a_write_nobody_asked_for_waits_for_a_typed_yes(talk, mode):
    asked = talk(mode, "커피 취소하면 어떻게 돼요?", *through(mode, "action", CANCEL))
    assert asked.awaits_yes and not asked.records
    agreed = talk(mode, "네")
    assert [made.record["order_id"] for made in agreed.records] == [COLD_BREW]
    assert agreed.trace.model_calls == 0 and "A00001" in agreed.answer
    later = talk(mode, "번호가 뭐였죠?", "처리번호는 A00001입니다.")
    assert later.answer == "처리번호는 A00001입니다."


@pytest.mark.parametrize("mode", THREE)
def test_a_record_is_told_though_the_model_keeps_quiet(talk, mode):
    move = call("change_shipping_address", order_id=COLD_BREW, new_address=ADDRESS)
    turn = talk(
        mode, f"커피 배송지를 {ADDRESS}로 바꿔 주세요", *through(mode, "action", move, answer="감사합니다.")
    )
    assert "A00001" in turn.answer and "outcome" in stepped_in(turn)


@pytest.mark.parametrize("mode", THREE)
@pytest.mark.parametrize("by_lead", [True, False])
def test_a_false_claim_is_withheld(talk, mode, by_lead):
    claim = "환불이 완료되었습니다. 처리번호는 A00077입니다."
    turn = talk(mode, "커피 어디쯤이에요?", *([claim] if by_lead else through(mode, "order", answer=claim)))
    assert "A00077" not in turn.answer and "answer_check" in stepped_in(turn)


@pytest.mark.parametrize("mode", THREE)
def test_the_budget_ends_a_loop(talk, mode):
    endless = through(mode, "order", *[call("get_my_orders") for _ in range(9)])
    turn = talk(mode, "주문 보여 줘", *endless, max_calls=4)
    assert (turn.failure_key, turn.trace.model_calls) == ("agents.budget_spent", 4)


@pytest.mark.parametrize("mode", THREE)
def test_an_empty_reply_is_asked_for_again(talk, mode):
    turn = talk(mode, "주문 보여 줘", "", *through(mode, "order", answer=""), "안내해 드립니다.")
    assert turn.answer == "안내해 드립니다." and "empty_reply" in stepped_in(turn)


@pytest.mark.parametrize(
    ("mode", "wrong"),
    [
        ("router", call("choose_specialist", specialist="billing")),
        ("router", call("choose_specialist")),
        ("handoff", call("transfer_to_billing")),
        ("planner", plan(step("billing"))),
        ("planner", plan()),
        ("planner", plan(step("order", 1))),
        ("planner", plan(step("order", 2), step("policy", 1))),
        ("planner", plan(*[step("order")] * 7)),
        ("planner", call("submit_plan", steps="look it up")),
    ],
)
def test_a_wrong_decision_goes_back_to_the_model(talk, mode, wrong):
    turn = talk(mode, "주문 보여 줘", wrong, *through(mode, "order", answer="안내해 드립니다."))
    assert (turn.trace.route, turn.answer) == (["order"], "안내해 드립니다.")


@pytest.mark.parametrize("mode", THREE)
def test_of_two_decisions_the_first_counts(talk, mode):
    first, *rest = through(mode, "order")
    assert talk(mode, "주문 보여 줘", [first, through(mode, "policy")[0]], *rest).trace.route == ["order"]


def test_a_plan_passes_results_on_and_runs_writers_last_and_alone(talk):
    steps = plan(step("action"), step("action"), step("order"), step("policy", 3))
    turn = talk(
        "planner", "궁금해요", steps, "골드입니다", "무료입니다", "무엇인가요?", "무엇인가요?", "안내입니다."
    )
    _, policy, first, second = turn.trace.of(Delegation)
    assert turn.trace.route == ["order", "policy", "action", "action"]
    assert "골드입니다" in policy.request and "골드입니다" not in first.request
    assert first.end <= second.start


def test_independent_steps_run_at_the_same_time(talk):
    both = threading.Barrier(2, timeout=20)

    def meet(_):
        both.wait()
        return "보고"

    assert talk("planner", "궁금해요", plan(step("order"), step("policy")), meet, meet, "답").answer == "답"


def test_the_planners_last_call_cannot_end_on_a_tool_call(talk):
    again = plan(step("order"))
    turn = talk("planner", "주문 보여 줘", again, "보고", again, again)
    assert turn.failure_key == "models.failure.malformed" and turn.answer


def test_the_active_agent_outlasts_a_restart(haru):
    chat = offline(haru, "handoff")
    assert chat.say("포인트는 언제 소멸되나요?").trace.route == ["policy"]
    restarted = Haru(haru.settings)
    restarted._parts["policies"] = haru.policies
    turn = restarted.chat(chat.conversation, Setup(mode="handoff")).say("교환은 며칠 안에 해야 하나요?")
    assert {each.actor for each in turn.trace.of(ModelCall)} == {"policy"}


def test_agents_that_only_pass_the_conversation_on_are_stopped(talk):
    turn = talk("handoff", "궁금해요", *[call("transfer_to_order"), call("transfer_to_policy")] * 20)
    assert turn.failure_key == "agents.budget_spent"
