"""Who the specialists are: a prompt and a list of tools each. Two only read; one holds all that writes."""

from dataclasses import dataclass
from pathlib import Path

from haru.agents.tools import actions, orders, policies
from haru.agents.tools.base import Tool


@dataclass(frozen=True)
class Role:
    key: str
    prompt: str
    tools: tuple[Tool, ...]


def prompt(name: str) -> str:
    return (Path(__file__).parent / "prompts" / f"{name}.md").read_text(encoding="utf-8").strip()


ORDER = Role(
    "order",
    prompt("order"),
    (
        orders.get_my_orders,
        orders.get_order_status,
        orders.get_my_membership,
        orders.search_products,
        orders.check_stock,
    ),
)

POLICY = Role("policy", prompt("policy"), (policies.search_policy,))

ACTION = Role(
    "action",
    prompt("action"),
    (
        actions.change_shipping_address,
        actions.request_exchange,
        actions.request_refund,
        actions.get_my_requests,
        orders.get_my_orders,
        actions.create_ticket,
    ),
)

SPECIALISTS = {role.key: role for role in (ORDER, POLICY, ACTION)}
TOOLS = {tool.name: tool for role in SPECIALISTS.values() for tool in role.tools}

# For comparison: no supervisor, and one agent that holds every tool.
SOLO = Role("solo", prompt("solo"), tuple(TOOLS.values()))
