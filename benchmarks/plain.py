"""The baseline: the course's shape in plain `create_agent`, with no trace, guards or ledger.

It has Haru's prompts and its specialists' tools, so that only the structure differs. Its policy search
is real. Its other tools cost nothing: they hand back what Haru's tools returned for the same arguments.
"""

import json
from collections.abc import Callable, Iterable
from dataclasses import asdict
from typing import Any

from langchain.agents import create_agent
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AnyMessage, HumanMessage
from langchain_core.tools import BaseTool, StructuredTool
from langchain_core.utils.function_calling import convert_to_openai_tool

from haru.agents.patterns import supervisor
from haru.agents.team.specialist import Specialist, Team, prompt_beside
from haru.agents.tools.results import Passages, read_result
from haru.policy import Hit
from haru.trace import ToolCall


class PlainSupervisor:
    def __init__(
        self,
        model: BaseChatModel,
        team: Team,
        search: Callable[[str], list[Hit]],
        recorded: Iterable[ToolCall],
    ) -> None:
        self._model = model
        self._search = search
        self._results = {
            _key(call.name, call.args): read_result(call.result).as_text("ko") for call in recorded
        }
        tools = [self._specialist(member) for member in team]
        self._graph = create_agent(
            model, tools, system_prompt=team.prompt(prompt_beside(supervisor.__file__, "supervisor", "ko"))
        )

    def new_chat(self) -> Callable[[str], str]:
        """A function from the customer's next message to the answer. It keeps the whole history."""
        history: list[AnyMessage] = []

        def say(text: str) -> str:
            state: Any = {"messages": [*history, HumanMessage(text)]}
            history[:] = self._graph.invoke(state)["messages"]
            return str(history[-1].text)

        return say

    def _specialist(self, member: Specialist) -> StructuredTool:
        graph = create_agent(
            self._model, [self._tool(tool) for tool in member.tools], system_prompt=member.prompt
        )
        argument = member.argument

        def ask(**args: str) -> str:
            return str(graph.invoke({"messages": [HumanMessage(args[argument])]})["messages"][-1].text)

        return StructuredTool(
            name=f"ask_{member.key}_agent",
            description="담당자에게 일을 맡기고 보고를 받는다.",
            args_schema={"type": "object", "properties": {argument: {"type": "string"}}},
            func=ask,
        )

    def _tool(self, tool: BaseTool) -> StructuredTool:
        def run(**args: Any) -> str:
            if tool.name == "search_policy":
                return Passages(passages=[asdict(hit) for hit in self._search(**args)]).as_text("ko")
            return self._results[_key(tool.name, args)]

        schema = convert_to_openai_tool(tool)["function"]["parameters"]
        return StructuredTool(name=tool.name, description=tool.description, args_schema=schema, func=run)


def _key(name: str, args: dict[str, Any]) -> str:
    return json.dumps([name, args], sort_keys=True)
