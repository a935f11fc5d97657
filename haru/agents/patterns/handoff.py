"""Hand-off: the active agent talks to the customer itself, or passes the whole conversation on.

Whoever answered last is still active at the next message. That is noted on the answer, which is stored.
"""

from typing import Any

from langchain.tools import BaseTool, tool
from langchain_core.language_models import BaseChatModel
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.runtime import Runtime
from langgraph.types import Command

from haru.agents.agent import Graph
from haru.agents.context import TurnContext
from haru.agents.patterns.speakers import build_speaker, decision_in, prompt_to_speak, speak
from haru.agents.team.specialist import Specialist, Team, prompt_beside
from haru.wording import Lang, say

RECEPTION = "reception"  # active until the first transfer


def build(model: BaseChatModel, team: Team) -> Graph:
    transfers = {member.key: _transfer_to(member, team.lang) for member in team}

    def active(state: MessagesState) -> str:
        noted = (message.response_metadata.get("active") for message in reversed(state["messages"]))
        last = next(filter(None, noted), None)
        return str(last) if last in team else RECEPTION

    graph = StateGraph(MessagesState, context_schema=TurnContext)
    graph.add_conditional_edges(START, active, [RECEPTION, *team.keys])
    agents = {m.key: (prompt_to_speak(m, team, "handoff_specialist"), m.tools) for m in team}
    agents[RECEPTION] = (team.prompt(prompt_beside(__file__, RECEPTION, team.lang)), ())
    for key, (prompt, tools) in agents.items():
        others = {other: transfer for other, transfer in transfers.items() if other != key}
        agent = build_speaker(model, key, prompt, tools, decisions=list(others.values()))
        graph.add_node(key, _node(key, agent, others), destinations=(*others, END))
    return graph.compile(name="handoff")


def _transfer_to(member: Specialist, lang: Lang) -> BaseTool:
    @tool(f"transfer_to_{member.key}", description=member.description)
    def transfer() -> str:
        return say("patterns.answers_now", lang, key=member.key)

    return transfer


def _node(key: str, agent: Graph, transfers: dict[str, BaseTool]) -> Any:
    leads_to = {transfer.name: other for other, transfer in transfers.items()}

    def talk(state: MessagesState, runtime: Runtime[TurnContext]) -> Command[Any]:
        if key == RECEPTION:
            added = agent.invoke(state, context=runtime.context)["messages"][len(state["messages"]) :]
        else:
            added = speak(key, agent, state["messages"], runtime.context)
        if transfer := decision_in(added, leads_to):
            return Command(update={"messages": added}, goto=leads_to[transfer["name"]])
        added[-1].response_metadata["active"] = key
        return Command(update={"messages": added}, goto=END)

    return talk
