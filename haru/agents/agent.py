"""Whoever is spoken to: a pattern's graph, or one specialist's."""

from collections.abc import Callable, Iterator, Sequence
from contextvars import copy_context
from dataclasses import dataclass
from typing import Any

from langchain_core.messages import AnyMessage
from langchain_core.runnables import RunnableConfig
from langgraph.graph.state import CompiledStateGraph
from langsmith import tracing_context

from haru.agents.context import TurnContext
from haru.agents.team import Specialist, Team
from haru.wording import Lang

Graph = CompiledStateGraph[Any, TurnContext, Any, Any]


@dataclass(frozen=True)
class Agent:
    key: str  # a pattern's lead, such as supervisor, or a specialist's key
    mode: str  # the pattern's key
    team: Team
    graph: Callable[[Lang], Graph]  # the prompts are in the conversation's language
    alone: Specialist | None = None  # set when a specialist is spoken to directly, with no customer

    def run(
        self, messages: Sequence[AnyMessage], turn: TurnContext, config: RunnableConfig | None = None
    ) -> list[AnyMessage]:
        """Run until the agent answers in words. Returns the messages that it added."""
        with tracing_context(enabled=False):  # LangSmith may be switched on for the user's other work
            state = self._ready(messages, turn).invoke({"messages": list(messages)}, config, context=turn)
        return list(state["messages"][len(messages) :])

    def stream(
        self, messages: Sequence[AnyMessage], turn: TurnContext, config: RunnableConfig | None, **options: Any
    ) -> Iterator[Any]:
        """The graph's own stream."""

        def chunks() -> Iterator[Any]:
            with tracing_context(enabled=False):
                graph = self._ready(messages, turn)
                yield from graph.stream({"messages": list(messages)}, config, context=turn, **options)

        # In a context of its own, so that the caller's tracing stays as it is between two chunks.
        own, running, end = copy_context(), chunks(), object()
        return iter(lambda: own.run(next, running, end), end)

    def _ready(self, messages: Sequence[AnyMessage], turn: TurnContext) -> Graph:
        turn.dialogue = () if self.alone else messages
        return self.graph(turn.lang)
