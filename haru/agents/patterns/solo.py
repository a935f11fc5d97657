"""No supervisor: one agent holds every tool of the team, and talks to the customer itself."""

from langchain.agents import create_agent
from langchain_core.language_models import BaseChatModel

from haru.agents.agent import Graph
from haru.agents.context import TurnContext
from haru.agents.guards import answer_check, bad_reply, budget, consent, outcome, wind_up
from haru.agents.team.specialist import Team, prompt_beside
from haru.agents.tracing import TraceModelCalls, trace_tool_calls


def build(model: BaseChatModel, team: Team) -> Graph:
    graph: Graph = create_agent(
        model,
        tools=list(team.tools.values()),
        system_prompt=team.prompt(prompt_beside(__file__, "solo", team.lang)),
        middleware=[
            trace_tool_calls,
            outcome,
            wind_up,
            consent,
            answer_check,
            bad_reply,
            budget,
            TraceModelCalls("solo"),
        ],
        context_schema=TurnContext,
        name="solo",
    )
    return graph.with_config(max_concurrency=1)  # records are numbered in the order they were asked for
