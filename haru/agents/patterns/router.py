"""Router: one call classifies the message, code branches to one specialist, and that one answers."""

from typing import Any

from langchain.tools import tool
from langchain_core.language_models import BaseChatModel
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.runtime import Runtime
from pydantic import create_model

from haru.agents.agent import Graph
from haru.agents.context import TurnContext
from haru.agents.patterns.speakers import build_speaker, decision_in, one_of, prompt_to_speak, speak
from haru.agents.team.specialist import Specialist, Team, prompt_beside
from haru.wording import say


def build(model: BaseChatModel, team: Team) -> Graph:
    @tool(
        description=say("patterns.choose_specialist", team.lang),
        args_schema=create_model("Choice", specialist=one_of(team)),
    )
    def choose_specialist(specialist: str) -> str:
        return say("patterns.answers_now", team.lang, key=specialist)

    def branch(state: MessagesState) -> str:
        """With no choice, the router has answered a greeting itself."""
        choice = decision_in(state["messages"], [choose_specialist.name])
        return str(choice["args"]["specialist"]) if choice else END

    prompt = team.prompt(prompt_beside(__file__, "router", team.lang))
    graph = StateGraph(MessagesState, context_schema=TurnContext)
    graph.add_node("router", build_speaker(model, "router", prompt, decisions=[choose_specialist]))
    graph.add_edge(START, "router")
    graph.add_conditional_edges("router", branch, [*team.keys, END])
    for member in team:
        graph.add_node(member.key, _specialist(model, member, team))
        graph.add_edge(member.key, END)
    return graph.compile(name="router")


def _specialist(model: BaseChatModel, member: Specialist, team: Team) -> Any:
    agent = build_speaker(model, member.key, prompt_to_speak(member, team, "router_specialist"), member.tools)

    def answer(state: MessagesState, runtime: Runtime[TurnContext]) -> dict[str, Any]:
        return {"messages": speak(member.key, agent, state["messages"], runtime.context)}

    return answer
