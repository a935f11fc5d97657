"""One file adds a specialist. The files are those of the manual."""

import re
import subprocess
import sys
import tomllib

import pytest
from langchain.tools import tool
from langchain_core.tracers.context import _tracing_v2_is_enabled
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command, interrupt

from haru import Specialist, course
from haru.agents.patterns import PATTERNS, supervisor
from haru.agents.team import BUILT_IN
from haru.chat.recordings import load_recording, record
from haru.chat.turns import FIRST_TEAM
from haru.shop.eligibility import RULES
from haru.trace import Delegation
from haru.wiring import Setup
from haru.wording import HaruError
from haru.wording.catalogue import catalogue, flatten
from tests.agents.manual import CODE, PAGE, team_folder
from tests.scripted import COLD_BREW, call, scripted
from tests.shop.shopper import Shopper

COUPONS = (call("ask_coupon_agent", request="쿠폰"), call("get_my_coupons"), "WELCOME 10%")


@pytest.fixture
def folder(haru, tmp_path):
    haru.settings = haru.settings.model_copy(update={"team": team_folder(tmp_path)})
    return haru.settings.team


def test_a_specialist_is_called_traced_believed_and_recorded(haru, folder):
    model = scripted(*COUPONS, "10% 할인 쿠폰 WELCOME이 있습니다.")
    chat = haru.new_chat(setup=Setup(model=model))
    turn = chat.say("쿠폰 있어요?")
    messages, tools = model.chat.seen[0]
    assert "ask_coupon_agent" in tools and "쿠폰과 할인 코드 문의" in messages[0].text
    assert (turn.trace.route, turn.answer) == (["coupon"], "10% 할인 쿠폰 WELCOME이 있습니다.")
    assert "coupon" in [
        each.key for each in load_recording(record(chat.conversation).as_file(), "r").turns[0].team
    ]


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("mode", ["course", "lean"])
def test_a_tool_learns_who_is_logged_in_and_its_write_is_on_the_receipt(haru, folder, mode):
    model = scripted(call("ask_newsletter_agent", request="구독"), call("subscribe"), "끝", "네.")
    turn = haru.new_chat(setup=Setup(model=model, mode=mode)).say("구독할게요")
    assert model.chat.seen[2][0][-1].text == "김도윤 고객을 구독자로 등록했습니다."
    assert turn.trace.of(Delegation)[0].receipt == "[시스템 확인] subscribe 실행됨"


@pytest.mark.parametrize(
    ("code", "told"),
    [
        ("x = 1\ndef broken(:\n", "bad.py failed at line 2: SyntaxError"),
        ("import json\n\njson.loads('{')\n", "bad.py failed at line 3"),
        ("raise SystemExit(1)", "bad.py failed at line 1"),
        ("from haru import Specialist\nSpecialist('쿠 폰', 'a', 'b')", "line 2: A specialist's key"),
        ("from haru import Specialist\nx = Specialist('supervisor', 'a', 'b')", "uses the key supervisor"),
        (CODE["team/coupon.py"].replace("쿠폰 담당", "다른 담당"), "uses the key coupon"),
    ],
)
def test_a_broken_file_is_named_and_needs_no_restart_once_mended(haru, folder, code, told):
    (folder / "bad.py").write_text(code, encoding="utf-8")
    with pytest.raises(HaruError, match=re.escape(told)):
        haru.agent()
    (folder / "bad.py").write_text("from coupon import coupon\nfrom haru.agents.team import order")
    assert haru.team.keys == ["order", "policy", "action", "coupon", "newsletter"]


def test_the_manuals_rule_refuses(haru, workspace, monkeypatch):
    monkeypatch.setitem(RULES, "배송지변경", list(RULES["배송지변경"]))
    exec(CODE["a rule"], {})
    for key, words in flatten(tomllib.loads(re.search(r"```toml\n(.*?)```", PAGE, re.S)[1])):
        monkeypatch.setitem(catalogue("verdicts", "en"), key, words)
    result = Shopper(haru, workspace, lang="en").redirect(COLD_BREW, "제주 제주시 문연로 6")
    assert result["reason"].endswith("cannot be sent to Jeju.")


def test_the_manuals_pattern_runs(haru, monkeypatch):
    monkeypatch.setitem(PATTERNS, "readonly", None)
    exec(CODE["a pattern"], {})
    model = scripted("안녕하세요")
    assert haru.new_chat(setup=Setup(model=model, mode="readonly")).say("안녕").mode == "readonly"
    assert model.chat.seen[0][1] == ["ask_order_agent", "ask_policy_agent"]


def test_the_team_that_home_draws_without_langchain_is_the_built_in_one():
    assert [(m.key, m.works_on) for m in BUILT_IN.roster] == [(m.key, m.works_on) for m in FIRST_TEAM]


def test_an_english_conversation_gets_english_prompts_and_tools(haru):
    for member in BUILT_IN.in_language("en", "Haru Market"):
        words = [member.description, member.prompt.split("\n")[0], *(t.description for t in member.tools)]
        assert all(text.isascii() for text in words)
    model = scripted("Hello.")
    haru.new_chat(setup=Setup(model=model)).say("Hello there")
    assert model.chat.seen[0][0][0].text.startswith(
        "You are Haru, the support agent of the online shop Haru Market"
    )


def test_an_interrupt_in_a_tool_reaches_the_top(haru, workspace):
    @tool
    def ask_a_person() -> str:
        """Waits for a person."""
        return interrupt("well?")

    model = scripted(call("ask_wait_agent", request="go"), call("ask_a_person"), "보고", "끝.")
    graph = supervisor.build(model.chat, BUILT_IN.joined_by(Specialist("wait", "d", "p", [ask_a_person])))
    graph.checkpointer = InMemorySaver()
    config, turn = {"configurable": {"thread_id": "1"}}, haru.context(workspace, "C003")
    assert graph.invoke({"messages": ["go"]}, config, context=turn)["__interrupt__"][0].value == "well?"
    assert graph.invoke(Command(resume="yes"), config, context=turn)["messages"][-1].text == "끝."


def test_what_the_course_builds_streams_and_draws_with_langsmith_off(monkeypatch):
    seen = []

    def answer(messages):
        seen.append(_tracing_v2_is_enabled())
        return "안녕하세요"

    model = scripted(answer, answer)
    monkeypatch.setattr("haru.wiring.choose_model", lambda settings: model)
    monkeypatch.setattr(
        "langsmith.utils.get_env_var", lambda name, default=None, **_: default or "true" * ("TRACING" in name)
    )
    graph, state = course.build_supervisor(course.CustomerSession("C003")), {"messages": [("user", "안녕")]}
    for chunk in graph.stream(state, stream_mode="updates"):
        assert chunk["model"]["messages"][-1].text == "안녕하세요"
        assert _tracing_v2_is_enabled()  # the caller's own tracing goes on
    graph.invoke(state)
    assert seen == [False, False]
    assert {"model", "tools"} <= set(graph.get_graph().nodes)


def test_importing_haru_leaves_the_environment_alone():
    code = "import os; before = dict(os.environ); import haru.wiring; assert dict(os.environ) == before"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
