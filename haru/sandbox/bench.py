"""The tool bench: a tool called with no model, to show that the rules are code."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from langchain_core.tools import BaseTool

from haru.agents.tools.actions import CHANGES, create_ticket
from haru.agents.tools.calling import call_tool
from haru.ledger.records import Records
from haru.ledger.workspaces import Workspace
from haru.sandbox.trials import Sandbox
from haru.trace import RecordMade, RuleCheck
from haru.wording import HaruError


@dataclass(frozen=True)
class Argument:
    """One field of a tool's form."""

    name: str
    description: str
    choices: tuple[str, ...]
    is_number: bool
    default: Any


@dataclass(frozen=True)
class BenchCall:
    tool: str
    args: dict[str, Any]
    today: date | None = None  # None: the practice date


@dataclass(frozen=True)
class Reply:
    result: dict[str, Any]
    rules: RuleCheck | None  # None where no rule had to be checked
    record: RecordMade | None


def form_of(tool: BaseTool) -> list[Argument]:
    """A tool's arguments, read from the very schema that the model is shown."""
    return [
        Argument(
            name=name,
            description=spec.get("description", ""),
            choices=tuple(spec.get("enum", ())),
            is_number=any(
                option.get("type") in ("integer", "number") for option in spec.get("anyOf", [spec])
            ),
            default=spec.get("default"),
        )
        for name, spec in tool.args.items()
    ]


def make_call(sandbox: Sandbox, call: BenchCall) -> Reply:
    if call.today not in (None, sandbox.haru.settings.today) and sandbox.workspace.kind != "scratch":
        raise HaruError("sandbox.bench.date_stays")
    context = sandbox.haru.context(
        sandbox.workspace, sandbox.customer_id, replace(sandbox.setup, today=call.today)
    )
    result = call_tool(sandbox.team.tools[call.tool], call.args, context, by_code=False).as_dict()
    return Reply(
        result, next(iter(context.trace.of(RuleCheck)), None), next(iter(context.trace.of(RecordMade)), None)
    )


def can_rehearse(call: BenchCall) -> bool:
    """Only a write to the ledger can be rolled back. A tool of your own runs when you call it, not before."""
    return call.tool in (*CHANGES, create_ticket.name)


def rehearse(sandbox: Sandbox, call: BenchCall) -> Reply:
    """What the call would do. Nothing is kept, so it can be tried on one date after another."""
    return make_call(replace(sandbox, workspace=_Rehearsal(**vars(sandbox.workspace))), call)


def day_of(sandbox: Sandbox, call: BenchCall) -> int | None:
    """How many days after delivery the call is made, if it names an order that has been delivered."""
    counter = sandbox.haru.counter(sandbox.workspace, sandbox.customer_id, call.today)
    state = counter.order(str(call.args.get("order_id", "")))
    return state.days_since_delivery if state else None


class _Undo(Exception):
    pass


class _Rehearsal(Workspace):
    """A workspace whose every transaction is rolled back."""

    @contextmanager
    def writing(self) -> Iterator[Records]:
        with suppress(_Undo), super().writing() as records:
            yield records
            raise _Undo
