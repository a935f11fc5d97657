"""Lean mode: the supervisor's pattern, with code doing the steps that need no judgement."""

from dataclasses import replace

from langchain.agents import create_agent
from langchain_core.language_models import BaseChatModel
from pydantic import Field

from haru.agents.agent import Graph
from haru.agents.context import TurnContext
from haru.agents.guards import answer_check, bad_reply, budget, consent, outcome, wind_up
from haru.agents.patterns.shortcuts import answer_by_code, preload_look_ups, preload_orders, report_by_code
from haru.agents.patterns.supervisor import as_tool, build_specialist
from haru.agents.team.specialist import Team, prompt_beside
from haru.agents.tracing import TraceModelCalls
from haru.wording import say


def build(model: BaseChatModel, team: Team) -> Graph:
    more = {"more_to_answer": (bool, Field(False, description=say("agents.lean.more", team.lang)))}
    tools = []
    for member in team:
        prompt = f"{member.prompt}\n\n{prompt_beside(__file__, 'lean_specialist', team.lang)}"
        shortcuts = [preload_look_ups(member), report_by_code]
        graph = build_specialist(model, replace(member, prompt=prompt), shortcuts)
        tools.append(as_tool(member, graph, team.lang, **more if member.writes else {}))

    usual, added = (prompt_beside(__file__, name, team.lang) for name in ("supervisor", "lean_supervisor"))
    return create_agent(
        model,
        tools=tools,
        system_prompt=f"{team.prompt(usual)}\n\n{added}",
        middleware=[
            preload_orders(team),
            outcome,
            wind_up,
            consent,
            answer_by_code,
            answer_check,
            bad_reply,
            budget,
            TraceModelCalls("supervisor"),
        ],
        context_schema=TurnContext,
        name="supervisor",
    )
