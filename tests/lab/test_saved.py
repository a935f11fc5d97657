import pytest

from haru.lab import saved
from haru.lab.runner import run_scenario
from haru.lab.saved import (
    add_scenarios,
    all_scenarios,
    may_replay_differently,
    remove_scenario,
    save_conversation,
    saved_scenarios,
)
from haru.wiring import Setup
from haru.wording import HaruError
from tests.lab.bots import REFUND, alone, idle, scenario
from tests.scripted import ADDRESS, COLD_BREW, call, scripted


@pytest.fixture
def personal(haru):
    return haru.ledger.workspace("me", "personal")


def model_numbering_from(number):
    return scripted(
        call("get_my_orders"), "쿠션 운동화는 배송완료, 49,800원입니다.", REFUND, f"처리번호 {number}"
    )


def test_a_saved_chat_expects_what_happened_as_if_from_empty_records(haru, workspace, personal):
    earlier = scripted(call("change_shipping_address", order_id=COLD_BREW, new_address=ADDRESS), "A00001")
    haru.new_chat(workspace, "C003", Setup(model=earlier, mode="solo")).say(
        f"콜드브루를 {ADDRESS}로 보내 주세요"
    )
    chat = haru.new_chat(workspace, "C003", Setup(model=model_numbering_from("A00002"), mode="solo"))
    chat.say("운동화 왔나요?")
    chat.say("운동화가 작아서 환불해 주세요")

    kept = save_conversation(personal, chat.conversation)

    question, request = kept.turns
    assert (question.actions, question.mentions) == ([], [["49,800"], ["쿠션 운동화"], ["배송완료"]])
    assert (request.actions[0]["refund_amount"], request.mentions) == (49800, [["A00001"]])
    assert may_replay_differently(chat.conversation)
    assert run_scenario(haru, kept, alone(haru, model_numbering_from("A00001")).setup).passed
    assert all(turn.findings for turn in run_scenario(haru, kept, alone(haru, idle()).setup).turns)


def test_saving_again_brings_the_scenario_up_to_date(haru, workspace, personal):
    chat = haru.new_chat(workspace, "C003", Setup(model=idle()))
    for said in ("하나", "둘"):
        chat.say(said)
        save_conversation(personal, chat.conversation)
    assert [len(each.turns) for each in saved_scenarios(personal)] == [2]
    assert not may_replay_differently(chat.conversation)


def test_a_chat_with_no_answer_is_not_saved(haru, workspace, personal):
    chat = haru.new_chat(workspace, "C003", Setup(model=scripted(HaruError("lab.busy"))))
    chat.say("안녕")
    with pytest.raises(HaruError, match="nothing to save"):
        save_conversation(personal, chat.conversation)


def test_own_scenarios_are_private_replaceable_and_removable(haru, personal):
    assert add_scenarios(personal, [scenario("a"), scenario("b")]) == 0
    assert add_scenarios(personal, [scenario("a", lang="en")]) == 1
    remove_scenario(personal, "b")
    assert all_scenarios(personal)["a"].lang == "en"
    assert "b" not in all_scenarios(personal)
    assert "a" not in all_scenarios(haru.ledger.workspace("you", "personal"))


def test_too_many_scenarios_add_none(personal, monkeypatch):
    monkeypatch.setattr(saved, "MAX_SAVED", 2)
    add_scenarios(personal, [scenario("a")])
    with pytest.raises(HaruError, match="Nothing was added"):
        add_scenarios(personal, [scenario("b"), scenario("c")])
    assert saved_scenarios(personal) == [scenario("a")]
