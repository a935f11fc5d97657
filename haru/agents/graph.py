"""What the supervisor and the specialists have in common: a `create_agent` graph inside the same guards."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from langchain.agents import create_agent
from langchain.agents.middleware import AgentMiddleware, wrap_model_call
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AnyMessage
from langchain_core.runnables import RunnableConfig
from langchain_core.tools import BaseTool

from haru.agents.context import TurnContext
from haru.agents.guards.budget import budget
from haru.agents.guards.empty_reply import empty_reply
from haru.agents.guards.wind_up import wind_up
from haru.agents.model_call import Handler, Request, Response, traced

Wrapper = Callable[[Request, Handler], Response]


@dataclass(frozen=True)
class Agent:
    key: str  # supervisor, order, policy, action or solo
    graph: Any
    lean: bool = False

    def run(self, messages: Sequence[AnyMessage], turn: TurnContext) -> list[AnyMessage]:
        """Run until the agent answers in words. Returns the messages that it added."""
        # Tools that write go one at a time, so that records are numbered in the order they were asked for.
        config: RunnableConfig = {"max_concurrency": 1} if self.key in ("action", "solo") else {}
        state = self.graph.invoke({"messages": list(messages)}, config, context=turn)
        return list(state["messages"][len(messages) :])


def build_agent(
    key: str, model: BaseChatModel, prompt: str, tools: Sequence[BaseTool], *own: Wrapper, lean: bool
) -> Agent:
    """Every model call passes through the wrappers, from the first listed down to the last."""
    wrappers = [wind_up, *own, empty_reply, budget, traced(key)]
    middleware: list[AgentMiddleware[Any, TurnContext]] = [wrap_model_call(wrapper) for wrapper in wrappers]
    graph = create_agent(
        model, tools, system_prompt=prompt, middleware=middleware, context_schema=TurnContext, name=key
    )
    return Agent(key, graph, lean)
