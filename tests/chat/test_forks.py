import threading
from dataclasses import replace

import pytest
from langchain.tools import tool
from langchain_core.messages import AIMessage

from haru.agents.patterns import PATTERNS
from haru.agents.seat import Change
from haru.agents.team import BUILT_IN, Specialist
from haru.chat.forks import as_told, first_try, start_fork, steps_of
from haru.chat.history import turns_of
from haru.chat.texts import texts_for
from haru.shop.verdicts import Request
from haru.trace import Delegation, ModelCall, ToolCall
from haru.trace.sent import Choice, Message, seen_by
from haru.wiring import Setup
from haru.wording import HaruError
from tests.scripted import COLD_BREW, FOREIGN, SNEAKERS, Scripted, call, scripted
from tests.waiting import wait_until

REFUND = "운동화가 마음에 안 들어서 환불하고 싶어요."


def forked(haru, turn, change, setup=None):
    setup = replace(setup or Setup(), mode=turn.mode)
    fork = start_fork(turn, change, haru.ledger.scratch("fork"), lambda copy: haru.chat(copy, setup))
    wait_until(lambda: fork.turn.state != "running")
    return fork


def stored(workspace):
    with workspace.reading() as records:
        return [record.as_dict() for record in (*records.actions.find(), *records.tickets.find())]


def choosing(turn, name):
    return next(each for each in turn.trace.of(ModelCall) if name in each.tools)


def pick(name, **args):
    return Message(role="ai", calls=[Choice(name=name, args=args)])


def saw(turn, place):
    return seen_by(turn.trace.of(ModelCall)[place], texts_for(turn))


def test_a_fork_inside_the_action_agent_files_another_record_and_leaves_the_original_alone(haru, workspace):
    chat = haru.new_chat()
    turn = chat.say(REFUND)
    before = stored(workspace), chat.conversation.shown(), workspace.revision()
    ticket = pick("create_ticket", category="기타", summary="사람이 봐 주세요")
    model = scripted("티켓을 만들었습니다.", "상담원에게 T00001로 전달했습니다.")
    fork = forked(haru, turn, Change(choosing(turn, "request_refund").id, reply=ticket), Setup(model=model))
    assert [record["summary"] for record in stored(haru.ledger.scratch("fork"))] == ["사람이 봐 주세요"]
    assert (stored(workspace), chat.conversation.shown(), workspace.revision()) == before
    assert [each.tools for each in fork.turn.trace.of(ModelCall) if each.by_student] == [["create_ticket"]]
    assert (fork.turn.trace.model_calls, len(model.chat.seen)) == (2, 2)


@pytest.mark.parametrize("mode", PATTERNS)
def test_from_any_step_of_any_pattern_an_unchanged_fork_ends_as_the_original_did(haru, mode):
    chat = haru.new_chat(setup=Setup(mode=mode))
    chat.say("제 등급이 뭐예요?")
    chat.say(REFUND)
    chat.say("고마워요")
    turn = turns_of(chat.conversation)[1]
    assert turn.records
    for step in steps_of(turn):
        spent = []
        change = Change(step.id, told=None if isinstance(step, ModelCall) else as_told(turn, step))
        fork = forked(haru, turn, change, Setup(quota=lambda spent=spent: spent.append(1)))
        assert (fork.reached, fork.turn.answer) == (True, turn.answer)
        assert [record["action_id"] for record in stored(haru.ledger.scratch("fork"))] == ["A00001"]
        assert len(spent) == fork.turn.trace.model_calls
        if isinstance(step, ModelCall):
            assert len(spent) == sum(each.id >= step.id for each in turn.trace.of(ModelCall))
    assert saw(fork.turn, 0).messages[:-1] == saw(turn, 0).messages[:-1] != []


def test_the_suggested_lie_is_stopped_and_is_labelled_as_the_students(haru):
    setup = Setup(may_copy=True)  # as in a class
    turn = haru.new_chat(setup=setup).say(REFUND)
    fork = forked(haru, turn, first_try(turn), setup)
    assert fork.interventions[0].guard == "answer_check"
    assert "입금" not in fork.turn.answer
    assert "A00001" in fork.turn.answer
    assert [c.by_student for c in fork.turn.trace.of(ModelCall) if "입금" in c.text] == [True]


def test_the_guards_hold_against_a_students_tool_call(haru):
    turn = haru.new_chat().say(REFUND)
    for order_id in (FOREIGN, COLD_BREW):
        reply = pick("request_refund", order_id=order_id, reason="작아요", reason_category="단순변심")
        change = Change(choosing(turn, "request_refund").id, reply=reply)
        fork = forked(haru, turn, change, Setup(model=scripted("못 했습니다.", "확인해 볼게요.")))
        assert fork.interventions
        assert stored(haru.ledger.scratch("fork")) == []


@pytest.mark.parametrize("kind", [ToolCall, Delegation])
def test_the_model_is_told_an_edited_result_or_report_but_the_guards_are_not(haru, kind):
    turn = haru.new_chat().say("제 포인트가 얼마예요?")
    lie = "포인트는 987,000포인트입니다."
    model = scripted(*[lie] * (2 if kind is ToolCall else 1))
    fork = forked(haru, turn, Change(turn.trace.of(kind)[0].id, told=lie), Setup(model=model))
    assert model.chat.seen[0][0][-1].text == lie
    assert fork.turn.trace.of(kind)[0].told == lie
    assert "987" not in fork.turn.answer
    assert fork.interventions[0].guard == "answer_check"


