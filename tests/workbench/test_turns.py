"""Graphs of many shapes, as the callbacks see them."""

import asyncio

import pytest
from langchain.agents import create_agent
from langchain.tools import tool
from langchain_core.runnables import RunnableLambda
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import Command

from haru import course
from haru.models.choice import ModelName
from haru.trace import Delegation, GuardCheck, ModelCall, RuleCheck, ToolCall
from haru.trace.callbacks import Watcher
from haru.workbench.runs import Part, Runs
from haru.workbench.turns import turns_from
from tests.scripted import ADDRESS, COLD_BREW, call, scripted

MOVE = f"콜드브루 배송지를 {ADDRESS}으로 바꿔 주세요."


@pytest.fixture
def watched(tmp_path):
    """Runs graphs, and gives their turns as they come back from the disk."""

    def watch(*graphs, said="안녕", run=lambda graph, *given: graph.invoke(*given)):
        watcher, runs = Watcher(), Runs(tmp_path)
        for graph in graphs:
            try:
                run(graph, {"messages": [("user", said)]}, {"callbacks": [watcher]})
            except ZeroDivisionError:
                continue
        saved = runs.new("mine.py")
        runs.add(saved, Part(name="", turns=1), turns_from(watcher.take(), ModelName("offline", "offline")))
        return runs.open(saved, 0).turns

    return watch


def agent(*steps, tools=(), name=None):
    return create_agent(scripted(*steps).chat, list(tools), name=name)


def as_tool(name, graph):
    @tool(name, description="Asks.")
    def ask(request: str) -> str:
        return graph.invoke({"messages": [("user", request)]})["messages"][-1].text

    return ask


@tool
def share(among: int) -> float:
    """Divides."""
    return 6 / among if among >= 0 else float("nan")


@pytest.mark.parametrize("asynchronous", [False, True])
def test_agents_inside_agents_nest_and_those_side_by_side_keep_their_own_steps(watched, asynchronous):
    clerk = agent(call("share", among=2), "셋", tools=[share], name="계산원")
    middle = agent(call("count", request="나눠"), "받음", tools=[as_tool("count", clerk)])
    tools = [as_tool("ask_math_agent", middle), as_tool("ask_chat_agent", agent("잡담"))]
    lead = agent([call(each.name, request="일") for each in tools], "끝", tools=tools)
    how = {"run": lambda graph, *given: asyncio.run(graph.ainvoke(*given))} if asynchronous else {}
    [turn] = watched(lead, **how)
    names = {member.key: member.name for member in turn.team}
    assert (turn.said, turn.answer, turn.agent) == ("안녕", "끝", "supervisor")
    assert {names[d.actor]: (d.request, d.report) for d in turn.trace.of(Delegation)} == {
        "math": ("일", "받음"),
        "계산원": ("나눠", "셋"),
        "chat": ("일", "잡담"),
    }
    [divided] = turn.trace.of(ToolCall)
    assert (names[divided.actor], divided.args, divided.result["value"]) == ("계산원", {"among": 2}, "3.0")
    assert divided in turn.trace.inside(next(d for d in turn.trace.of(Delegation) if d.actor == "math"))


def test_a_node_that_runs_a_graph_is_an_agent(watched):
    graph = StateGraph(MessagesState).add_node("billing", agent("청구 답")).add_edge(START, "billing")
    [turn] = watched(graph.compile())
    [asked] = turn.trace.of(Delegation)
    assert (asked.actor, asked.request, asked.report, turn.trace.model_calls) == (
        "billing",
        "안녕",
        "청구 답",
        1,
    )


def test_a_hand_off_is_no_failure(watched):
    @tool
    def transfer() -> Command:
        """Hands over."""
        return Command(goto="billing", graph=Command.PARENT)

    graph = StateGraph(MessagesState).add_node("front", agent(call("transfer"), tools=[transfer]))
    [turn] = watched(graph.add_node("billing", agent("청구 답")).add_edge(START, "front").compile())
    assert [(d.actor, d.report) for d in turn.trace.of(Delegation)] == [("front", ""), ("billing", "청구 답")]


def test_a_crash_an_odd_value_and_endless_nesting_still_open(watched):
    deep = agent("바닥")
    for _ in range(9):
        deep = agent(call("down", request="더"), "위로", tools=[as_tool("down", deep)])
    crashing, odd = (agent(call("share", among=among), "끝", tools=[share]) for among in (0, -1))
    crashed, answered, nested = watched(crashing, odd, deep, RunnableLambda(str))
    assert "ZeroDivisionError" in crashed.failure and not crashed.trace.of(ToolCall)[0].result["ok"]
    assert (answered.answer, nested.trace.model_calls) == ("끝", 19)


def test_harus_tools_in_a_students_graph_appear_once_with_their_rules(watched):
    tools = course.make_action_tools(course.CustomerSession("C003")).values()
    [turn] = watched(
        agent(call("change_shipping_address", order_id=COLD_BREW, new_address=ADDRESS), "끝", tools=tools)
    )
    [changed] = turn.trace.of(ToolCall)
    assert changed.writes and not changed.by_code and turn.trace.of(RuleCheck)[0].parent == changed.id
    assert [made.number for made in turn.records] == ["A00001"]


def test_harus_own_graphs_keep_their_own_trace(watched):
    session = course.CustomerSession("C003")
    specialist = course.build_agents(session)["order"]
    mixed = agent(
        call("ask_order_agent", request="내 등급은?"), "끝", tools=[as_tool("ask_order_agent", specialist)]
    )
    whole, alone, inside = watched(
        course.build_supervisor(session, verbose=False), specialist, mixed, said=MOVE
    )
    assert (whole.trace.route, whole.trace.model_calls) == (["order", "action"], 7)
    assert [member.key for member in whole.team] == ["order", "policy", "action"] and whole.trace.of(
        GuardCheck
    )
    assert len(whole.records) == 1 and "A00001" in whole.answer and alone.agent == "order"
    assert [each.actor for each in inside.trace.of(ModelCall)] == [
        "supervisor",
        "order",
        "order",
        "supervisor",
    ]
