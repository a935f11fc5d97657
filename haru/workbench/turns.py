"""What the callbacks saw, as the turns and events that Haru's own graphs make."""

import json
import time
from contextlib import suppress
from typing import Any

from langchain_core.messages import AIMessage, ToolMessage, convert_to_messages
from langgraph.errors import ParentCommand
from langgraph.types import Command
from pydantic_core import to_jsonable_python

from haru.chat.turns import Turn
from haru.models.choice import ModelName
from haru.trace import Delegation, Event, ModelCall, RecordMade, ToolCall, Trace
from haru.trace.callbacks import Step
from haru.trace.sent import definition_of, note_reply, note_sent
from haru.wording import language_of
from haru.workbench.cast import Cast, declared, harus_own, is_agent, own_steps

MODE = "own"
_DEEPEST = 7  # events inside events, as a recording allows


def turns_from(roots: list[Step], model: ModelName) -> list[Turn]:
    """A turn for each outermost run that used a model or tools. `model` answers the stock Gemini classes."""
    roots = [
        r for r in roots if r.asks_model or (r.kind != "tool" and any(s.kind == "tool" for s in r.walk()))
    ]
    cast = Cast([root for root in roots if not root.own_trace])
    return [_turn(root, cast, model) for root in roots]


def _turn(root: Step, cast: Cast, model: ModelName) -> Turn:
    said, answer = _last_words(root.given, "human"), _report(root)
    if trace := root.own_trace:
        lead, team = harus_own(root, trace)
    else:
        lead, team, events = cast.lead(root), cast.team(root), _Events(root, cast)
        alone = Delegation(actor=lead, request=said, report=answer) if team[0].key == lead else None
        events.add_inside(root, alone and events.add(alone, root, None), lead)
        trace = events.trace
    answered_by = next((_model_of(step, model) for step in root.walk() if step.kind == "model"), model)
    return Turn(
        said=said,
        answer=answer,
        state="done",
        failure=_problem(root),
        lang=language_of(said),
        agent=lead,
        model_kind=answered_by.kind,
        model_name=answered_by.name,
        custom_endpoint=answered_by.custom_endpoint,
        mode=MODE,
        team=team,
        started_time=time.time() - (time.perf_counter() - root.start),
        trace=trace,
    )


class _Events:
    def __init__(self, root: Step, cast: Cast) -> None:
        self.trace = Trace()
        self._adopted: list[Trace] = []
        self._began, self._cast = root.start, cast
        self._depth: dict[int | None, int] = {None: 0}

    def add(self, event: Any, step: Step, parent: Event | None) -> Any:
        event.start, event.end = step.start - self._began, (step.end or step.start) - self._began
        return self._number(event, parent)

    def add_inside(self, agent: Step, parent: Event | None, actor: str) -> None:
        for step in own_steps(agent):
            if step.own_trace:
                self._adopt(step, parent, actor)
            elif step.kind == "model":
                self.add(_model_call(self.trace, step, actor), step, parent)
            elif is_agent(step):
                asked = Delegation(actor=self._cast.key(step), request=_request(step), report=_report(step))
                self.add_inside(step, self.add(asked, step, parent), asked.actor)
            elif [inner.name for inner in step.children if inner.own_trace] == [step.name]:
                self._adopt(step.children[0], parent, actor)  # one of Haru's tools, as a plain function
            else:
                self.add_inside(step, self.add(_tool_call(step, actor), step, parent), actor)
        for record in agent.records:
            number = str(record.get("action_id") or record.get("ticket_id"))
            made = self.add(RecordMade(actor=actor, number=number, record=record), agent, parent)
            made.start = made.end

    def _adopt(self, step: Step, parent: Event | None, actor: str) -> None:
        """Take over what Haru's own code traced: it knows the rules and guards too."""
        trace = step.own_trace or Trace()
        if any(trace is other for other in self._adopted):
            return
        self._adopted.append(trace)
        self.trace.texts |= trace.texts
        copies: dict[int | None, Event | None] = {None: parent}
        outermost = trace.children(None)
        if len(outermost) == 1 and isinstance(outermost[0], Delegation) and isinstance(parent, Delegation):
            copies[outermost[0].id] = parent  # the student's tool is that delegation already
        shift = step.start - self._began - min((event.start for event in trace.events), default=0)
        for event in trace.events:
            if event.id not in copies:
                above = copies.get(event.parent)
                times = {"start": event.start + shift, "end": (event.end or event.start) + shift}
                by: dict[str, Any] = (
                    {} if isinstance(event, Delegation) else {"actor": above.actor if above else actor}
                )
                by |= {"by_code": False} if isinstance(event, ToolCall) and event.parent is None else {}
                copies[event.id] = self._number(event.model_copy(update=times | by), above)

    def _number(self, event: Any, parent: Event | None) -> Any:
        event.id, event.parent = len(self.trace.events) + 1, parent and parent.id
        if parent and self._depth[parent.id] >= _DEEPEST:
            event.parent = parent.parent
        self._depth[event.id] = self._depth[event.parent] + 1
        self.trace.events.append(event)
        return event


