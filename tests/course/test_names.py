"""The book's names, used as a student's script uses them."""

import inspect
import json
import subprocess
import sys

import pytest
from langchain.agents import create_agent
from langchain_core.messages import AIMessage, HumanMessage, ToolMessage

from haru import course
from haru.course import ACTIONS_PATH, TICKETS_PATH
from haru.wiring import Haru
from haru.wording import HaruError
from tests.scripted import ADDRESS, COLD_BREW, EARPHONES, SNEAKERS, call, scripted
from tests.shop.shopper import Shopper, holds


@pytest.fixture
def tools(session):
    return course.make_tools(session) | course.make_action_tools(session)


@pytest.fixture
def model_says(monkeypatch):
    def script(*steps):
        model = scripted(*steps)
        monkeypatch.setattr("haru.wiring.choose_model", lambda settings: model)
        return model.chat

    return script


def test_the_tools_are_plain_functions_with_the_books_names_and_arguments(session):
    def described(tools):
        assert all(tool.__name__ == name and tool.__doc__ for name, tool in tools.items())
        return {name: list(inspect.signature(tool).parameters) for name, tool in tools.items()}

    assert described(course.make_tools(session)) == {
        "get_my_orders": [],
        "get_order_status": ["order_id"],
        "get_my_membership": [],
        "search_products": ["keyword"],
        "check_stock": ["product_name"],
        "create_ticket": ["category", "summary", "urgency"],
    }
    assert described(course.make_action_tools(session)) == {
        "change_shipping_address": ["order_id", "new_address"],
        "request_exchange": ["order_id", "new_option", "reason", "reason_category"],
        "request_refund": ["order_id", "reason", "reason_category", "quantity"],
        "get_my_requests": [],
    }


def test_tools_without_a_model(tools):
    holds(tools["change_shipping_address"](COLD_BREW, ADDRESS), ok=True, action_id="A00001")
    holds(
        tools["change_shipping_address"](order_id=EARPHONES, new_address=ADDRESS), ok=False, status="배송중"
    )
    assert [action["order_id"] for action in course.load_actions()] == [COLD_BREW]


def test_a_student_can_hand_the_tools_to_an_agent_of_their_own(tools):
    model = scripted(call("create_ticket", category="배송", summary="늦어요"), "접수했습니다.")
    create_agent(model.chat, list(tools.values())).invoke({"messages": [("user", "배송이 늦어요")]})
    holds(course.load_tickets()[0], ticket_id="T00001", urgency="보통")


def test_an_unknown_customer_is_named():
    with pytest.raises(HaruError, match="C999"):
        course.CustomerSession("C999")


def test_a_refund_is_decided_once_on_the_dashboards_own_desk(tools):
    tools["request_refund"](SNEAKERS, "마음이 바뀜", "단순변심")
    tools["change_shipping_address"](COLD_BREW, ADDRESS)
    assert [action["action_id"] for action in course.pending_approvals()] == ["A00001"]
    holds(course.decide("A00001", True), action_id="A00001", status="승인완료", decided_by="상담원")
    for number in ("A00001", "A00002", "A00009"):
        refusal = course.decide(number, False, by="박상담")
        assert refusal["ok"] is False and number in refusal["reason"]
    assert course.pending_approvals() == []

    dashboard = Haru()
    assert Shopper(dashboard, dashboard.ledger.workspace()).actions() == course.load_actions()


@pytest.mark.parametrize("answer", ["n", "False", "반려", None])
def test_only_true_or_false_decides(tools, answer):
    """`decide(number, input())` must not pay out on a typed "n"."""
    tools["request_refund"](SNEAKERS, "마음이 바뀜", "단순변심")
    holds(course.decide("A00001", answer), ok=False)
    assert len(course.pending_approvals()) == 1


