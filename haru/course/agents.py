"""Building and running the agents."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, cast

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, ToolMessage, convert_to_messages

from haru.agents.graph import Agent
from haru.agents.guards.empty_reply import is_empty
from haru.agents.guards.receipt import MARKER, without_marker
from haru.agents.roles import SPECIALISTS
from haru.agents.turn import checked_message, take_turn
from haru.course.session import CustomerSession
from haru.trace import Delegation, Event, ToolCall
from haru.wiring import Setup, current_haru
from haru.wording import language_of, say


@dataclass(frozen=True)
class BoundAgent:
    """One of the graphs, bound to a customer."""

    agent: Agent
    session: CustomerSession
    verbose: bool = False

    def invoke(self, state: dict[str, Any], config: Any = None) -> dict[str, list[AnyMessage]]:
        """As on a LangChain graph. `config` is not needed: the budget guard limits the steps."""
        messages = _as_messages(state["messages"])
        return {"messages": [*messages, *self.agent.run(messages, self.session.new_turn())]}

    def answer(self, question: str, history: list[AnyMessage]) -> list[AnyMessage]:
        question = checked_message(question)
        turn = self.session.new_turn()
        for said in (*(message.text for message in history if message.type == "human"), question):
            turn.lang = language_of(said, turn.lang)
        if self.verbose:
            turn.trace.listen(self._print)
        return take_turn(self.agent, history, question, turn)

    def _print(self, event: Event) -> None:
        if isinstance(event, Delegation) and self.agent.key == "supervisor":
            print(f"[위임 → {say(f'agents.name.{event.actor}', 'ko')}] {event.request}")
        elif isinstance(event, ToolCall):
            print(f"[도구] {event.name}({event.args})")


def build_agents(session: CustomerSession) -> dict[str, BoundAgent]:
    return {
        key: BoundAgent(current_haru().agent(Setup(role=role)), session) for key, role in SPECIALISTS.items()
    }


def build_supervisor(session: CustomerSession, verbose: bool = True) -> BoundAgent:
    return BoundAgent(current_haru().agent(), session, verbose)


def run_agent(agent: BoundAgent, question: str, verbose: bool = True) -> str:
    """A specialist's report."""
    return extract_text(replace(agent, verbose=verbose).answer(question, [])[-1])


def run_supervisor(
    supervisor: BoundAgent, question: str, history: Sequence[Any] | None = None
) -> tuple[str, list[AnyMessage]]:
    """The answer, and the supervisor's messages so far. Pass those back as `history` to go on."""
    earlier = _as_messages(history or [])
    messages = [*earlier, *supervisor.answer(question, earlier)]
    return extract_text(messages[-1]), messages


def finalize_if_empty(supervisor: BoundAgent, messages: Sequence[Any]) -> tuple[str, list[AnyMessage]]:
    """See to it that messages end in an answer: one retry without tools, then the receipts.

    `run_supervisor` has done this already; it is for messages that you put together yourself.
    """
    kept = _as_messages(messages)
    while kept and isinstance(kept[-1], AIMessage) and is_empty(kept[-1]):
        kept.pop()
    if kept and isinstance(kept[-1], AIMessage) and not kept[-1].tool_calls:
        return extract_text(kept[-1]), kept

    turn = supervisor.session.new_turn()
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
