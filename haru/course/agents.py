"""Building and running the agents."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, cast

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, ToolMessage, convert_to_messages
from langchain_core.runnables import RunnableConfig
from langchain_core.runnables.graph import Graph

from haru.agents.agent import Agent
from haru.agents.context import TurnContext
from haru.agents.guards.receipt import MARKER, without_marker
from haru.agents.team import BUILT_IN, Specialist
from haru.agents.turn import checked_message, take_turn
from haru.course.session import CustomerSession
from haru.trace import Delegation, Event, ToolCall
from haru.wiring import Setup, current_haru
from haru.wording import agent_name, language_of, say


@dataclass(frozen=True)
class BoundAgent:
    """One of the graphs, bound to a customer. Its three public methods are those of a LangChain graph."""

    agent: Agent
    session: CustomerSession
    verbose: bool = False

    def invoke(self, state: dict[str, Any], config: RunnableConfig | None = None) -> dict[str, Any]:
        messages = _as_messages(state["messages"])
        return {"messages": [*messages, *self.agent.run(messages, self._turn(messages), _unlimited(config))]}

    def stream(
        self, state: dict[str, Any], config: RunnableConfig | None = None, **options: Any
    ) -> Iterator[Any]:
        messages = _as_messages(state["messages"])
        return self.agent.stream(messages, self._turn(messages), _unlimited(config), **options)

    def get_graph(self, config: RunnableConfig | None = None, **options: Any) -> Graph:
        return self.agent.graph("ko").get_graph(config, **options)

    def _answer(self, question: str, history: list[AnyMessage]) -> list[AnyMessage]:
        question = checked_message(question)
        return take_turn(self.agent, history, question, self._turn([*history, HumanMessage(question)]))

    def _turn(self, messages: list[AnyMessage]) -> TurnContext:
        turn = self.session.new_turn()
        for said in (message.text for message in messages if message.type == "human"):
            turn.lang = language_of(said, turn.lang)
        if self.verbose:
            turn.trace.listen(self._print)
        return turn

    def _print(self, event: Event) -> None:
        if isinstance(event, Delegation) and not self.agent.alone:
            print(
                f"[위임 → {agent_name(event.actor, 'ko', self.agent.team[event.actor].name)}] {event.request}"
            )
        elif isinstance(event, ToolCall):
            print(f"[도구] {event.name}({event.args})")


def _unlimited(config: RunnableConfig | None) -> RunnableConfig:
    """The budget limits the steps. A `recursion_limit` could raise after a write, and lose its receipt."""
    return cast(RunnableConfig, {k: v for k, v in (config or {}).items() if k != "recursion_limit"})


def build_agents(session: CustomerSession) -> dict[str, BoundAgent]:
    haru = current_haru()
    return {member.key: BoundAgent(haru.agent(Setup(alone=member)), session) for member in haru.team}


def build_supervisor(
    session: CustomerSession,
    verbose: bool = True,
    *,
    team: Sequence[Specialist] | None = None,
    pattern: str | None = None,
) -> BoundAgent:
    """`team` joins the built-in three, in place of HARU_TEAM. `pattern` takes the place of HARU_MODE."""
    setup = Setup(mode=pattern, team=None if team is None else BUILT_IN.joined_by(*team))
    return BoundAgent(current_haru().agent(setup), session, verbose)


def run_agent(agent: BoundAgent, question: str, verbose: bool = True) -> str:
    """A specialist's report."""
    return extract_text(replace(agent, verbose=verbose)._answer(question, [])[-1])


def run_supervisor(
    supervisor: BoundAgent, question: str, history: Sequence[Any] | None = None
) -> tuple[str, list[AnyMessage]]:
    """The answer, and the supervisor's messages so far. Pass those back as `history` to go on."""
    earlier = _as_messages(history or [])
    messages = [*earlier, *supervisor._answer(question, earlier)]
    return extract_text(messages[-1]), messages


def finalize_if_empty(supervisor: BoundAgent, messages: Sequence[Any]) -> tuple[str, list[AnyMessage]]:
    """See to it that messages end in an answer: one retry without tools, then the receipts.

    `run_supervisor` has done this already; it is for messages that you put together yourself.
    """
    kept = _as_messages(messages)
    while kept and isinstance(kept[-1], AIMessage) and not (kept[-1].tool_calls or kept[-1].text.strip()):
        kept.pop()
    if kept and isinstance(kept[-1], AIMessage) and not kept[-1].tool_calls:
        return extract_text(kept[-1]), kept

    turn = supervisor._turn(kept)
    turn.tools_allowed = False
    replies = supervisor.agent.run(kept, turn) if kept else []
    if not replies or replies[-1].response_metadata.get("written_by") == "code":
        replies = [AIMessage(_receipts(kept) or say("agents.cannot_confirm", "ko"))]
    return extract_text(replies[-1]), [*kept, *replies]


def _receipts(messages: list[AnyMessage]) -> str:
    """The receipts since the customer last spoke."""
    lines: list[str] = []
    for message in messages:
        if isinstance(message, HumanMessage):
            lines.clear()
        elif isinstance(message, ToolMessage):
            lines += [without_marker(line) for line in message.text.splitlines() if line.startswith(MARKER)]
    return " / ".join(lines)


def extract_text(message: Any) -> str:
    """A message's text. Gemini sends content as a list of blocks, other models as a string."""
    content = getattr(message, "content", message)
    return str(AIMessage(content or "").text)


def _as_messages(messages: Sequence[Any]) -> list[AnyMessage]:
    return cast(list[AnyMessage], convert_to_messages(messages))