def _model_call(trace: Trace, step: Step, actor: str) -> ModelCall:
    call = ModelCall(actor=actor, error=_problem(step))
    note_sent(trace, call, step.given, [definition_of(tool) for tool in declared(step)])
    if isinstance(reply := step.result, AIMessage):
        note_reply(trace, call, reply)
        if not (call.input_tokens or call.output_tokens):  # the stock class makes zeros of no count
            call.input_tokens = call.output_tokens = None
        call.understood = reply.response_metadata.get("understood", [])
        call.why = reply.response_metadata.get("why", {})
    return call


def _tool_call(step: Step, actor: str) -> ToolCall:
    value: Any = _report(step)
    with suppress(ValueError, RecursionError):
        value = parsed if isinstance(parsed := json.loads(value, parse_constant=str), dict | list) else value
    result = {"kind": "other", "ok": not _problem(step), "value": value}
    return ToolCall(
        actor=actor, name=step.name, args=_plain(step.given), result=result, writes=bool(step.records)
    )


def _model_of(call: Step, stock: ModelName) -> ModelName:
    kind, name = call.options.get("_type", ""), str(call.about.get("ls_model_name") or call.name)
    if kind == "haru-offline":
        return ModelName("offline", "offline")
    if call.about.get("ls_provider") == "google_genai":
        return ModelName("gemini", name, stock.custom_endpoint) if stock.kind == "gemini" else stock
    return ModelName("openai" if "openai" in kind else "gemini", name, custom_endpoint=True)


def _request(step: Step) -> str:
    if step.kind == "node":
        return _last_words(step.given, "human")
    values = list(step.given.values())
    return values[0] if len(values) == 1 and isinstance(values[0], str) else _as_text(step.given)


def _report(step: Step) -> str:
    if isinstance(step.result, ToolMessage):
        return str(step.result.text)
    if step.kind == "tool" and step.error is None and not isinstance(step.result, Command):
        return _as_text(step.result)  # code called it, so it was not wrapped in a message
    return _problem(step) or _last_words(step.result, "tool" if step.kind == "tool" else "ai")


def _problem(step: Step) -> str | None:
    if step.error is None or isinstance(step.error, ParentCommand):  # a hand-off travels as an exception
        return None
    return f"{type(step.error).__name__}: {step.error}"


def _last_words(state: Any, role: str) -> str:
    """From a graph's state or a list of messages. Anything else is shown as it is."""
    state = state.update if isinstance(state, Command) else state
    found = state.get("messages") if isinstance(state, dict) else getattr(state, "messages", state)
    with suppress(Exception):  # it is the student's value, and may be anything
        if not isinstance(found, str):
            listed: list[Any] = found if isinstance(found, list) else [found]
            messages = convert_to_messages(listed)
            since = messages if role == "human" else messages[-1:]
            return next((str(m.text) for m in reversed(since) if m.type.lower().startswith(role)), "")
    return "" if state is None else _as_text(state)


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(_plain(value), ensure_ascii=False)


def _plain(value: Any) -> Any:
    return to_jsonable_python(value, fallback=str, inf_nan_mode="strings", bytes_mode="base64")