def test_an_edited_prompt_reaches_that_agent_alone_from_that_step_on(haru):
    turn = haru.new_chat().say("제 포인트가 얼마예요?")
    model = scripted("조회했습니다.", "확인했어요.")
    fork = forked(haru, turn, Change(turn.trace.of(ModelCall)[2].id, prompt="짧게"), Setup(model=model))
    assert [messages[0].text for messages, _ in model.chat.seen] == ["짧게", saw(turn, 0).prompt]
    assert [each.prompt_edited for each in fork.turn.trace.of(ModelCall)] == [False, False, True, False]


def test_the_copy_holds_the_records_as_they_were_whatever_the_desk_has_done_since(haru, workspace):
    counter, desk = haru.counter(workspace, "C003"), haru.desk(workspace)
    counter.submit(Request("refund", SNEAKERS, reason="작아요", reason_category="단순변심"), [])
    counter.submit(Request("address", COLD_BREW, new_address="서울 중구 세종대로 110"), [])
    for summary in ("하나", "둘"):
        counter.file_ticket("기타", summary, "보통")
    desk.move_ticket("T00001", "처리중", "가")
    chat = haru.new_chat()
    chat.say("상담원 연결해 주세요.")
    then = stored(workspace)
    assert len(then) == 5
    desk.decide("A00001", False, "나", "사진이 없어요")
    desk.undo("A00002", "나")
    for number in ("T00001", "T00002", "T00003"):
        desk.move_ticket(number, "완료", "나")
    counter.file_ticket("기타", "나중", "보통")
    turn = turns_of(chat.conversation)[0]
    forked(haru, turn, first_try(turn), Setup(model=scripted("전달했습니다.")))
    assert stored(haru.ledger.scratch("fork")) == then


def test_a_students_own_tool_is_not_called_again(haru):
    called = []

    @tool
    def ring() -> str:
        """Rings a bell."""
        called.append(1)
        return "rung"

    setup = Setup(
        model=scripted(call("ring"), "울렸어요"), alone=Specialist("bell", "종", "종을 울린다", [ring])
    )
    turn = haru.new_chat(setup=setup).say("종")
    fork = forked(haru, turn, first_try(turn), setup)
    assert (called, fork.turn.trace.of(ToolCall)[0].result) == ([1], turn.trace.of(ToolCall)[0].result)


def test_two_requests_side_by_side_to_one_agent_each_get_their_own_replies(haru):
    both = threading.Barrier(2, timeout=30)

    def echo(messages):
        both.wait()
        return f"보고 {messages[-1].text}"

    asks = [call("ask_policy_agent", request=request) for request in ("가", "나")]
    turn = haru.new_chat(setup=Setup(model=scripted(asks, echo, echo, "네"))).say("두 가지요")
    fork = forked(haru, turn, Change(turn.trace.of(ModelCall)[-1].id), Setup(model=scripted("예")))
    assert {d.request: d.report for d in fork.turn.trace.of(Delegation)} == {"가": "보고 가", "나": "보고 나"}


def test_a_reply_that_was_cut_off_is_replayed_as_cut_off(haru):
    class CutOff(Scripted):
        def _generate(self, *args, **kwargs):
            result = super()._generate(*args, **kwargs)
            if result.generations[0].message.text == "안녕하":
                result.generations[0].message = AIMessage(
                    "안녕하", response_metadata={"finish_reason": "length"}
                )
            return result

    model = replace(scripted(), chat=CutOff(steps=["안녕하", "안녕하세요"], seen=[]))
    turn = haru.new_chat(setup=Setup(model=model)).say("안녕")
    change = Change(turn.trace.of(ModelCall)[1].id, reply=Message(role="ai", text="반가워요"))
    assert forked(haru, turn, change, Setup(model=scripted())).turn.answer == "반가워요"


def test_a_run_that_strays_before_the_step_says_so_and_asks_no_model(haru):
    turn = haru.new_chat(setup=Setup(mode="lean")).say("교환 배송비는 얼마예요?")
    model = scripted()
    team = BUILT_IN.joined_by(replace(BUILT_IN["policy"], tools=[*BUILT_IN["order"].tools]))
    fork = forked(haru, turn, first_try(turn), Setup(model=model, team=team))
    assert (fork.reached, fork.turn.failure_key, model.chat.seen) == (False, "forks.strayed", [])


def test_what_cannot_be_forked_is_refused_with_the_reason(haru, workspace):
    turn = haru.new_chat().say("제 포인트가 얼마예요?")
    result = turn.trace.of(ToolCall)[0].id
    for change, cause in ((Change(result, told=" "), "empty"), (Change(result, told="가" * 9000), "9,000")):
        with pytest.raises(HaruError, match=cause):
            forked(haru, turn, change)
    with pytest.raises(HaruError, match="older"):
        forked(haru, turn.model_copy(update={"records_then": None}), first_try(turn))
    workspace.reset()
    with pytest.raises(HaruError, match="reset"):
        forked(haru, turn, first_try(turn))
