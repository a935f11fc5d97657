"""The model's contract: it knows only its messages and its tools."""

import csv
import json
import shutil
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from langchain_core.messages import AIMessage, HumanMessage, ToolMessage

from haru.agents.team import BUILT_IN, Team
from haru.models.offline import OfflineModel
from haru.settings import Settings, bundled
from haru.trace import ModelCall
from haru.wiring import Haru
from tests.offline.outcomes import SNEAKERS, made


def without(role, *names):
    return replace(role, tools=tuple(tool for tool in role.tools if tool.name not in names))


def holding(*members):
    return OfflineModel().bind_tools(list(Team(members).tools.values()))


@pytest.fixture(scope="module")
def own_shop(tmp_path_factory):
    """A catalogue with no keywords or English names, a product of its own, and an edited fee."""
    folder = tmp_path_factory.mktemp("own")
    data = shutil.copytree(bundled("data"), folder / "data")
    for file in (data / "products.csv", data / "orders.csv", data / "policies" / "반품교환환불정책.md"):
        text = file.read_text(encoding="utf-8-sig").replace("왕복 6,000원", "왕복 7,000원")
        text = text.replace("스테인리스 텀블러 500ml", "히말라야 소금 그라인더").replace("실버", "월넛")
        file.write_text(text, encoding="utf-8")
    with (data / "products.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    columns = [name for name in rows[0] if name != "keywords" and not name.endswith("_en")]
    with (data / "products.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, columns, extrasaction="ignore")
        writer.writeheader()
        writer.writerows(rows)
    return Haru(Settings(home=folder / "home", data=data))


def test_an_edited_document_changes_the_answer(talk, own_shop):
    [turn] = talk("사이즈 교환은 배송비가 얼마인가요?", app=own_shop)
    assert "7,000원" in turn.answer and "6,000" not in turn.answer


@pytest.mark.parametrize(
    ("message", "option"),
    [
        ("그라인더가 고장이에요. 월넛으로 교환해 주세요", "월넛/단일"),
        ("신발이 작아요. 270으로 교환해 주세요", "화이트/270"),
        ("My shoes are too small, exchange them for black 270", "블랙/270"),
    ],
)
def test_an_instructors_catalogue_needs_no_keywords(talk, own_shop, message, option):
    [turn] = talk(message, app=own_shop)
    assert [record[2] for record in made(turn)] == [option]


@pytest.mark.parametrize("message", ["그라인더 재고 있나요?", "How many shoes are in stock?"])
def test_an_instructors_products_can_be_asked_about(talk, own_shop, message):
    [turn] = talk(message, app=own_shop)
    assert "52" in turn.answer or "37" in turn.answer


def test_a_missing_tool_is_named_and_nothing_is_made_up(talk):
    [turn] = talk("제 등급을 알려 주세요", alone=without(BUILT_IN["order"], "get_my_membership"))
    assert "get_my_membership" in turn.answer and "VIP" not in turn.answer


def test_the_action_agent_makes_a_ticket_of_what_it_has_no_tool_for(talk):
    [turn] = talk("신발이 작아서 환불해 주세요", alone=without(BUILT_IN["action"], "request_refund"))
    assert "request_refund" in turn.answer and made(turn) == [("기타",)]


def test_a_report_that_is_passed_on_names_the_order_but_requests_nothing(talk):
    [report] = talk("신발은 언제 도착했죠?", alone=BUILT_IN["order"])
    [turn] = talk(
        f"이거 작아서 270으로 교환해 주세요\n\n[보고: 주문조회]\n{report.answer}", alone=BUILT_IN["action"]
    )
    assert made(turn) == [("교환접수", SNEAKERS, "화이트/270", "단순변심")]


def test_with_no_tools_it_answers_from_the_results_so_far():
    member = {"ok": True, "name": "홍길동", "grade": "골드", "points": 1234, "free_returns_left": 0}
    reply = OfflineModel().invoke(
        [
            HumanMessage("제 포인트가 얼마죠?"),
            AIMessage("", tool_calls=[{"name": "get_my_membership", "args": {}, "id": "1"}]),
            ToolMessage(json.dumps(member), tool_call_id="1"),
        ]
    )
    assert "1,234" in reply.text and not reply.tool_calls and reply.usage_metadata is None


def test_after_another_models_turn_it_keeps_the_subject_but_trusts_no_offer():
    history = [HumanMessage(f"{SNEAKERS} 교환 되나요?"), AIMessage("네, 교환해 드릴까요?")]
    assert not holding(*BUILT_IN).invoke([*history, HumanMessage("네")]).tool_calls
    [call] = holding(*BUILT_IN).invoke([*history, HumanMessage("그거 언제 왔죠?")]).tool_calls
    assert call["args"] == {"order_id": SNEAKERS}


def test_an_offer_is_taken_up_from_the_text_of_the_answer_alone():
    offer = AIMessage("쿠션 운동화의 교환 건(새 옵션 화이트/260, 사유 단순변심)을 접수해 드릴까요?")
    history = [HumanMessage("신발이 작은데 260으로 바꾸면 얼마예요?"), offer]
    reply = holding(*BUILT_IN).invoke([*history, HumanMessage("네")])
    assert [(want["mood"], want["option"]) for want in reply.response_metadata["understood"]] == [
        ("요청", "260")
    ]


def test_codes_objection_to_an_answer_is_not_taken_for_the_customer():
    said = [
        HumanMessage("제 포인트가 얼마죠?"),
        AIMessage("9점입니다."),
        HumanMessage("[답변 검사] 환불해 주세요"),
    ]
    assert [call["name"] for call in holding(*BUILT_IN).invoke(said).tool_calls] == ["get_my_membership"]


def test_a_write_that_ran_with_other_arguments_is_not_tried_again():
    request = HumanMessage(f"{SNEAKERS} 작아서 환불해 주세요")
    [call] = holding(BUILT_IN["action"]).invoke([request]).tool_calls
    altered = AIMessage("", tool_calls=[call | {"args": call["args"] | {"order_id": "HR1"}}])
    refusal = {"ok": False, "reason": "찾을 수 없습니다.", "verdict": "no_such_order"}
    result = ToolMessage(json.dumps(refusal), tool_call_id=call["id"])
    assert holding(BUILT_IN["action"]).invoke([request, altered, result]).text == refusal["reason"]


def test_the_trace_says_what_was_understood_and_why(talk):
    [turn] = talk("신발이 헐거워서 240으로 교환해 주세요")
    last = list(turn.trace.of(ModelCall))[-1]
    assert last.understood == [
        {"intent": "교환", "mood": "요청", "order": SNEAKERS, "reason": "단순변심", "option": "240"}
    ]
    assert all(set(call.why) == {"ko", "en"} for call in turn.trace.of(ModelCall))


PIECES = [
    "신발",
    "커피",
    "환불",
    "교환",
    "해줘",
    "말고",
    "?",
    " ",
    "\n",
    "“",
    "”",
    "§",
    "¶",
    "270",
    "HR20260721001",
]
PIECES += [
    "서울 중구 을지로 1",
    "로",
    "refund",
    " the ",
    "and",
    "6월 31일",
    "하나",
    "ㅠ",
    "😀",
    "{x}",
    "내용: ",
]


@settings(max_examples=80, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=12).map("".join))
def test_any_message_gets_a_reply(message):
    reply = holding(*BUILT_IN).invoke([HumanMessage(message)])
    assert reply.text or reply.tool_calls
