"""Outcome: code tells the customer what became of each change that was asked for or tried."""

import re

from langchain.agents.middleware import wrap_model_call

from haru.agents import proposals
from haru.agents.context import TurnContext
from haru.agents.facts import Facts
from haru.agents.facts.telling import says_not_filed, untold
from haru.agents.facts.wishes import not_tried
from haru.agents.guards.answer_check import facts_of
from haru.agents.middleware import Handler, Request, Response, reply_in, reworded, turn_of
from haru.agents.reports import calls_behind, in_words, outcomes_in
from haru.agents.tools.results import Held, Outcome, Refused
from haru.trace import Delegation, ToolCall
from haru.wording import say

_QUESTION = re.compile(r"(?:(?<=[.!?])|^)[^.!?\n]*[?？]", re.MULTILINE)


@wrap_model_call
def outcome(request: Request, handler: Handler) -> Response:
    turn, response = turn_of(request), handler(request)
    if reply_in(response).tool_calls:
        return response
    outcomes, written = outcomes_in(turn), reply_in(response).text.strip()
    held = [each for each in outcomes if isinstance(each, Held) and each.proposal]
    unreported = {None, *(each.id for each in turn.trace.of(Delegation) if each.speaks)}
    by_code = [call for call in turn.trace.of(ToolCall) if call.by_code and call.parent in unreported]
    notes = {
        proposals.KEY: [each.proposal.model_dump() for each in held if each.proposal],
        "calls": calls_behind("code", "", by_code)["calls"],
    }
    if not (outcomes or not_tried(turn)) or turn.is_off("outcome"):
        return reworded(response, written, **notes)

    answer = written
    if held:  # a yes must answer code's question and no other, so it is the only one, and comes last
        for each in held:
            answer = answer.replace(each.words, "")
        answer = _QUESTION.sub("", answer).strip()
    facts = facts_of(turn)
    rest = in_words(
        filter(None, (each if each in held else untold(answer, each, facts) for each in outcomes))
    )
    undone = _not_filed(answer, outcomes, turn, facts)
    addition = f"{undone} {rest}".strip()
    parts = (undone, answer, rest) if answer.endswith("?") else (answer, addition)
    answer = ("\n\n" if "\n" in answer else " ").join(filter(None, parts))
    if answer == written:
        turn.passed("outcome")
    else:
        turn.intervened("outcome", addition)
    return reworded(response, answer, **notes)


def _not_filed(answer: str, outcomes: list[Outcome], turn: TurnContext, facts: Facts) -> str:
    """For what no tool was called for, or what waits for a detail."""
    shop = turn.counter.shop
    names = {p.name: (turn.lang == "en" and p.name_en) or p.name for p in shop.products.values()}
    wants = not_tried(turn)
    named = {want.intent for want in wants if want.pointer.products}
    sentences = [
        say(
            f"guards.not_filed.{'named' if len(want.pointer.products) == 1 else 'unnamed'}",
            turn.lang,
            change=say(f"guards.change.{want.intent}", turn.lang),
            product=names.get("".join(want.pointer.products[:1])),
        )
        for want in wants
        if want.pointer.products or want.intent not in named
        if not says_not_filed(answer, next(iter(want.pointer.products), None), facts)
    ]
    waiting = all(isinstance(each, Refused) and each.needs_clarification for each in outcomes)
    if waiting and not sentences and not says_not_filed(answer, None, facts):
        return say("guards.not_filed.yet", turn.lang)
    return " ".join(dict.fromkeys(sentences))
