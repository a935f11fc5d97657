"""The state of the dialogue, from its text: each earlier turn is planned again, once."""

import re
from dataclasses import replace
from functools import lru_cache

from haru.models.offline.decide import decide
from haru.models.offline.decide.drafts import wait_for
from haru.models.offline.decide.filing import WAITS_FOR
from haru.models.offline.decide.plan import Memory, Situation
from haru.models.offline.phrase.recognise import recognise
from haru.models.offline.seen.conversation import Exchange, Turn, calls_in
from haru.models.offline.seen.tools import Toolbox
from haru.models.offline.understand.meaning import ABOUT_AN_ORDER

_TURNS_RECALLED = 12
_PRELOADED = ["get_my_orders", "get_my_membership"]
_ASKS_FOR_A_YES = ("offline.offer.act", "offline.offer.person", "offline.offer.tool", "verdicts.")


def situation_of(turns: tuple[Turn, ...], toolbox: Toolbox, seed: int | None) -> Situation:
    turn = turns[-1]
    # In lean mode code reports the orders at the start of each turn, and the history keeps no copy.
    first = turn.exchanges[:1]
    preloaded = [call.tool for each in first for call in calls_in(each)] == _PRELOADED
    memory = _recalled(turns[-_TURNS_RECALLED:-1], toolbox, seed, first * preloaded)
    numbers = set(re.findall(r"[A-Z]{2,4}\d{6,}", "" if turn.delegated else turn.beside))
    if len(numbers) == 1:  # a report about one order says what "this one" is
        memory = replace(memory, focus=numbers.pop())
    return Situation(turns, toolbox, memory, seed)


@lru_cache(maxsize=2048)
def _recalled(turns: tuple[Turn, ...], box: Toolbox, seed: int | None, known: tuple[Exchange, ...]) -> Memory:
    """The answer as it was given has the last word: a yes can only agree to what the customer was asked."""
    if not turns:
        return Memory()
    plan = decide(Situation(turns, box, _recalled(turns[:-1], box, seed, known), seed, known))
    answer, memory = turns[-1].answer, plan.memory
    if not any(recognise(answer, prefix) for prefix in _ASKS_FOR_A_YES):
        memory.drafts = [d for d in memory.drafts if d.age or d.waits_for not in ("yes", "confirm")]
    changes = [want for want in plan.wants if want.intent in ABOUT_AN_ORDER]
    if changes and all(draft.age for draft in memory.drafts):  # the results behind the answer are not at hand
        questions = [WAITS_FOR[h.key] for h in recognise(answer, "verdicts.") if h.key in WAITS_FOR]
        for heard in recognise(answer, "offline.offer.act")[-1:]:
            memory.focus, questions = heard.values["name"], ["yes"]
        if questions:
            wait_for(plan, changes[-1], questions[-1])
    return memory
