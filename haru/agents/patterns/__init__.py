"""A pattern is a function from a model and a team to a graph. The rest of Haru knows only this list.

The list loads no LangChain, so a page can draw a pattern without waiting for it.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Literal

from haru.wording import HaruError

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

    from haru.agents.agent import Graph
    from haru.agents.team import Team


@dataclass(frozen=True)
class Pattern:
    key: str  # for HARU_MODE
    build: Callable[[BaseChatModel, Team], Graph]
    lead: str = "supervisor"  # the agent that gets the customer's first message
    delegates: bool = True  # False if the lead calls the team's tools itself
    # What stands between the lead and the specialists: its own tool calls, or code that acts on its decision.
    link: Literal["calls", "branch", "schedule", "transfers"] = "calls"
    answers: Literal["lead", "specialist", "last_call"] = "lead"  # who writes to the customer
    usual_calls: float = 6  # model calls per turn, for the estimate shown before a key is spent
    most_calls: int = 10  # in a long turn


def _in(module: str) -> Callable[[BaseChatModel, Team], Graph]:
    """The `build` of a file beside this one, which is loaded when it is first needed."""
    return lambda model, team: import_module(f"{__name__}.{module}").build(model, team)


PATTERNS = {
    pattern.key: pattern
    for pattern in (
        Pattern("course", _in("supervisor"), usual_calls=6.3),
        Pattern("lean", _in("lean"), usual_calls=2.4, most_calls=4),
        Pattern("solo", _in("solo"), "solo", delegates=False, usual_calls=2.8, most_calls=4),
        Pattern("router", _in("router"), "router", link="branch", answers="specialist", usual_calls=3.2),
        Pattern("planner", _in("planner"), "planner", link="schedule", answers="last_call", usual_calls=5),
        Pattern(
            "handoff", _in("handoff"), "reception", link="transfers", answers="specialist", usual_calls=4.4
        ),
    )
}


def find_pattern(key: str) -> Pattern:
    """The course's pattern also answers to `supervisor`."""
    if pattern := PATTERNS.get("course" if key == "supervisor" else key):
        return pattern
    raise HaruError("agents.unknown_pattern", key=key, choices=", ".join(PATTERNS))
