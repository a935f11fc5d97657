"""What the model knows at one call, and its plan: the facts still needed, or else the lines to say.

It keeps nothing between calls. Each call plans the whole turn again, and stops wherever a fact is missing.
"""

import random
from dataclasses import dataclass, field, replace
from typing import Any

from haru.models.offline.phrase.delegations import write_delegation
from haru.models.offline.phrase.lines import Line, render
from haru.models.offline.phrase.reports import words_of
from haru.models.offline.seen.conversation import Exchange, Turn, calls_in
from haru.models.offline.seen.results import Result, product_of
from haru.models.offline.seen.tools import DESK, WRITING_TOOLS, Tool, Toolbox
from haru.models.offline.understand import understand, understand_instruction
from haru.models.offline.understand.meaning import Reading, Want

_STAGES = ("order", "", "policy", "action")  # "" is any tool that is not the shop's own
_IDENTIFYING = ("order_id", "query", "category", "keyword", "product_name", "words")


@dataclass(frozen=True)
class Draft(Want):
    """A request that is not yet filed, because it waits for a yes or for a detail."""

    # yes, confirm, order, choice, reason, defect, option, address, quantity, whole or, once declined, nothing
    waits_for: str = ""
    asked: bool = False  # the customer requested it; otherwise it is only on offer
    order_id: str = ""
    age: int = 0  # turns since it was last spoken of


@dataclass
class Memory:
    """The state of the dialogue. Nothing stores it: it is worked out from the earlier turns."""

    focus: str = ""  # the order number or product that "그거" means
    listed: list[str] = field(default_factory=list)  # the orders last listed, for "the second one"
    drafts: list[Draft] = field(default_factory=list)
    reasons: list[tuple[str, Want]] = field(default_factory=list)  # each after its order number or product
    explained: frozenset[str] = frozenset()  # intents whose policy has been looked up
    question: Draft | None = None  # the last one, for "and the tumbler?"
    request: Draft | None = None  # the last one, for "I meant the coffee"
    address: str = ""  # the last one given, for "send it there"
    matter: str = ""  # the last request and its outcome, for a ticket's summary
    verdict: tuple[str, str] = ("", "")  # on the last request, with its words, for "why?"


@dataclass
class Situation:
    turns: tuple[Turn, ...]
    toolbox: Toolbox
    memory: Memory
    seed: int | None
    background: tuple[Exchange, ...] = ()  # results that are at hand besides this turn's

    def __post_init__(self) -> None:
        self.turn = self.turns[-1]
        self.message, self.lang = self.turn.message, self.turn.lang
        self.calls = [call for each in (*self.background, *self.turn.exchanges) for call in calls_in(each)]
        self.earlier_calls = [c for turn in self.turns[:-1] for e in turn.exchanges for c in calls_in(e)]
        self.lean = any("more_to_answer" in tool.parameters for tool in self.toolbox.tools)
        listings = [call for call in self.earlier_calls + self.calls if "orders" in call.result]
        self.orders = {order["order_id"]: order for call in listings for order in call.result["orders"]}
        # Only the whole list can show that a product was never ordered.
        whole = any(call.tool == "get_my_orders" for call in listings)
        self.products = tuple(dict.fromkeys(map(product_of, self.orders.values()))) if whole else ()

    def read(self, words: str = "", instructed: bool = False) -> Reading:
        reader = understand_instruction if instructed else understand
        return reader(words or self.message, self.products, tuple(self.orders))


@dataclass(frozen=True)
class Need:
    """A job, named by the tool that does it, with the reason for the trace."""

    tool: str
    why: str
    args: Result = field(default_factory=dict)
    holder: Tool = field(default=Tool(""))  # the tool or agent that it goes to


class Plan:
    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        self.faces_customer = situation.toolbox.faces_customer and not situation.turn.delegated
        self.memory = replace(situation.memory)
        self.wants: list[Want] = []
        self.needs: list[Need] = []
        self.lines: list[Line] = []
        self.questions: list[Line] = []  # said last, so that the answer ends on them
        self.why = "answer"

    def say(self, key: str, /, **values: Any) -> None:
        self.lines.append(Line(key, values))

    def ask(self, key: str, /, **values: Any) -> None:
        self.questions.append(Line(key, values))

    def pass_on(self, result: Result) -> None:
        self.say("verbatim", text=words_of(result, self.situation.lang))

    def abstain(self) -> None:
        self.why = "not_understood"
        self.say("talk.not_understood")

    def can(self, tool: str) -> bool:
        return bool(self.situation.toolbox.holders(tool))

    def fetch(self, need: Need) -> Result | None:
        """The need's result in this turn, which may be that nobody can do it. None if it is still to come."""
        calls, lang = self.situation.calls, self.situation.lang
        keys = [need.args[name] for name in _IDENTIFYING if name in need.args]
        ran = [call for call in calls if call.tool and need.tool in (call.tool, call.by)]
        # All writes are asked for in one round. If one ran with other arguments, it is not tried again.
        same = [call for call in ran if all(key in call.args.values() for key in keys)]
        same = same or ran * (need.tool in WRITING_TOOLS)
        # A delegation that could not be read back. Only the shop's jobs and passed-on words are delegated.
        unread = [c for c in calls if not c.tool and (need.tool in DESK or "words" in need.args)]
        same += [c for c in unread if write_delegation(need.tool, need.args, lang) in c.args["request"]]
        if done := [call for call in same if call.result.get("verdict") != "no_tool"]:
            return done[-1].result
        asked = [call.by for call in same]
        if holders := [tool for tool in self.situation.toolbox.holders(need.tool) if tool.name not in asked]:
            need = replace(need, holder=holders[0])
            self.needs += [need] * (need not in self.needs)
            return None
        self.why = "tool_off"
        foreign = not self.faces_customer and DESK.get(need.tool) not in self.situation.toolbox.desks
        job = Line(f"job.{need.tool if need.tool in DESK else 'other'}")
        key = f"report.not_mine.{DESK[need.tool]}" if foreign else "tool_off"
        reason = render(Line(key, {"tool": need.tool, "job": job}), lang)
        return {"ok": False, "reason": reason, "verdict": "no_tool"}

    def look_up(self, tool: str, why: str, **args: Any) -> Result | None:
        """The result, once it has come and is of use. A failure is said."""
        result = self.fetch(Need(tool, why, args))
        if result and not result["ok"]:
            self.pass_on(result)
        return result if result and result["ok"] else None

    def next_needs(self) -> list[Need]:
        """Look-ups come first, then policy, and only then anything that writes. One agent at a time."""
        needs = sorted(self.needs, key=lambda need: _STAGES.index(DESK.get(need.tool, "")))
        rounds = [(DESK.get(need.tool), need.holder.is_agent and need.holder.name) for need in needs]
        return [need for need, its in zip(needs, rounds, strict=True) if its == rounds[0]]

    def skips(self, step: str, chance: float) -> bool:
        """Whether a seeded run leaves out an optional step. It is the same for every call of a turn."""
        seed, turn = self.situation.seed, len(self.situation.turns)
        return seed is not None and random.Random(f"{seed} {turn} {step}").random() < chance
