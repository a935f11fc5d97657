"""A student's team as it is stored, and the `Team` that it stands for."""

from dataclasses import replace
from functools import lru_cache
from typing import Literal

from langchain.tools import BaseTool, ToolRuntime, tool
from pydantic import BaseModel, ConfigDict, Field

from haru.agents.context import TurnContext
from haru.agents.team import BUILT_IN, Specialist, Team
from haru.agents.tools.tables import Query, Row, matching
from haru.wiring import Setup

KEY = r"^[a-z][a-z0-9_]{0,23}$"  # it becomes part of Python names in the download
OWNER = "customer_id"
LOOK_UP = "look_up_"


class _Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Table(_Value):
    """What a look-up tool is made from."""

    description: str  # the tool's
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]

    @property
    def records(self) -> list[Row]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]


class Role(_Value):
    """One specialist. A built-in one keeps its own words, in both languages, where these are blank."""

    key: str = Field(pattern=KEY)
    name: str = ""
    description: str = ""
    prompt: str = ""
    tools: tuple[str, ...] = ()  # by name: Haru's own, and the look-up tools of this team
    table: Table | None = None

    @property
    def built_in(self) -> bool:
        return self.key in BUILT_IN

    @property
    def look_up(self) -> str:
        """The name of the tool that its table becomes."""
        return LOOK_UP + self.key


AS_BUILT = {m.key: Role(key=m.key, tools=tuple(each.name for each in m.tools)) for m in BUILT_IN}


class Design(_Value):
    version: Literal[1] = 1
    pattern: str = "course"
    roles: tuple[Role, ...] = tuple(AS_BUILT.values())

    def role(self, key: str) -> Role | None:
        return next((role for role in self.roles if role.key == key), None)

    @property
    def tools(self) -> dict[str, BaseTool]:
        """Every tool that a specialist can be given."""
        made = {role.look_up: _look_up_tool(role.look_up, role.table) for role in self.roles if role.table}
        return BUILT_IN.tools | made

    @property
    def team(self) -> Team:
        tools = self.tools
        return Team(tuple(_specialist(role, [tools[name] for name in role.tools]) for role in self.roles))

    def applied_to(self, setup: Setup) -> Setup:
        return replace(setup, team=self.team, mode=self.pattern)


def _specialist(role: Role, tools: list[BaseTool]) -> Specialist:
    if not role.built_in:
        return Specialist(role.key, role.description, role.prompt, tools, role.name)
    member = replace(BUILT_IN[role.key], tools=tools)
    if role.description:
        member = replace(member, description=role.description, description_en="")
    return replace(member, prompt=role.prompt, prompt_en="") if role.prompt else member


@lru_cache(maxsize=512)
def _look_up_tool(name: str, table: Table) -> BaseTool:
    """Equal tables give the very same tool, so equal teams share one graph. `source.py` writes its twin."""

    @tool(name, description=table.description)
    def look_up(runtime: ToolRuntime[TurnContext], query: Query = "") -> list[Row]:
        me = runtime.context.customer.customer_id
        return matching([row for row in table.records if row.get(OWNER, "") in (me, "")], query)

    return look_up
