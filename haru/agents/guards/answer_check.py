"""Answer check: what the tools' facts contradict, or do not support, does not reach the customer."""

from contextlib import suppress

from langchain.agents.middleware import wrap_model_call
from langchain_core.messages import HumanMessage

from haru.agents.context import TurnContext
from haru.agents.facts import Facts, objections
from haru.agents.facts.checks.markup import without_labels
from haru.agents.facts.denial import denials, glossed_over
from haru.agents.facts.objection import Objection
from haru.agents.facts.repair import feedback, mended
from haru.agents.facts.wishes import unmet
from haru.agents.middleware import Handler, Request, Response, reply_in, reworded, turn_of, written_by_code
from haru.agents.reports import known_results, outcomes_in
from haru.trace import GuardCheck
from haru.wording import HaruError


@wrap_model_call
def answer_check(request: Request, handler: Handler) -> Response:
    turn, response = turn_of(request), handler(request)
    if reply_in(response).tool_calls or turn.is_off("answer_check"):
        return response
    answer, facts = without_labels(reply_in(response).text), facts_of(turn)
    found = _faults(answer, facts, turn)

    if found and _may_ask_again(turn):  # the objection goes back to the model, and not into the history
        turn.intervened("answer_check", *(each.quote for each in found), withheld=answer, repair="asked")
        told = [*request.messages, reply_in(response), HumanMessage(feedback(found, turn.lang))]
        with suppress(HaruError):  # if the model fails now, its first answer is mended
            response = handler(request.override(messages=told))
        if reply_in(response).tool_calls:
            return response
        answer, facts = without_labels(reply_in(response).text), facts_of(turn)  # the desk may have decided
        found = _faults(answer, facts, turn)

    if not found:
        turn.passed("answer_check")
        return reworded(response, answer)
    turn.intervened("answer_check", *(each.quote for each in found), withheld=answer, repair="mended")
    outcome_follows = bool(outcomes_in(turn)) and "outcome" not in turn.off
    return written_by_code(mended(answer, found, facts, outcome_follows))


def _faults(answer: str, facts: Facts, turn: TurnContext) -> list[Objection]:
    outcomes = outcomes_in(turn)
    found = objections(answer, facts) or denials(answer, outcomes)
    if wanted := unmet(turn, outcomes):
        caught, spans = any(each.kind == "deed" for each in found), {each.span for each in found}
        found += [each for each in glossed_over(answer, wanted, facts, caught) if each.span not in spans]
    return found


def facts_of(turn: TurnContext) -> Facts:
    said = [str(message.text) for message in turn.dialogue if message.type == "human"]
    return Facts(known_results(turn), said, turn.counter, turn.lang)


def _may_ask_again(turn: TurnContext) -> bool:
    """Once in a turn, and not with the last of the budget gone."""
    asked = any(check.repair == "asked" for check in turn.trace.of(GuardCheck))
    return not asked and turn.calls < turn.max_calls
