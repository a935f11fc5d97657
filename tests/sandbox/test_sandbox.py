from dataclasses import replace
from datetime import date

import pytest

from haru.agents.team import BUILT_IN
from haru.agents.turn import MAX_MESSAGE
from haru.sandbox.bench import BenchCall, day_of, form_of, make_call, rehearse
from haru.sandbox.examples import DEMONSTRATION, OUTSIDE_ITS_JOB, bench_calls, requests_for
from haru.sandbox.trials import Sandbox, Variant, clear, profile, with_reports
from haru.trace import ToolCall
from haru.wiring import Setup
from haru.wording import LANGUAGES, HaruError, say
from tests.lab.bots import idle
from tests.scripted import SNEAKERS, scripted
from tests.waiting import wait_until


@pytest.fixture
def sandbox(haru):
    return Sandbox(haru, haru.ledger.scratch(), "C003", Setup())


def done(trial):
    wait_until(lambda: trial.turn.state == "done")
    return trial


def example(sandbox, variant, name, lang="ko"):
    return done(sandbox.ask(variant, say(f"sandbox.example.{name}", lang)))


def actions(sandbox):
    with sandbox.workspace.reading() as records:
        return [(action.action_id, action.type, action.status) for action in records.actions.find()]


def tools_used(trial):
    return [call.name for call in trial.turn.trace.of(ToolCall)]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_specialists_alone(sandbox, workspace, lang):
    orders, fee, _, refusal, _, outside = (
        example(sandbox, Variant(agent), name, lang) for name, agent in DEMONSTRATION.items()
    )
    assert SNEAKERS in orders.turn.answer
    assert "6,000" in fee.turn.answer
    assert {"ko": "제4조", "en": "Article 4"}[lang] in fee.turn.answer
    assert refusal.turn.answer.endswith("[시스템 확인] 새로 처리되거나 접수된 것은 없음")
    assert ("정책 담당 확인 필요" in outside.turn.answer, tools_used(outside)) == (True, [])
    assert actions(sandbox) == [("A00001", "배송지변경", "완료"), ("A00002", "환불요청", "승인대기")]
    assert workspace.revision() == 0
    clear(sandbox.workspace)
    assert actions(sandbox) == []


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(("agent", "tools"), [("order", []), ("policy", []), ("action", ["create_ticket"])])
def test_a_request_outside_its_job(sandbox, agent, tools, lang):
    assert tools_used(example(sandbox, Variant(agent), OUTSIDE_ITS_JOB[agent], lang)) == tools


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_report_is_passed_on_with_the_request(sandbox, lang):
    first = example(sandbox, Variant("order"), "look_then_act", lang)
    second = done(sandbox.pass_on(first, Variant("policy")))
    third = done(sandbox.pass_on(second, Variant("action")))
    assert third.turn.said.startswith(first.request)
    assert first.turn.answer in third.turn.said
    assert third.turn.lang == lang
    assert [made.record.get("new_option") for made in third.turn.records] == ["블랙/270"]


def test_the_newest_report_is_kept_where_not_all_fit():
    text = with_reports("요청", (("order", "가" * 1500), ("policy", "나" * 1500)), "ko")
    assert len(text) <= MAX_MESSAGE
    assert "나" * 1500 in text


def test_a_tool_that_is_off_is_not_used_in_lean_mode_either(sandbox):
    lean = replace(sandbox, setup=Setup(mode="lean"))
    off = frozenset({"get_my_orders", "request_refund"})
    assert not off & set(tools_used(example(lean, Variant("action", off), "refund")))
    assert actions(sandbox) == []


def test_the_model_gets_the_edited_prompt_and_only_the_tools_left_on(sandbox):
    model = scripted("네")
    variant = Variant("order", frozenset({"check_stock", "search_products"}), "반말로 답한다.")
    done(replace(sandbox, setup=Setup(model=model)).ask(variant, "안녕"))
    ((messages, tools),) = model.chat.seen
    assert messages[0].text == "반말로 답한다."
    assert tools == ["get_my_orders", "get_order_status", "get_my_membership"]


def test_an_empty_prompt_is_refused(sandbox):
    with pytest.raises(HaruError, match="A prompt needs"):
        sandbox.ask(Variant("order", prompt=" "), "안녕")


def test_only_the_single_agent_remembers_and_only_until_a_reset(sandbox):
    model = idle()
    sandbox = replace(sandbox, setup=Setup(model=model))
    for agent in ("order", "solo"):
        last = done(sandbox.ask(Variant(agent), "둘", after=done(sandbox.ask(Variant(agent), "하나"))))
    clear(sandbox.workspace)
    done(sandbox.ask(Variant("solo"), "셋", after=last))
    heard = [sum(message.type == "human" for message in messages) for messages, _ in model.chat.seen]
    assert heard == [1, 1, 1, 2, 1]


def test_who_holds_which_tools():
    profiles = {agent: profile(Variant(agent), BUILT_IN, "ko") for agent in (*BUILT_IN.keys, "solo")}
    held = {agent: (given.tools, given.writing_tools) for agent, given in profiles.items()}
    assert held == {"order": (5, 0), "policy": (1, 0), "action": (6, 4), "solo": (11, 4)}


def test_another_customer_gets_no_example_about_the_books_orders(haru):
    assert "refund" not in requests_for("action", haru.shop, "C001")
    assert bench_calls(haru.shop, "C001", "ko") == {}


def test_a_form_is_made_from_the_schema():
    form = {argument.name: argument for argument in form_of(BUILT_IN.tools["request_refund"])}
    assert list(form) == ["order_id", "reason", "reason_category", "quantity"]
    assert "단순변심" in form["reason_category"].choices
    assert [name for name in form if form[name].is_number] == ["quantity"]
    assert not any(
        "customer" in argument.name for tool in BUILT_IN.tools.values() for argument in form_of(tool)
    )


def test_tools_without_a_model(sandbox):
    calls = bench_calls(sandbox.haru.shop, "C003", "ko")
    changed, refused, foreign = (
        make_call(sandbox, calls[name]) for name in ("before_shipping", "in_transit", "not_theirs")
    )
    assert (changed.result["action_id"], refused.result["status"]) == ("A00001", "배송중")
    assert foreign.rules.checks == [("own_order", False)]
    assert len(actions(sandbox)) == 1


def test_day_seven_turns_into_day_eight_and_a_rehearsal_keeps_nothing(sandbox):
    calls = bench_calls(sandbox.haru.shop, "C003", "ko")
    seventh, eighth = calls["last_day"], calls["day_after"]
    assert (day_of(sandbox, seventh), day_of(sandbox, eighth)) == (7, 8)
    assert [rehearse(sandbox, seventh).rules.outcome for _ in range(2)] == ["allowed"] * 2
    assert rehearse(sandbox, eighth).rules.checks[-1] == ("inside_window", False)
    assert rehearse(sandbox, BenchCall("create_ticket", {"category": "기타", "summary": "문의"})).result["ok"]
    assert (actions(sandbox), sandbox.workspace.revision()) == ([], 0)


def test_the_real_desk_keeps_the_real_date(sandbox, workspace):
    with pytest.raises(HaruError, match="only in the sandbox"):
        make_call(replace(sandbox, workspace=workspace), BenchCall("get_my_orders", {}, date(2026, 7, 1)))
