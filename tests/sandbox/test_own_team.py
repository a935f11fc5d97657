"""A team of your own: its changes, its keeping, its look-up tool and its download."""

import ast
import re
import runpy
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from haru.agents.patterns import PATTERNS
from haru.agents.team import BUILT_IN
from haru.agents.team.loading import load_team
from haru.agents.tools.calling import call_tool
from haru.sandbox.own_team.design import Design
from haru.sandbox.own_team.example import badly_described, coupon_form
from haru.sandbox.own_team.form import MAX_ADDED, Form, form_of
from haru.sandbox.own_team.source import as_python
from haru.sandbox.own_team.store import NOTE, OwnTeam, stored_design
from haru.ui.trace.diagram import title_of
from haru.wiring import Haru, Setup
from haru.wording import HaruError, say

COUPON = coupon_form("C003", ["C001", "C003"], "ko")
PLAIN = Form(name="Stores", description="d", prompt="p")
ODD = [
    '"""\nraise SystemExit\n"""',
    "'''); raise SystemExit #",
    "both ' and \" \\",
    "{0} {x.__class__} {{}} %s {team}",
    "\\N{DASH} \\x4 \\u12 \\",
    "a\u2028b\x85c\x0cd\x1ae\u202ef 👩‍👩‍👧 \U000e0041",
    "# coding: utf-7\n\n\n+AAo-raise SystemExit",
    "가" * 79 + "\\" * 3 + " long" * 20,
]


@pytest.fixture
def mine(haru):
    return OwnTeam(haru.ledger.workspace("me", "personal"), haru.shop.customers)


def refusal(action, *args):
    with pytest.raises(HaruError) as refused:
        action(*args)
    assert refused.value.message("ko") != refused.value.message("en")
    return refused.value.key.rpartition(".")[2]


def looked_up(haru, tool, customer="C003", **args):
    return call_tool(tool, args, haru.context(haru.ledger.workspace(), customer)).value


def writers(design):
    return [member.key for member in design.team if member.writes]


def test_an_untouched_team_is_the_built_in_one(mine):
    assert mine.design.team == BUILT_IN
    for lang in ("ko", "en"):
        for role in mine.design.roles:
            assert replace(mine, lang=lang).edit(role, form_of(role, lang)) == Design()


@pytest.mark.parametrize("header", ["customer_id", "Customer ID", "customerId", "고객 번호"])
def test_a_customer_gets_their_own_rows_and_everyones(haru, mine, header):
    table = COUPON.table.replace("customer_id", header).replace("C003", "c003")
    tool = mine.add(replace(COUPON, table=table)).tools["look_up_coupon"]

    def codes(customer, query=""):
        return [row["코드"] for row in looked_up(haru, tool, customer, query=query)]

    assert codes("C003", "내 쿠폰 뭐 있어?") == ["BDAY15", "THANKS5", "SUMMER10"]
    assert codes("C003", "bday15는 언제까지예요?") == ["BDAY15"]
    assert "HELLO20" not in codes("C003", "C001 HELLO20")
    assert codes("C002") == ["SUMMER10"]
    assert list(tool.args) == ["query"]


def test_moving_a_tool_changes_who_writes_and_can_be_undone(mine):
    assert writers(mine.move("request_refund", "policy")) == ["policy", "action"]
    assert "request_refund" not in mine.design.role("action").tools
    assert mine.move("request_refund", "action") == Design()


def test_the_diagram_says_who_writes_after_a_move(mine):
    def jobs(design):
        return [title_of(member, "en")[1] for member in design.team.roster]

    assert jobs(mine.design) == ["only reads", "only reads", "the one writer"]
    assert jobs(mine.move("request_refund", "policy")) == ["only reads", "can write", "can write"]


@pytest.mark.parametrize("pattern", PATTERNS)
def test_the_example_answers_in_every_pattern_and_a_bad_description_misroutes(haru, mine, pattern):
    def answer(design):
        return (
            haru.new_chat(setup=design.applied_to(Setup())).say(say("own_team.example.question", "ko")).answer
        )

    mine.add(COUPON)
    design = mine.choose(pattern)
    assert re.findall(r"[A-Z]{4,}\d+", answer(design)) == ["BDAY15", "THANKS5", "SUMMER10"]
    assert ("BDAY15" in answer(badly_described(design, "ko"))) != PATTERNS[pattern].delegates


