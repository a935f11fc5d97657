"""What tracing by callbacks adds to a script, at its worst: the model and the tools cost nothing.

python -m benchmarks.tracing
"""

import json
import tempfile
import time
import uuid
from pathlib import Path
from statistics import median
from typing import Any

from langchain.agents import create_agent
from langchain.tools import BaseTool, tool
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.utils.function_calling import convert_to_openai_tool

from haru.models.choice import ModelName
from haru.trace.callbacks import Watcher
from haru.workbench.runs import Part, Runs
from haru.workbench.stores import Glance
from haru.workbench.turns import turns_from

TURNS, ROUNDS = 5, 25
RESULT = json.dumps([{"order_id": f"HR{n}", "note": "주문 내용 " * 40} for n in range(8)], ensure_ascii=False)


class Instant(BaseChatModel):
    """Calls each of its tools in turn, and then answers."""

    definitions: list[dict[str, Any]]

    @property
    def _llm_type(self) -> str:
        return "instant"

    def bind_tools(self, tools: Any, **_: Any) -> Any:
        return self.bind(tools=self.definitions)

    def _generate(self, messages: list[BaseMessage], *_: Any, **__: Any) -> ChatResult:
        names = [definition["function"]["name"] for definition in self.definitions]
        done = names.index(messages[-1].name) + 1 if messages[-1].type == "tool" else 0
        calls = [
            {"name": n, "args": {"request": "확인해 주세요"}, "id": uuid.uuid4().hex} for n in names[done:]
        ]
        reply = AIMessage("" if calls else "답변입니다. " * 20, tool_calls=calls[:1])
        return ChatResult(generations=[ChatGeneration(message=reply)])


def agent(name: str, tools: list[BaseTool]) -> Any:
    model = Instant(definitions=[convert_to_openai_tool(each) for each in tools])
    return create_agent(model, tools, system_prompt=f"{name}의 규칙입니다. " * 150)


def specialist(name: str) -> BaseTool:
    @tool(f"look_up_{name}", description="조회한다.")
    def look_up(request: str) -> str:
        return RESULT

    graph = agent(name, [look_up])

    @tool(f"ask_{name}_agent", description="맡긴다.")
    def ask(request: str) -> str:
        return str(graph.invoke({"messages": [("user", request)]})["messages"][-1].text)

    return ask


def script(supervisor: Any, home: Path | None) -> float:
    """Processor seconds. With a `home`, it is traced and the trace is written there."""
    began, history = time.process_time(), []
    watcher = home and Watcher(Glance(home))
    for turn in range(TURNS):
        state = {"messages": [*history, ("user", f"{turn}번째 문의")]}
        history = supervisor.invoke(state, {"callbacks": [watcher] if watcher else []})["messages"]
    if home and watcher:
        runs, turns = Runs(home), turns_from(watcher.take(), ModelName("offline", "offline"))
        assert sum(turn.trace.model_calls for turn in turns) == 7 * TURNS
        runs.add(runs.new("script.py"), Part(name="", turns=TURNS), turns)
    return time.process_time() - began


def main() -> None:
    supervisor = agent("supervisor", [specialist("order"), specialist("policy")])
    with tempfile.TemporaryDirectory() as home:
        pairs = [(script(supervisor, None), script(supervisor, Path(home))) for _ in range(ROUNDS + 1)][1:]
    plain, ratio = median(pair[0] for pair in pairs), median(traced / alone for alone, traced in pairs)
    print(f"{TURNS} turns, {7 * TURNS} model calls: {plain:.3f} s; traced, {ratio:.2f} times that (aim: 1.3)")


if __name__ == "__main__":
    main()
