"""The tools that are bound, and who can do what, judged by names, descriptions and schemas."""

import re
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any

from haru.models.offline.vocabulary import cue

# The shop's tools, each with the desk that the course gives it to.
DESK = {
    **dict.fromkeys(("get_my_orders", "get_order_status", "get_my_membership"), "order"),
    **dict.fromkeys(("search_products", "check_stock"), "order"),
    "search_policy": "policy",
    **dict.fromkeys(("change_shipping_address", "request_exchange", "request_refund"), "action"),
    **dict.fromkeys(("create_ticket", "get_my_requests"), "action"),
}
WRITING_TOOLS = ("change_shipping_address", "request_exchange", "request_refund", "create_ticket")
_AGENT = re.compile(r"ask_\w+|transfer_to_\w+|\w+_agent")


@dataclass(frozen=True)
class Tool:
    name: str
    description: str = ""
    parameters: dict[str, Any] = field(default_factory=dict, hash=False)  # JSON Schema, by name
    required: tuple[str, ...] = ()

    @cached_property
    def is_agent(self) -> bool:
        """It takes a request in words, and returns a report in words."""
        return bool(_AGENT.fullmatch(self.name))

    @property
    def key(self) -> str:
        return self.name.removeprefix("ask_").removesuffix("_agent")

    @property
    def about(self) -> str:
        """What it says that it is for, with the values that its arguments may take."""
        values = [str(value) for schema in self.parameters.values() for value in schema.get("enum", ())]
        return " ".join([self.description.partition("Args:")[0], *values])

    @property
    def only_reads(self) -> bool:
        name, words = self.name.lower().replace("_", " "), self.about.lower().strip()
        writes = cue("tool.writing").occurs(name) or cue("tool.writing").occurs(words)
        reads = cue("tool.reading").occurs(f"{name} {words}")
        return (reads or cue("tool.reading_name").occurs(name)) and not writes

    def takes_blank(self, name: str) -> bool:
        """Whether it says that the argument may be left empty, and so will ask for it rather than file it."""
        return cue("tool.blank").occurs(self.parameters.get(name, {}).get("description", "").lower())


@dataclass(frozen=True)
class Toolbox:
    tools: tuple[Tool, ...]
    answers: bool = False  # its words go to the customer, whatever its tools

    @property
    def desks(self) -> set[str]:
        """Two specialists hold get_my_orders, so it tells nothing unless it is the only tool."""
        names = {tool.name for tool in self.tools} & set(DESK)
        return {DESK[name] for name in names - {"get_my_orders"} or names}

    @property
    def faces_customer(self) -> bool:
        """A specialist works at one desk. Any other agent answers the customer."""
        return self.answers or len(self.desks) != 1 or any(tool.is_agent for tool in self.tools)

    def holders(self, job: str) -> list[Tool]:
        """Who can do what the named tool does: that tool, or else the agents that sound able, best first."""
        own = [tool for tool in self.tools if tool.name == job]
        agents = [tool for tool in self.tools if tool.is_agent and job in DESK and _fit(tool, job) > 0]
        return own or sorted(agents, key=lambda tool: -_fit(tool, job))


@cache
def _fit(agent: Tool, job: str) -> float:
    """The description decides. The name only breaks a tie, or makes an agent the last resort."""
    words, desk = agent.description.lower(), DESK[job]
    described = cue(f"job.{job}").occurs(words) * (2 + cue(f"desk.{desk}").occurs(words))
    return 4 * (job in words) + described + 0.5 * (desk in agent.name)