def test_the_two_paths_behave_like_the_books_files(tools):
    def file_both():
        action = tools["change_shipping_address"](COLD_BREW, ADDRESS)
        return action["action_id"], tools["create_ticket"]("기타", f"문의 {len(course.load_tickets())}")[
            "ticket_id"
        ]

    assert not ACTIONS_PATH.exists()
    with pytest.raises(FileNotFoundError):
        ACTIONS_PATH.unlink()
    ACTIONS_PATH.unlink(missing_ok=True)

    assert file_both() == ("A00001", "T00001")
    assert json.loads(ACTIONS_PATH.read_text(encoding="utf-8")) == course.load_actions()
    assert json.loads(TICKETS_PATH.read_text(encoding="utf-8")) == course.load_tickets()
    ACTIONS_PATH.unlink()
    assert (ACTIONS_PATH.exists(), TICKETS_PATH.exists()) == (False, True)
    assert file_both() == ("A00001", "T00002")
    course.reset_records()
    assert file_both() == ("A00001", "T00001")


def test_the_messages_are_the_supervisors_own_and_each_report_ends_in_its_receipt(
    session, model_says, capsys
):
    situation = f"{COLD_BREW} 배송지를 {ADDRESS}으로 변경"
    change = call("change_shipping_address", order_id=COLD_BREW, new_address=ADDRESS)
    model_says(call("ask_action_agent", situation=situation), change, "바꿨습니다.", "바꿨습니다(A00001).")
    answer, messages = course.run_supervisor(course.build_supervisor(session), f"콜드브루는 {ADDRESS}으로요")

    assert [message.type for message in messages] == ["human", "ai", "tool", "ai"]
    assert [each["name"] for each in messages[1].tool_calls] == ["ask_action_agent"]
    assert messages[2].content.endswith("\n[시스템 확인] 처리번호 A00001 · 배송지변경 · 상태: 완료")
    assert answer == course.extract_text(messages[-1]) == "바꿨습니다(A00001)."
    printed = capsys.readouterr().out.splitlines()
    assert printed == [f"[위임 → 요청처리] {situation}", f"[도구] change_shipping_address({change['args']})"]


def test_history_may_be_written_by_hand_and_is_left_unchanged(session, model_says, capsys):
    model = model_says("네, 말씀하세요.")
    history = [{"role": "user", "content": "안녕하세요"}, ("assistant", "안녕하세요, 하루입니다.")]
    _, messages = course.run_supervisor(course.build_supervisor(session, verbose=False), "있잖아요", history)
    assert [message.text for message in model.seen[0][0][1:]] == [message.text for message in messages[:3]]
    assert len(history) == 2 and capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("retry", "expected"), [("변경되었는지 확인했습니다.", "확인했습니다"), ("", "A00001")]
)
def test_an_empty_ending_gets_one_retry_without_tools_and_then_the_receipt(
    session, model_says, retry, expected
):
    model = model_says(retry, "")
    delegation = AIMessage("", tool_calls=[call("ask_action_agent", situation="변경") | {"id": "1"}])
    report = ToolMessage(
        "바꿨습니다.\n[시스템 확인] 처리번호 A00001 · 배송지변경 · 상태: 완료", tool_call_id="1"
    )
    ended_empty = [HumanMessage("배송지를 바꿔 주세요"), delegation, report, AIMessage("")]
    answer, messages = course.finalize_if_empty(course.build_supervisor(session), ended_empty)

    assert expected in answer and "[시스템 확인]" not in answer
    assert [tools for _, tools in model.seen] == [[]]
    assert course.finalize_if_empty(course.build_supervisor(session), messages) == (answer, messages)


def test_text_is_taken_from_a_string_or_from_geminis_blocks():
    blocks = [{"type": "thinking", "thinking": "음"}, {"type": "text", "text": "안녕"}, "하세요"]
    assert (
        course.extract_text(AIMessage(blocks)) == course.extract_text(AIMessage("안녕하세요")) == "안녕하세요"
    )


SCRIPT = """
import sys
sys.modules["streamlit"] = sys.modules["onnxruntime"] = None  # run.py leaves the second out on a Mac
from haru.course import *
agents = build_agents(CustomerSession("C003"))
assert "6,000원" in run_agent(agents["policy"], "교환 배송비는 얼마인가요?") and load_actions() == []
"""


def test_a_script_needs_no_streamlit_and_no_setting_up(tmp_path):
    (tmp_path / "exercise.py").write_text(SCRIPT, encoding="utf-8")
    done = subprocess.run([sys.executable, "exercise.py"], capture_output=True)
    assert done.returncode == 0, done.stderr
