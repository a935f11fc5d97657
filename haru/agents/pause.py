"""LangGraph's own way to wait for a person: `interrupt` stops the run, and a checkpointer keeps it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain.tools.tool_node import ToolCallRequest
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, AnyMessage, ToolMessage
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.types import Command
from langsmith import tracing_context
from pydantic import BaseModel

from haru.agents.agent import Agent, Graph
from haru.agents.context import TurnContext
from haru.agents.guards import answer_check, bad_reply, budget, consent, outcome, wind_up
from haru.agents.middleware import ToolHandler, ToolResponse, turn_of
from haru.agents.patterns import supervisor
from haru.agents.reports import calls_behind
from haru.agents.team.specialist import Team, prompt_beside
from haru.agents.tools.results import Change, Refused
from haru.agents.tracing import TraceModelCalls
from haru.trace import ToolCall
from haru.wording import say

KEY = "paused"  # in the metadata of the message that ends a paused turn


class Review(BaseModel):
    """A person's answer to the pause."""

    decision: Literal["approve", "edit", "reject"]
    args: dict[str, Any] = {}  # for an edit: the arguments that change


class Waiting(Change):
    """The call that the run stopped before."""

    interrupt_id: str


class PauseBeforeRefunds(HumanInTheLoopMiddleware[Any, Any, Any]):
    def __init__(self) -> None:
        allowed: Any = {"allowed_decisions": ["approve", "edit", "reject"]}
        super().__init__({"request_refund": allowed}, interrupt_mode="per_call", edit_notice=None)

    def wrap_tool_call(self, request: ToolCallRequest, handler: ToolHandler) -> ToolResponse:
        """LangChain words a rejection as an error, in English. To the customer it is a refusal."""

        def as_reviewed(reviewed: ToolCallRequest) -> ToolResponse:
            if isinstance(traced := turn_of(request).trace.current, ToolCall):
                traced.args = reviewed.tool_call["args"]  # a person may have edited them
            return handler(reviewed)

        response = super().wrap_tool_call(request, as_reviewed)
        if not (isinstance(response, ToolMessage) and response.status == "error"):
            return response
        refused = Refused(reason=say("pause.rejected", turn_of(request).lang), verdict="rejected_by_person")
        return ToolMessage(str(refused), tool_call_id=request.tool_call["id"])


def build(model: BaseChatModel, team: Team, checkpointer: BaseCheckpointSaver[Any]) -> Graph:
    """The supervisor's pattern with two additions. The specialists inherit the checkpointer."""
    specialists = [supervisor.build_specialist(model, member, [PauseBeforeRefunds()]) for member in team]
    return create_agent(
        model,
        tools=[supervisor.as_tool(m, graph, team.lang) for m, graph in zip(team, specialists, strict=True)],
        system_prompt=team.prompt(prompt_beside(supervisor.__file__, "supervisor", team.lang)),
        middleware=[
            outcome,
            wind_up,
            consent,
            answer_check,
            bad_reply,
            budget,
            TraceModelCalls("supervisor"),
        ],
        checkpointer=checkpointer,
        context_schema=TurnContext,
        name="supervisor",
    )


@dataclass(frozen=True)
class PausingAgent(Agent):
    """Starts a run on a conversation's first message. With a review, it resumes that run instead."""

    review: Review | None = None

    def run(
        self, messages: Sequence[AnyMessage], turn: TurnContext, config: RunnableConfig | None = None
    ) -> list[AnyMessage]:
        thread: RunnableConfig = {"configurable": {"thread_id": turn.counter.workspace.id}}
        start: Any = {"messages": list(messages)}
        if self.review:
            waiting = Waiting.model_validate(messages[-2].response_metadata[KEY])
            start = Command(resume={waiting.interrupt_id: _decision(self.review, waiting)})
        # The guards get the customer's message last, after what the tools found before the pause.
        turn.dialogue = [*(message for message in messages if message.type == "ai"), messages[0]]
        with tracing_context(enabled=False):
            state = self.graph(turn.lang).invoke(start, thread, context=turn)
        if not (interrupts := state.get("__interrupt__")):
            return [state["messages"][-1]]
        asked = interrupts[0].value
        waiting = Waiting(tool=asked["name"], args=asked["args"], interrupt_id=interrupts[0].id)
        found = [call for call in calls_behind("", "", turn.trace.events)["calls"] if call["result"]]
        notes = {KEY: waiting.model_dump(), "calls": found, "written_by": "code"}
        return [AIMessage(say("pause.stopped", turn.lang, tool=waiting.tool), response_metadata=notes)]


def _decision(review: Review, waiting: Waiting) -> dict[str, Any]:
    if review.decision == "edit":
        return {"type": "edit", "edited_action": {"name": waiting.tool, "args": waiting.args | review.args}}
    return {"type": review.decision}
