"""A router in plain LangGraph: one call classifies, code branches, and one specialist answers.

haru run examples/router.py "Where are my earphones?"
haru eval --agent examples/router.py
"""

import sys
from typing import Annotated, Literal

from langchain.agents import create_agent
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
DESCRIBED = "\n".join(f"{key}: {description}" for key, (description, _) in TEAM.items())
SPEAK = "Answer the customer yourself, in their language, and say only what the tools return."
ROUTER = """Call choose_specialist once for the customer's last message. Only one can be chosen.
Answer yourself only a greeting, or to decline what has nothing to do with the shop."""


def tools_of(session: course.CustomerSession) -> dict[str, list]:
    """The tools are bound to the session, so no model can choose whose orders it sees."""
    reading, writing = course.make_tools(session), course.make_action_tools(session)
    writing |= {"create_ticket": reading.pop("create_ticket"), "get_my_orders": reading["get_my_orders"]}
    return {"order": [*reading.values()], "policy": [course.search_policy], "action": [*writing.values()]}


@tool(return_direct=True)  # the router stops here, with no second call
def choose_specialist(specialist: Annotated[Literal["order", "policy", "action"], DESCRIBED]) -> str:
    """Sends the conversation to the one specialist who will answer the customer."""
    return specialist


def branch(state: MessagesState) -> str:
    """The one decision that code makes: where the model's choice leads."""
    last = state["messages"][-1]
    if last.type != "tool":
        return END  # the router has answered a greeting itself
    return last.text if last.text in TEAM else "router"  # it named nobody, and reads the error


def build_supervisor(session: course.CustomerSession):  # the name that `haru eval --agent` calls
    model = course.chat_model()  # Gemini with a key, the offline model without
    graph = StateGraph(MessagesState)
    graph.add_node("router", create_agent(model, [choose_specialist], system_prompt=ROUTER, name="router"))
    graph.add_edge(START, "router")
    graph.add_conditional_edges("router", branch, ["router", *TEAM, END])
    for key, tools in tools_of(session).items():
        graph.add_node(key, create_agent(model, tools, system_prompt=f"{TEAM[key][1]} {SPEAK}", name=key))
        graph.add_edge(key, END)  # nobody comes after a specialist, so a second matter stays unanswered
    return graph.compile().with_config(recursion_limit=25)


if __name__ == "__main__":
    graph = build_supervisor(course.CustomerSession("C003"))
    history = []
    for said in sys.argv[1:] or ["이어폰은 어디쯤 왔나요?", "운동화가 작아요. 검정 270으로 교환해 주세요."]:
        history = graph.invoke({"messages": [*history, ("user", said)]})["messages"]
        print(f"> {said}\n{history[-1].text}\n")
