"""Hand-offs in plain LangGraph: the active agent answers or passes the conversation on, and stays active.

haru run examples/handoff.py "Where are my earphones?"
haru eval --agent examples/handoff.py
"""

import sys

from langchain.agents import create_agent
from langchain.agents.middleware import before_model
from langchain.tools import tool
from langgraph.graph import END, START, MessagesState, StateGraph

from haru import course

# Each specialist's description, by which it is chosen, and its prompt.
TEAM = {
    "order": (
        "Looks up the customer's orders, deliveries, grade and points, and products and stock.",
        "You look up this customer's orders, grade, products and stock.",
    ),
    "policy": (
        "Finds what the policy documents say about returns, fees and membership.",
        "You answer from the shop's policies alone. Search first, and name the document and the article.",
    ),
    "action": (
        "Files address changes, exchanges, refunds, cancellations and tickets, and checks on them.",
        "You carry out what the customer asks for. A refund is only requested: a person approves it.",
    ),
}
SPEAK = "Answer the customer yourself, in their language, and say only what the tools return."
PASS_ON = "Do your own part first. If the rest is a colleague's job, transfer instead of answering."
RECEPTION = "Transfer the customer to the specialist who should begin. Answer yourself only a greeting."


def tools_of(session: course.CustomerSession) -> dict[str, list]:
    """The tools are bound to the session, so no model can choose whose orders it sees."""
    reading, writing = course.make_tools(session), course.make_action_tools(session)
    writing |= {"create_ticket": reading.pop("create_ticket"), "get_my_orders": reading["get_my_orders"]}
    return {"order": [*reading.values()], "policy": [course.search_policy], "action": [*writing.values()]}


def transfer_to(key: str):
    @tool(f"transfer_to_{key}", description=TEAM[key][0])
    def transfer() -> str:
        return key

    return transfer


def active(state: MessagesState) -> str:
    """Whoever got the last transfer. It is in the messages, so storing them stores this too."""
    results = [m for m in state["messages"] if m.type == "tool" and m.name == f"transfer_to_{m.text}"]
    return results[-1].text if results else "reception"


def while_active(key: str):
    """An agent's loop ends once it has passed the conversation on."""

    @before_model(can_jump_to=["end"])
    def leave(state, runtime):
        return None if active(state) == key else {"jump_to": "end"}

    return leave


def onward(state: MessagesState) -> str:
    """An agent stops on its answer, or on the result of a transfer."""
    return active(state) if state["messages"][-1].type == "tool" else END


def build_supervisor(session: course.CustomerSession):  # the name that `haru eval --agent` calls
    model = course.chat_model()  # Gemini with a key, the offline model without
    agents = {key: (f"{TEAM[key][1]} {SPEAK} {PASS_ON}", own) for key, own in tools_of(session).items()}
    agents["reception"] = (RECEPTION, [])

    graph = StateGraph(MessagesState)  # one history for all: each agent sees what the others' tools returned
    graph.add_conditional_edges(START, active, list(agents))
    for key, (prompt, own) in agents.items():
        others = [other for other in TEAM if other != key]
        tools = [*own, *map(transfer_to, others)]
        agent = create_agent(model, tools, system_prompt=prompt, middleware=[while_active(key)], name=key)
        graph.add_node(key, agent)
        graph.add_conditional_edges(key, onward, [*others, END])
    return graph.compile().with_config(recursion_limit=25)


if __name__ == "__main__":
    graph = build_supervisor(course.CustomerSession("C003"))
    history = []
    for said in sys.argv[1:] or ["이어폰은 어디쯤 왔나요?", "운동화가 작아요. 검정 270으로 교환해 주세요."]:
        history = graph.invoke({"messages": [*history, ("user", said)]})["messages"]
        print(f"> {said}\n{history[-1].text}\n")
