"""The course's pattern. The supervisor, 하루, has no data of its own: its tools are the specialists."""

from collections.abc import Sequence
from typing import Any

from langchain.agents import create_agent
from langchain.agents.middleware import AgentMiddleware
from langchain.tools import BaseTool, ToolRuntime, tool
from langchain_core.language_models import BaseChatModel
from pydantic import BaseModel, Field, create_model

from haru.agents.agent import Graph
from haru.agents.context import TurnContext
from haru.agents.delegation import Report, delegate
from haru.agents.guards import answer_check, bad_reply, budget, consent, hand_over, outcome, receipt, wind_up
from haru.agents.team.specialist import Specialist, Team, prompt_beside
from haru.agents.tracing import TraceModelCalls, trace_tool_calls
from haru.wording import Lang, say

Middleware = AgentMiddleware[Any, Any]


def build(model: BaseChatModel, team: Team) -> Graph:
    return create_agent(
        model,
        tools=[as_tool(member, build_specialist(model, member), team.lang) for member in team],
        system_prompt=team.prompt(prompt_beside(__file__, "supervisor", team.lang)),
        # A model call passes through these from first to last, and its reply comes back the other way.
        middleware=[
            outcome,
            wind_up,
            consent,
            answer_check,
            bad_reply,
            budget,
            TraceModelCalls("supervisor"),
        ],
        context_schema=TurnContext,
        name="supervisor",
    )


def build_specialist(model: BaseChatModel, member: Specialist, shortcuts: Sequence[Middleware] = ()) -> Graph:
    graph: Graph = create_agent(
        model,
        tools=member.tools,
        system_prompt=member.prompt,
        middleware=[
            trace_tool_calls,
            receipt,
            hand_over,
            wind_up,
            consent,
            *shortcuts,
            bad_reply,
            budget,
            TraceModelCalls(member.key),
        ],
        context_schema=TurnContext,
        name=member.key,
    )
    # Tools that write go one at a time, so that records are numbered in the order they were asked for.
    return graph.with_config(max_concurrency=1) if member.writes else graph


def as_tool(member: Specialist, graph: Graph, lang: Lang, **more_arguments: Any) -> BaseTool:
    """An agent as a tool: to delegate is to call it."""
    request: Any = (str, Field(pattern=r"\S", description=say("agents.request_argument", lang)))
    arguments: type[BaseModel] = create_model("Request", **{member.argument: request}, **more_arguments)

    @tool(
        f"ask_{member.key}_agent",
        description=member.description,
        args_schema=arguments,
        response_format="content_and_artifact",
    )
    def ask(runtime: ToolRuntime[TurnContext], **given: Any) -> Report:
        return delegate(member, graph, given[member.argument], runtime.context)

    return ask
