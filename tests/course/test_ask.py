"""`haru ask`, on the offline model."""

import io
import json
import sys

import pytest

from haru import course
from haru.cli import main


def test_the_messages_are_one_conversation_whose_records_reach_the_desk(capsys):
    assert main(["ask", "--json", "운동화를 환불해 주세요.", "그냥 마음이 바뀌었어요."]) == 0
    asked, filed = map(json.loads, capsys.readouterr().out.splitlines())
    assert asked["records"] == [] and filed["records"] == course.pending_approvals()
    assert "A00001" in filed["answer"] and filed["route"][-1] == "action"
    assert filed["model_calls"] > 0 and filed["tokens"] is None


def test_it_says_who_answered_and_for_which_customer(capsys):
    assert main(["ask", "--customer", "c001", "내 포인트가 얼마나 있나요?"]) == 0
    printed = capsys.readouterr().out
    assert "410" in printed and "12,400" not in printed and "LLM" in printed


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [([" "], "empty"), (["가" * 2001], "2,000"), (["--customer", "C999"], "C999")],
    ids=["empty", "long", "customer"],
)
def test_bad_input_is_named_before_anything_is_done(arguments, cause, capsys):
    assert main(["ask", "상담원 연결해 주세요.", *arguments]) == 2
    assert cause in capsys.readouterr().err and course.load_tickets() == []


@pytest.mark.parametrize("form", [[], ["--json"]])
def test_a_korean_windows_console_gets_an_answer_whatever_was_typed(monkeypatch, form):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(console := io.BytesIO(), encoding="cp949"))
    assert main(["ask", *form, "이어폰은 어디쯤 왔나요? 😀"]) == 0
    printed = console.getvalue().decode("cp949")
    if form:
        assert json.loads(printed)["said"].endswith("😀")
    else:
        assert "배송중" in printed