def test_removing_a_specialist_returns_harus_tools_and_takes_its_table_along(mine):
    mine.add(COUPON)
    mine.move("request_refund", "coupon")
    mine.move("look_up_coupon", "order")
    assert mine.remove(mine.design.role("coupon")) == Design()


def test_a_team_survives_a_restart_and_is_nobody_elses(haru, mine):
    mine.add(COUPON)
    design = mine.choose("lean")
    ledger = Haru(haru.settings).ledger
    again = stored_design(ledger.workspace("me", "personal"))
    assert again == design and again.tools["look_up_coupon"] is design.tools["look_up_coupon"]
    assert stored_design(ledger.workspace("you", "personal")) == Design()


def test_two_tabs_lose_nothing(mine):
    with ThreadPoolExecutor(4) as tabs:
        list(tabs.map(mine.add, [replace(PLAIN, name=f"담당{letter}") for letter in "가나다라"]))
    assert len(mine.design.roles) == 7
    seen = mine.design.role("extra1")
    mine.edit(seen, replace(form_of(seen, "ko"), prompt="first"))
    assert refusal(mine.edit, seen, replace(form_of(seen, "ko"), prompt="second")) == "changed"
    assert refusal(mine.remove, seen) == "changed"
    assert mine.design.role("extra1").prompt == "first"


def test_a_team_from_a_newer_haru_is_left_alone(mine):
    mine.personal.keep_note(NOTE, {"version": 2})
    assert refusal(mine.add, COUPON) == "unreadable"
    assert mine.personal.note(NOTE) == {"version": 2}


def test_bad_input_is_named_and_changes_nothing(mine):
    for changes, key in [
        ({"description": " "}, "blank"),
        ({"prompt": "x" * 8001}, "too_long"),
        ({"prompt": "a\ud800"}, "not_text"),
        ({"key": "쿠폰"}, "bad_key"),
        ({"key": "x=1;y"}, "bad_key"),
        ({"key": "Order"}, "key_taken"),
        ({"key": "supervisor"}, "key_taken"),
        ({"name": "주문조회"}, "name_taken"),
        ({"tools": ("exec",)}, "gone"),
        ({"table": "a,b\n" + "1,2\n" * 51}, "big_table"),
        ({"table": "customer_id,b\n김도윤,2"}, "unknown_customer"),
        ({"table": "who,b\nC003,2"}, "owner_astray"),
    ]:
        assert refusal(mine.add, replace(PLAIN, **changes)) == key
    assert mine.design == Design()
    for number in range(MAX_ADDED):
        mine.add(replace(PLAIN, name=f"n{number}"))
    assert refusal(mine.add, PLAIN) == "full"


def outline(haru, team):
    def described(tool):
        own = tool.name.startswith("look_up_")
        return (tool.name, tool.description, tool.args, looked_up(haru, tool)) if own else tool

    return [(replace(member, tools=()), [*map(described, member.tools)]) for member in team]


@pytest.mark.parametrize("text", ODD)
def test_the_download_is_the_same_team_whatever_was_typed(haru, mine, tmp_path, text):
    cell = '"' + text.replace('"', '""') + '"'
    mine.add(Form("class", text[:20], text, text, ("check_stock",), f"a,{cell}\n{cell},1", text))
    mine.add(COUPON)
    mine.move("request_refund", "class")
    mine.edit(mine.design.role("order"), Form(description=text, prompt=text, tools=("look_up_coupon",)))
    design = mine.design
    assert design.role("class").prompt == text
    assert mine.edit(design.role("class"), form_of(design.role("class"), "ko")) == design

    source = as_python(design, "C003", "ko")
    assert not any(isinstance(node, ast.Raise | ast.JoinedStr) for node in ast.walk(ast.parse(source)))
    (tmp_path / "my_team.py").write_bytes(source.encode())
    assert outline(haru, load_team(tmp_path)) == outline(haru, design.team)


@pytest.mark.parametrize("changed", [False, True])
def test_the_download_builds_its_own_pattern(mine, tmp_path, changed):
    from haru.course import CustomerSession

    if changed:
        mine.add(COUPON)
    (file := tmp_path / "my_team.py").write_bytes(as_python(mine.choose("solo"), "C003", "en").encode())
    agent = runpy.run_path(str(file))["build_supervisor"](CustomerSession("C003")).agent
    assert (agent.mode, agent.team.keys) == ("solo", mine.design.team.keys)
