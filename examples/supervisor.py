"""A supervisor and three specialists in plain LangChain: the book's shape, to copy and change.

haru run examples/supervisor.py "My sneakers are faulty. Please refund them."
haru eval --agent examples/supervisor.py
"""

import sys

from langchain.agents import create_agent
from langchain.tools import tool

from haru import course

ORDER = "You look up this customer's orders, grade, products and stock. Report only what the tools return."
POLICY = "You answer from the shop's policies alone. Search first, and name the document and the article."
ACTION = """You carry out requests with your tools. Report a refusal with its reason, and never as done.
A refund is only requested: a person approves it. What no tool can do goes into a ticket."""
SUPERVISOR = """You are the shop's support agent. You have no data of your own, so ask your specialists.
They cannot see the conversation: put the order number and every other fact into the request.
Change something only when the customer asks for it. Find the order first, then ask the action agent.
Say only what the reports say, with their numbers and sources, in the customer's language."""


def ask(agent, request: str) -> str:
    """A specialist starts with no history. Words go in, and words come out."""
    return agent.invoke({"messages": [("user", request)]})["messages"][-1].text


def record_numbers() -> set[str]:
    return {a["action_id"] for a in course.load_actions()} | {t["ticket_id"] for t in course.load_tickets()}


def build_supervisor(session: course.CustomerSession):
    model = course.chat_model()  # Gemini with a key, the offline model without
    # The tools are bound to the session, so no model can choose whose orders it sees.
    reading, writing = course.make_tools(session), course.make_action_tools(session)
    writing |= {"create_ticket": reading.pop("create_ticket"), "get_my_orders": reading["get_my_orders"]}

    orders = create_agent(model, list(reading.values()), system_prompt=ORDER, name="order")
    policies = create_agent(model, [course.search_policy], system_prompt=POLICY, name="policy")
    actions = create_agent(model, list(writing.values()), system_prompt=ACTION, name="action")

    # An agent as a tool. The supervisor chooses by these docstrings.
    @tool
    def ask_order_agent(request: str) -> str:
        """Looks up the customer's orders, deliveries, grade and points, and products and stock."""
        return ask(orders, request)

    @tool
    def ask_policy_agent(request: str) -> str:
        """Finds what the policy documents say about returns, fees and membership."""
        return ask(policies, request)

    @tool
    def ask_action_agent(request: str) -> str:
        """Files address changes, exchanges, refunds, cancellations and tickets, and checks on them."""
        before = record_numbers()
        report = ask(actions, request)
        # A model may say "done" when nothing was. This line, a "system check", comes from the records.
        filed = ", ".join(sorted(record_numbers() - before))
        return f"{report}\n[시스템 확인] {filed or 'nothing new was filed'}"

    specialists = [ask_order_agent, ask_policy_agent, ask_action_agent]
    return create_agent(model, specialists, system_prompt=SUPERVISOR, name="supervisor")


if __name__ == "__main__":
    messages = sys.argv[1:] or ["운동화가 작은데 교환 배송비는요?", "그럼 검정 270으로 교환해 주세요."]
    supervisor = build_supervisor(course.CustomerSession("C003", "en" if messages[0].isascii() else "ko"))
    history = []  # only the supervisor remembers
    for said in messages:
        history = supervisor.invoke({"messages": [*history, ("user", said)]})["messages"]
        print(f"> {said}\n{history[-1].text}\n")
