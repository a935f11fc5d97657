"""Notes every run of LangChain in this process, for code that knows nothing of Haru.

It only collects, as a tree, so that the code is hardly slowed. `haru.workbench.turns` makes events of it.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal
from uuid import UUID

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import BaseMessage
from langchain_core.outputs import LLMResult
from langchain_core.tracers.context import register_configure_hook

from haru.trace.recorder import Trace, active_trace

Record = dict[str, Any]

_unwatched: ContextVar[bool] = ContextVar("unwatched", default=False)


@dataclass(eq=False)
class Step:
    """One run of a graph, a node, a model or a tool."""

    kind: Literal["chain", "node", "model", "tool"]
    name: str
    given: Any
    parent: "Step | None"
    about: dict[str, Any] = field(default_factory=dict)  # LangChain's metadata
    options: dict[str, Any] = field(default_factory=dict)  # a model's, with the tools bound to it
    start: float = field(default_factory=time.perf_counter)
    end: float | None = None
    result: Any = None
    error: BaseException | None = None
    children: list["Step"] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)  # those that it filed
    own_trace: Trace | None = None  # Haru's code ran here, and traced itself

    @cached_property
    def asks_model(self) -> bool:
        """Itself or further in. Ask only once it has ended."""
        by_haru = bool(self.own_trace and self.own_trace.model_calls)
        return self.kind == "model" or by_haru or any(child.asks_model for child in self.children)

    def walk(self) -> Iterator["Step"]:
        yield self
        for child in self.children:
            yield from child.walk()


class Watcher(BaseCallbackHandler):
    run_inline = True  # in async code too, so that the order holds

    def __init__(self, read_records: Callable[[], list[Record]] = list) -> None:
        self.roots: list[Step] = []
        self._open: dict[UUID, Step] = {}
        self._read_records = read_records
        self._known: list[Record] = []

    def install(self) -> None:
        """From now on, in every thread: a default holds where a value that was set would not."""
        register_configure_hook(ContextVar("watcher", default=self), inheritable=True)

    def take(self) -> list[Step]:
        """The outermost runs since the last call."""
        roots, self.roots = self.roots, []
        return roots

    def on_chain_start(self, serialized: Any, inputs: Any, **run: Any) -> None:
        is_node = any(tag.startswith("graph:step:") for tag in run.get("tags") or ())
        self._begin("node" if is_node else "chain", run.get("name"), inputs, run)

    def on_chat_model_start(self, serialized: Any, messages: list[list[BaseMessage]], **run: Any) -> None:
        sent = [message.model_copy() for message in messages[0]]  # the caller may edit its history later
        if step := self._begin("model", (serialized or {}).get("name"), sent, run):
            step.options = run.get("invocation_params") or {}

    def on_tool_start(self, serialized: Any, input_str: str, **run: Any) -> None:
        given = run.get("inputs")
        self._begin("tool", serialized.get("name"), {"input": input_str} if given is None else given, run)

    def on_chain_end(self, outputs: Any, **run: Any) -> None:
        self._finish(run["run_id"], outputs)

    def on_llm_end(self, response: LLMResult, **run: Any) -> None:
        first = next((generation for group in response.generations for generation in group), None)
        self._finish(run["run_id"], getattr(first, "message", None))

    def on_tool_end(self, output: Any, **run: Any) -> None:
        self._finish(run["run_id"], output)

    def on_chain_error(self, error: BaseException, **run: Any) -> None:
        self._finish(run["run_id"], None, error)

    on_llm_error = on_tool_error = on_chain_error

    def _begin(self, kind: Any, name: str | None, given: Any, run: dict[str, Any]) -> Step | None:
        parent = self._open.get(run.get("parent_run_id"))  # type: ignore[arg-type]
        if _unwatched.get() or (parent is None and run.get("parent_run_id")):
            return None
        step = Step(kind, name or kind, given, parent, run.get("metadata") or {}, own_trace=active_trace())
        if parent and parent.own_trace:
            return None
        if parent is None:
            self._known = self._read_records()
        if step.own_trace and kind == "model" and parent and parent.parent:
            parent.parent.own_trace = step.own_trace  # the graph around the model's node is Haru's
        (parent.children if parent else self.roots).append(step)
        self._open[run["run_id"]] = step
        return step

    def _finish(self, run_id: UUID, result: Any, error: BaseException | None = None) -> None:
        if step := self._open.pop(run_id, None):
            step.end, step.result, step.error = time.perf_counter(), result, error
            if step.kind == "tool" or step.parent is None:
                self._note_records(step)

    def _note_records(self, step: Step) -> None:
        """Tools may run side by side, so a new record is that of the one whose result has its number."""
        known = {_number(record) for record in self._known}
        for record in self._read_records():
            if _number(record) not in known and (step.parent is None or _number(record) in str(step.result)):
                step.records.append(record)
                self._known = [*self._known, record]


@contextmanager
def unwatched() -> Iterator[None]:
    token = _unwatched.set(True)
    try:
        yield
    finally:
        _unwatched.reset(token)


def _number(record: Record) -> str:
    return str(record.get("action_id") or record.get("ticket_id"))
