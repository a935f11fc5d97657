"""What router, planner and hand-off share: agents whose words may reach the customer, and their decisions.

A decision is an ordinary tool call, so any model that calls tools can make one. A wrong one comes back
as the tool's error, and the model tries again within the turn's budget.
"""

from collections.abc import Collection, Sequence
from typing import Any, Literal

from langchain.agents import create_agent
from langchain.agents.middleware import AgentMiddleware, AgentState, hook_config
from langchain.tools import BaseTool
from langchain.tools.tool_node import ToolCallRequest
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, AnyMessage, ToolCall, ToolMessage
from langgraph.runtime import Runtime
from pydantic import Field

from haru.agents.agent import Graph
from haru.agents.context import TurnContext
from haru.agents.guards import answer_check, bad_reply, budget, consent, outcome, wind_up
from haru.agents.middleware import ToolHandler, ToolResponse, turn_of
from haru.agents.team.specialist import Specialist, Team, prompt_beside
from haru.agents.tools.calling import is_writing
from haru.agents.tools.results import Failed, read_result
from haru.agents.tracing import TraceModelCalls, trace_tool_calls
from haru.trace import Delegation
from haru.wording import say


def build_speaker(
    model: BaseChatModel,
    key: str,
    prompt: str,
    tools: Sequence[BaseTool] = (),
    decisions: Sequence[BaseTool] = (),
) -> Graph:
    """An agent that runs until it has answered the customer, or has called one of its `decisions`."""
    graph: Graph = create_agent(
        model,
        tools=[*tools, *decisions],
        system_prompt=prompt,
        middleware=[
            trace_tool_calls,
            StopOnceDecided({each.name for each in decisions}),
            outcome,
            wind_up,
            consent,
            answer_check,
            bad_reply,
            budget,
            TraceModelCalls(key),
        ],
        context_schema=TurnContext,
        name=key,
    )
    return graph.with_config(max_concurrency=1) if any(map(is_writing, tools)) else graph


def prompt_to_speak(member: Specialist, team: Team, pattern_rules: str) -> str:
    """A specialist's own prompt is for reporting to a supervisor. This turns it to the customer."""
    added = [prompt_beside(__file__, name, team.lang) for name in ("speaker", pattern_rules)]
    return "\n\n".join([member.prompt, *added])


def speak(key: str, graph: Graph, messages: list[AnyMessage], turn: TurnContext) -> list[AnyMessage]:
    """Give a specialist the whole conversation. Returns the messages that it added."""
    with turn.trace.span(Delegation(actor=key, request="".join(turn.customer_words[-1:]), speaks=True)):
        return list(graph.invoke({"messages": messages}, context=turn)["messages"][len(messages) :])


def one_of(team: Team) -> Any:
    """An argument that names a specialist, as a type and a field that describes each."""
    described = "\n".join(f"{member.key}: {' '.join(member.description.split())}" for member in team)
    return Literal[tuple(team.keys)], Field(description=described)


def decision_in(messages: Sequence[AnyMessage], names: Collection[str]) -> ToolCall | None:
    """The call of one of these tools that the messages end on, if the tool accepted it."""
    accepted = set()
    for message in reversed(messages):
        if not isinstance(message, ToolMessage):
            calls = message.tool_calls if isinstance(message, AIMessage) else []
            return next((call for call in calls if call["name"] in names and call["id"] in accepted), None)
        if not isinstance(read_result(message.artifact), Failed):
            accepted.add(message.tool_call_id)
    return None


class StopOnceDecided(AgentMiddleware[AgentState[Any], TurnContext]):
    """Like a tool's `return_direct`, but not after an error, and with one decision at most."""

    def __init__(self, names: Collection[str]) -> None:
        self.names = names

    def wrap_tool_call(self, request: ToolCallRequest, handler: ToolHandler) -> ToolResponse:
        reply = next(each for each in reversed(request.state["messages"]) if isinstance(each, AIMessage))
        decisions = [call["id"] for call in reply.tool_calls if call["name"] in self.names]
        if request.tool_call["id"] not in decisions[1:]:
            return handler(request)
        refusal = say("patterns.only_one", turn_of(request).lang)
        return ToolMessage(refusal, tool_call_id=request.tool_call["id"], status="error")

    @hook_config(can_jump_to=["end"])
    def before_model(self, state: AgentState[Any], runtime: Runtime[TurnContext]) -> dict[str, Any] | None:
        return {"jump_to": "end"} if decision_in(state["messages"], self.names) else None
