"""A planner in plain LangGraph: one call plans, workers carry the steps out, and one call answers.

haru run examples/planner.py "Where are my earphones, and when do points expire?"
haru eval --agent examples/planner.py
"""

import operator
import sys
from typing import Annotated, Literal

from langchain.agents import create_agent
from langchain.messages import SystemMessage, ToolMessage
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.types import Command, Overwrite, Send
from pydantic import BaseModel, Field, ValidationError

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
PLANNER = """Call submit_plan once, with every step that the customer's last message needs.
Specialists cannot see the conversation, so put every fact into the request.
Plan a change only when the customer asks for it. Answer yourself only a greeting."""
ANSWER = "Answer the customer from the plan's results alone, in their language. Keep numbers and sources."


class Step(BaseModel):
    specialist: Literal["order", "policy", "action"] = Field(description=DESCRIBED)
    request: str
    after: list[int] = Field([], description="The earlier steps whose results it needs, counted from 1")


class Plan(BaseModel, title="submit_plan"):
    """Submits the whole plan."""

    steps: list[Step]


class State(MessagesState):
    steps: dict[int, Step]
    results: Annotated[dict[int, str], operator.or_]  # workers side by side each add their own


def tools_of(session: course.CustomerSession) -> dict[str, list]:
    """The tools are bound to the session, so no model can choose whose orders it sees."""
    reading, writing = course.make_tools(session), course.make_action_tools(session)
    writing |= {"create_ticket": reading.pop("create_ticket"), "get_my_orders": reading["get_my_orders"]}
    return {"order": [*reading.values()], "policy": [course.search_policy], "action": [*writing.values()]}


def build_supervisor(session: course.CustomerSession):  # the name that `haru eval --agent` calls
    model = course.chat_model()  # Gemini with a key, the offline model without
    workers = {
        key: create_agent(model, tools, system_prompt=f"{TEAM[key][1]} Report briefly.", name=key)
        for key, tools in tools_of(session).items()
    }

    def plan(state: State) -> Command[Literal["plan", "schedule", "__end__"]]:
        reply = model.bind_tools([Plan]).invoke([SystemMessage(PLANNER), *state["messages"]])
        if not reply.tool_calls:
            return Command(update={"messages": [reply]}, goto=END)
        call, *_ = reply.tool_calls = reply.tool_calls[:1]
        try:
            steps = dict(enumerate(Plan(**call["args"]).steps, start=1))
        except ValidationError as error:  # the model reads what is wrong, and plans again
            told = ToolMessage(str(error), tool_call_id=call["id"])
            return Command(update={"messages": [reply, told]}, goto="plan")
        return Command(
            update={"messages": [reply], "steps": steps, "results": Overwrite({})}, goto="schedule"
        )

    def schedule(state: State):
        """Sends out every step that can start. A step that writes goes alone."""
        steps, results = state["steps"], state["results"]
        ready = [n for n, step in steps.items() if n not in results and set(step.after) <= set(results)]
        now = [n for n in ready if steps[n].specialist != "action"] or ready[:1]
        tasks = [{"number": n, "step": steps[n], "given": [results[k] for k in steps[n].after]} for n in now]
        return Command(goto=[Send("worker", task) for task in tasks] or "answer")

    def worker(task: dict):
        number, step = task["number"], task["step"]
        request = "\n\n".join([step.request, *task["given"]])
        report = workers[step.specialist].invoke({"messages": [("user", request)]})["messages"][-1].text
        return {"results": {number: f"[Result of step {number}: {step.specialist}]\n{report}"}}

    def answer(state: State):
        text = "\n\n".join(result for _, result in sorted(state["results"].items()))
        results = ToolMessage(text or "No step ran.", tool_call_id=state["messages"][-1].tool_calls[0]["id"])
        return {"messages": [results, model.invoke([SystemMessage(ANSWER), *state["messages"], results])]}

    graph = StateGraph(State)
    graph.add_node(plan).add_node(schedule, destinations=("worker", "answer")).add_node(worker).add_node(
        answer
    )
    graph.add_edge(START, "plan").add_edge("worker", "schedule").add_edge("answer", END)
    return graph.compile().with_config(recursion_limit=25)


if __name__ == "__main__":
    graph = build_supervisor(course.CustomerSession("C003"))
    history = []
    for said in sys.argv[1:] or [
        "이어폰은 어디쯤 왔나요? 그리고 포인트는 언제 소멸되나요?",
        "운동화가 작아요. 검정 270으로 교환해 주세요.",
    ]:
        history = graph.invoke({"messages": [*history, ("user", said)]})["messages"]
        print(f"> {said}\n{history[-1].text}\n")
