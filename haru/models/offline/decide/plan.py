"""The plan for one call: the facts still needed, or else the lines to say.

The model keeps nothing between calls. Each call plans the whole turn again from the results so far,
and stops wherever a fact is missing.
"""

import random
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from haru.models.offline.phrase.lines import Line, render
from haru.models.offline.situation import HOLDER, WRITING_TOOLS, Result, Situation
from haru.models.offline.understand.meaning import Want

_STAGES = ("order", "policy", "action")
_IDENTIFYING = ("order_id", "query", "category", "keyword", "product_name")


@dataclass(frozen=True)
class Need:
    """A tool call, with the sentence that asks a specialist for it and the reason for the trace."""

    tool: str
    ask: Line
    why: str
    args: dict[str, Any] = field(default_factory=dict)

    @property
    def agent(self) -> str:
        return HOLDER[self.tool]

    @property
    def writes(self) -> bool:
        return self.tool in WRITING_TOOLS


class Plan:
    def __init__(self, situation: Situation, seed: int | None) -> None:
        self.situation = situation
        self.seed = seed
        self.memory = deepcopy(situation.memory)
        self.wants: list[Want] = []
        self.needs: list[Need] = []
        self.lines: list[Line] = []
        self.questions: list[Line] = []  # said last, so that the answer ends on them
        self.why = "answer"

    @property
    def faces_customer(self) -> bool:
        return self.situation.role in ("supervisor", "solo")

    def say(self, key: str, /, **values: Any) -> None:
        self.lines.append(Line(key, values))

    def ask(self, key: str, /, **values: Any) -> None:
        self.questions.append(Line(key, values))

    def keep_reason(self, subject: str, want: Want) -> None:
        if want.reason and not want.supposed:
            self.memory.reasons[subject] = [want.reason, want.reason_words]

    def can(self, tool: str) -> bool:
        tools = self.situation.tools
        return tool in tools or f"ask_{HOLDER[tool]}_agent" in tools

    def fetch(self, need: Need) -> Result | None:
        """The need's result in this turn. None if it is still to come, or cannot be had (which is said)."""
        situation = self.situation
        for call in situation.calls:
            if call.tool == need.tool and all(call.args.get(k) == need.args.get(k) for k in _IDENTIFYING):
                return call.result
        # All writes are asked for in one round. If one ran with other arguments, it is not tried again.
        if need.writes and (ran := [call for call in situation.calls if call.tool == need.tool]):
            return ran[0].result
        sentence = render(need.ask, situation.lang) if situation.reports else ""
        report = next((report for request, report in situation.reports if sentence in request), None)
        if report is not None:
            self.say("verbatim", text=report.partition("[시스템 확인]")[0].strip())
        elif not self.can(need.tool):
            self.why = "tool_off"
            self.say("tool_off", tool=need.tool, job=Line(f"job.{need.tool}"))
        elif need not in self.needs:
            self.needs.append(need)
        return None

    def next_needs(self) -> list[Need]:
        """Look-ups come first, then policy, and only then anything that writes."""
        for agent in _STAGES:
            if needs := [need for need in self.needs if need.agent == agent]:
                return needs
        return []

    def skips(self, step: str, chance: float) -> bool:
        """Whether a seeded run leaves out an optional step. It is the same for every call of a turn."""
        if self.seed is None:
            return False
        return random.Random(f"{self.seed} {self.situation.turn} {step}").random() < chance
