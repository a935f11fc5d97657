"""A model chooses a tool by its description. To a lead, each specialist is such a tool."""

from collections.abc import Mapping
from dataclasses import replace

from langchain_core.tools import BaseTool

from haru.agents.patterns import PATTERNS
from haru.agents.team import Specialist, Team
from haru.wording import HaruError, Lang

MAX_DESCRIPTION = 1000  # characters


def own_descriptions(agent: str, team: Team, lang: Lang) -> dict[str, str]:
    """Of the tools that an agent chooses from, by name."""
    team = team.in_language(lang, team.shop)
    if agent in team:
        return {tool.name: tool.description for tool in team[agent].tools}
    if any(pattern.lead == agent and pattern.delegates for pattern in PATTERNS.values()):
        return {_tool_name(member): member.description for member in team}
    return {name: tool.description for name, tool in team.tools.items()}


def redescribed(team: Team, descriptions: Mapping[str, str]) -> Team:
    """The team with these descriptions, whatever the conversation's language."""
    for name, text in descriptions.items():
        if not 0 < len(text.strip()) <= MAX_DESCRIPTION:
            raise HaruError("prompts.descriptions.bad", name=name, limit=MAX_DESCRIPTION)

    def tool_of(tool: BaseTool) -> BaseTool:
        if tool.name not in descriptions:
            return tool
        metadata = (tool.metadata or {}) | {"redescribed": True}
        return tool.model_copy(update={"description": descriptions[tool.name].strip(), "metadata": metadata})

    def member_of(member: Specialist) -> Specialist:
        if text := descriptions.get(_tool_name(member)):
            member = replace(member, description=text.strip(), description_en="")
        return replace(member, tools=[tool_of(tool) for tool in member.tools])

    return replace(team, members=tuple(map(member_of, team))) if descriptions else team


def _tool_name(member: Specialist) -> str:
    return f"ask_{member.key}_agent"
