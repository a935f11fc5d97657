"""Specialists that have nothing to do with any customer's question, to see what a larger team costs."""

from functools import cache

from langchain_core.tools import BaseTool, StructuredTool

from haru.agents.team import Specialist, Team
from haru.wording import Lang, say

SUBJECTS = (
    *("hiring", "parking", "canteen", "library", "weather", "travel"),
    *("gym", "laptops", "rooms", "translation", "seminars", "lockers"),
)
_TOOLS = ("find", "details", "notices")  # the built-in three have about four each


def crowded(team: Team, count: int, lang: Lang) -> Team:
    return team.joined_by(*(_specialist(subject, lang) for subject in SUBJECTS[:count]))


def is_added(key: str) -> bool:
    return key in (f"staff_{subject}" for subject in SUBJECTS)


@cache
def _specialist(subject: str, lang: Lang) -> Specialist:
    name = say(f"comparison.subject.{subject}", lang)

    def tool(kind: str) -> BaseTool:
        def look_up(keyword: str) -> str:
            return say("comparison.crowd.nothing", lang)

        description = say(f"comparison.crowd.{kind}", lang, subject=name)
        return StructuredTool.from_function(look_up, name=f"{subject}_{kind}", description=description)

    return Specialist(
        f"staff_{subject}",
        description=say("comparison.crowd.description", lang, subject=name),
        prompt=say("comparison.crowd.prompt", lang, subject=name),
        tools=[tool(kind) for kind in _TOOLS],
        name=name,
    )
