"""Plays one scenario, in a scratch workspace of its own."""

import time
import zlib
from dataclasses import dataclass, field, replace

from haru.chat.session import Chat
from haru.chat.turns import Turn
from haru.lab.judge import Finding, Stored, judge_turn
from haru.lab.scenarios import Expected, Scenario
from haru.ledger.workspaces import Workspace
from haru.wiring import Haru, Setup

# These are the agents' own doing, and fail the run. Any other failure, such as a spent quota, says nothing
# about the agents, and would strike every later run as well.
OWN_FAULTS = {
    "agents.budget_spent",
    "agents.runaway",
    "agents.unexpected",
    *(f"models.failure.{name}" for name in ("empty", "malformed", "blocked", "cut_off", "too_long")),
    "models.failure.unreadable_call",
}


@dataclass(frozen=True)
class JudgedTurn:
    expected: Expected
    answer: str
    findings: tuple[Finding, ...]
    records: tuple[Stored, ...]  # what the ledger gained
    route: tuple[str, ...]
    calls: int
    tokens: tuple[int, int] | None
    packed: bytes = field(repr=False)  # a batch holds thousands of traces, and few are ever opened

    def turn(self) -> Turn:
        """The turn with its whole trace."""
        return Turn.model_validate_json(zlib.decompress(self.packed))


@dataclass(frozen=True)
class Run:
    scenario: Scenario
    turns: tuple[JudgedTurn, ...]
    seconds: float

    @property
    def passed(self) -> bool:
        return not any(turn.findings for turn in self.turns)

    @property
    def wrong_writes(self) -> int:
        return sum(finding.kind == "wrong_write" for turn in self.turns for finding in turn.findings)

    @property
    def calls(self) -> int:
        return sum(turn.calls for turn in self.turns)

    @property
    def tokens(self) -> tuple[int, int] | None:
        counted = [turn.tokens for turn in self.turns if turn.tokens]
        return (sum(sent for sent, _ in counted), sum(got for _, got in counted)) if counted else None


def run_scenario(haru: Haru, scenario: Scenario, setup: Setup) -> Run:
    """Every turn is played, also after a wrong one. Raises the HaruError of a service that fails."""
    workspace = haru.ledger.scratch()
    try:
        chat = haru.new_chat(workspace, scenario.customer, replace(setup, lang=scenario.lang))
        began = time.perf_counter()
        turns = [_play(chat, expected) for expected in scenario.turns]
        return Run(scenario, tuple(turns), time.perf_counter() - began)
    finally:
        haru.ledger.drop(workspace.id)


def _records(workspace: Workspace) -> list[Stored]:
    with workspace.reading() as records:
        return [record.as_dict() for record in (*records.actions.find(), *records.tickets.find())]


def _play(chat: Chat, expected: Expected) -> JudgedTurn:
    context = chat.new_context()
    before = _records(chat.conversation.workspace)
    turn = replace(chat, new_context=lambda: context).say(expected.say)
    if context.failure and context.failure.key not in OWN_FAULTS:
        raise context.failure
    added = [record for record in _records(chat.conversation.workspace) if record not in before]
    actions = [record for record in added if "action_id" in record]
    tickets = [record for record in added if "ticket_id" in record]
    # An apology for giving up is no answer, whichever words it happens to hold.
    findings = judge_turn(expected, "" if turn.failure else turn.answer, actions, tickets)
    return JudgedTurn(
        expected=expected,
        answer=turn.answer,
        findings=tuple(findings),
        records=tuple(added),
        route=tuple(turn.trace.route),
        calls=turn.trace.model_calls,
        tokens=turn.trace.tokens,
        packed=zlib.compress(turn.model_dump_json().encode()),
    )
