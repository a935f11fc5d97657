"""A team is data. Delegation tools, prompts, diagrams and the sandbox are all derived from it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self, cast

from langchain_core.tools import BaseTool, tool

from haru.agents.tools.calling import is_writing
from haru.agents.tools.english import in_english
from haru.trace import ACTOR, Member
from haru.wording import HaruError, Lang

_REACH = {"request_refund": "rules", "search_policy": "documents", "get_my_orders": "shop"}


def prompt_beside(module_file: str, name: str, lang: Lang) -> str:
    """The text of `prompts/<name>.<lang>.md`."""
    return (Path(module_file).parent / "prompts" / f"{name}.{lang}.md").read_text(encoding="utf-8").strip()


@dataclass(frozen=True)
class Specialist:
    key: str  # in its tool's name, ask_<key>_agent, and in a trace's route
    description: str  # all that whoever delegates knows of it
    prompt: str
    tools: Sequence[BaseTool] = field(default=(), hash=False)
    name: str = ""  # on the screen, if not the key
    description_en: str = ""  # for English conversations, if they differ
    prompt_en: str = ""
    argument: str = "request"  # what its delegation tool calls the request

    def __post_init__(self) -> None:
        if not re.fullmatch(ACTOR, str(self.key)):
            raise HaruError("agents.team.bad_key", key=self.key)
        if not all(isinstance(text, str) and text.strip() for text in (self.description, self.prompt)):
            raise HaruError("agents.team.no_words", key=self.key)
        given = cast(Sequence[BaseTool | Callable[..., Any]], self.tools)  # plain functions are welcome
        object.__setattr__(self, "tools", tuple(t if isinstance(t, BaseTool) else tool(t) for t in given))

    @property
    def writes(self) -> bool:
        return any(map(is_writing, self.tools))

    @property
    def card(self) -> Member:
        names = {each.name for each in self.tools}
        reach = next((what for name, what in _REACH.items() if name in names), None)
        return Member(key=self.key, name=self.name, description=self.description, works_on=reach)

    def in_language(self, lang: Lang, shop: str) -> Self:
        english = lang == "en"
        return replace(
            self,
            description=(english and self.description_en) or self.description,
            prompt=((english and self.prompt_en) or self.prompt).replace("{shop}", shop),
            tools=[in_english(each) if english else each for each in self.tools],
        )


@dataclass(frozen=True)
class Team:
    members: tuple[Specialist, ...]
    lead_prompt: str | None = None  # in place of the prompt that the pattern gives its lead
    lang: Lang = "ko"
    shop: str = "{shop}"

    def __iter__(self) -> Iterator[Specialist]:
        return iter(self.members)

    def __getitem__(self, key: str) -> Specialist:
        return {member.key: member for member in self}[key]

    def __contains__(self, key: object) -> bool:
        return key in self.keys

    @property
    def keys(self) -> list[str]:
        return [member.key for member in self]

    @property
    def tools(self) -> dict[str, BaseTool]:
        return {each.name: each for member in self for each in member.tools}

    @property
    def roster(self) -> list[Member]:
        """The team as it is stored with a turn, so that the turn can be drawn anywhere."""
        if all(member.writes == (member.key == "action") for member in self):
            return [member.card for member in self]
        return [member.card.model_copy(update={"writes": member.writes}) for member in self]

    def joined_by(self, *others: Specialist) -> Self:
        """A newcomer with a member's key takes that member's place."""
        return replace(self, members=tuple({each.key: each for each in (*self, *others)}.values()))

    def in_language(self, lang: Lang, shop: str) -> Self:
        """The team as a pattern gets it: its words in the conversation's language, with the shop's name."""
        return replace(self, members=tuple(m.in_language(lang, shop) for m in self), lang=lang, shop=shop)

    def prompt(self, template: str) -> str:
        """A lead's prompt, with `{shop}` and `{team}` filled in."""
        lines = "\n".join(f"- ask_{member.key}_agent: {member.description}" for member in self)
        return (self.lead_prompt or template).replace("{shop}", self.shop).replace("{team}", lines)
