"""Planner: one call writes a plan, code has the specialists carry it out, and one call answers.

No model looks at the results on the way, so the plan cannot change once it is written.
"""

import operator
from typing import Annotated, Any, TypedDict

from langchain.agents import create_agent
from langchain.agents.middleware import wrap_model_call
from langchain.tools import BaseTool, ToolException, tool
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import ToolMessage
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.runtime import Runtime
from langgraph.types import Command, Send
from pydantic import BaseModel, Field, create_model

from haru.agents.agent import Graph
from haru.agents.context import TurnContext
from haru.agents.delegation import Report, delegate
from haru.agents.guards import answer_check, bad_reply, budget, outcome, wind_up
from haru.agents.guards.receipt import without_receipts
from haru.agents.middleware import Handler, Request, Response, reply_in
from haru.agents.patterns.speakers import build_speaker, decision_in, one_of
from haru.agents.patterns.supervisor import build_specialist
from haru.agents.team.specialist import Team, prompt_beside
from haru.agents.tracing import TraceModelCalls
from haru.trace import CodeStep
from haru.wording import Lang, say

MOST_STEPS = 6


class Step(BaseModel):
    specialist: str
    request: str
    after: list[int] = []  # the steps whose results it needs, counted from 1


class State(MessagesState):
    reports: Annotated[dict[int, Report], operator.or_]  # by step; workers side by side each add their own


class Task(TypedDict):
    number: int
    specialist: str
    request: str


def build(model: BaseChatModel, team: Team) -> Graph:
    workers = {member.key: build_specialist(model, member) for member in team}

    def schedule(state: State, runtime: Runtime[TurnContext]) -> Command[Any]:
        """Starts every step that can start. When none is left, the reports become the plan's result."""
        call, reports = decision_in(state["messages"], ["submit_plan"]), state["reports"]
        assert call
        steps = {n: Step.model_validate(step) for n, step in enumerate(call["args"]["steps"], start=1)}
        ready = [n for n, step in steps.items() if n not in reports and set(step.after) <= set(reports)]
        # Readers go side by side. A writer goes alone, so that records are numbered in the plan's order.
        writers = [n for n, step in steps.items() if n not in reports and team[step.specialist].writes]
        if now := [n for n in ready if n not in writers] or writers[:1]:
            runtime.context.trace.add(
                CodeStep(actor="planner", step="schedule", text=", ".join(map(str, now)))
            )
            return Command(goto=[Send("worker", _task(n, steps, reports, team.lang)) for n in now])
        accepted = next(m for m in reversed(state["messages"]) if getattr(m, "tool_call_id", 0) == call["id"])
        return Command(update={"messages": [_result(accepted, steps, reports, team.lang)]}, goto="answer")

    def worker(state: Task, runtime: Runtime[TurnContext]) -> dict[str, Any]:
        key = state["specialist"]
        return {
            "reports": {state["number"]: delegate(team[key], workers[key], state["request"], runtime.context)}
        }

    def has_plan(state: State) -> str:
        """With no plan, the planner has answered a greeting itself."""
        return "schedule" if decision_in(state["messages"], ["submit_plan"]) else END

    prompt = team.prompt(prompt_beside(__file__, "planner", team.lang))
    answer = create_agent(
        model,
        system_prompt=prompt_beside(__file__, "planner_answer", team.lang).replace("{shop}", team.shop),
        middleware=[
            outcome,
            wind_up,
            answer_check,
            bad_reply,
            _words_only,
            budget,
            TraceModelCalls("planner"),
        ],
        context_schema=TurnContext,
        name="planner",
    )
    graph = StateGraph(State, context_schema=TurnContext, output_schema=MessagesState)
    graph.add_node("plan", build_speaker(model, "planner", prompt, decisions=[_plan_tool(team)]))
    graph.add_node("schedule", schedule, destinations=("worker", "answer"))
    graph.add_node("worker", worker)
    graph.add_node("answer", answer)
    graph.add_edge(START, "plan")
    graph.add_conditional_edges("plan", has_plan, ["schedule", END])
    graph.add_edge("worker", "schedule")
    graph.add_edge("answer", END)
    return graph.compile(name="planner")


def _plan_tool(team: Team) -> BaseTool:
    step: Any = create_model(
        "Step",
        specialist=one_of(team),
        request=(str, Field(pattern=r"\S", description=say("agents.request_argument", team.lang))),
        after=(list[int], Field([], description=say("patterns.plan.after", team.lang))),
    )

    @tool(
        description=say("patterns.plan.tool", team.lang, most=MOST_STEPS),
        args_schema=create_model("Plan", steps=(list[step], ...)),
    )
    def submit_plan(steps: list[Step]) -> str:
        if not 0 < len(steps) <= MOST_STEPS:
            raise ToolException(say("patterns.plan.length", team.lang, most=MOST_STEPS))
        for number, each in enumerate(steps, start=1):
            if not all(0 < earlier < number for earlier in each.after):
                raise ToolException(say("patterns.plan.order", team.lang, number=number))
        return say("patterns.plan.accepted", team.lang)

    submit_plan.handle_tool_error = True  # the model is told what is wrong
    return submit_plan


def _task(number: int, steps: dict[int, Step], reports: dict[int, Report], lang: Lang) -> Task:
    """A step's request, followed by the results that it waited for."""
    step = steps[number]
    passed = [_labelled(n, steps[n], without_receipts(reports[n].text), lang) for n in sorted({*step.after})]
    return Task(number=number, specialist=step.specialist, request="\n\n".join([step.request, *passed]))


def _result(accepted: Any, steps: dict[int, Step], reports: dict[int, Report], lang: Lang) -> ToolMessage:
    """It has the id of the message that accepted the plan, and so takes its place."""
    text = "\n\n".join(_labelled(n, step, reports[n].text, lang) for n, step in steps.items())
    calls = [call for report in reports.values() for call in report.artifact["calls"]]
    return ToolMessage(
        text,
        id=accepted.id,
        name=accepted.name,
        tool_call_id=accepted.tool_call_id,
        artifact={"calls": calls},
    )


def _labelled(number: int, step: Step, report: str, lang: Lang) -> str:
    return f"{say('patterns.plan.result', lang, number=number, key=step.specialist)}\n{report}"


@wrap_model_call
def _words_only(request: Request, handler: Handler) -> Response:
    """The last call has no tools. A reply that calls one all the same is a bad reply."""
    response = handler(request)
    if reply_in(response).tool_calls:
        reply_in(response).response_metadata["finish_reason"] = "UNEXPECTED_TOOL_CALL"
    return response
