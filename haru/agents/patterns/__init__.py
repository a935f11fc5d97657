"""A pattern is a function from a model and a team to a graph. The rest of Haru knows only this list."""

from collections.abc import Callable
from dataclasses import dataclass

from langchain_core.language_models import BaseChatModel

from haru.agents.agent import Graph
from haru.agents.patterns import lean, solo, supervisor
from haru.agents.team import Team
from haru.wording import HaruError


@dataclass(frozen=True)
class Pattern:
    key: str  # for HARU_MODE
    build: Callable[[BaseChatModel, Team], Graph]
    lead: str = "supervisor"  # the agent that gets the customer's message
    delegates: bool = True  # False if the lead calls the team's tools itself
    usual_calls: float = 6  # model calls per turn, for the estimate shown before a key is spent
    most_calls: int = 10  # in a long turn


PATTERNS = {
    pattern.key: pattern
    for pattern in (
        Pattern("course", supervisor.build, usual_calls=6.3),
        Pattern("lean", lean.build, usual_calls=2.4, most_calls=4),
        Pattern("solo", solo.build, lead="solo", delegates=False, usual_calls=2.8, most_calls=4),
    )
}


def find_pattern(key: str) -> Pattern:
    """The course's pattern also answers to `supervisor`."""
    if pattern := PATTERNS.get("course" if key == "supervisor" else key):
        return pattern
    raise HaruError("agents.unknown_pattern", key=key, choices=", ".join(PATTERNS))
