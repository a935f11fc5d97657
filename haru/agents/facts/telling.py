"""Whether an answer already tells what became of a change, so that code does not say it twice."""

from haru.agents.facts.known import Facts
from haru.agents.facts.reading.references import squeezed
from haru.agents.facts.reading.vocabulary import says, tags
from haru.agents.tools.results import Filed, Held, Outcome, TicketFiled

# The cause that an answer must name for each refusal, as an entry of the vocabulary.
_CAUSES = {
    "too_late_for_change_of_mind": "too_late",
    "defect_needed": "too_late",
    "option_unknown": "option_needed",
    "whole_order_only": "quantity_needed",
}


def tells(answer: str, outcome: Outcome, facts: Facts) -> bool:
    """A record is told by its number, a refusal by a "no" with its cause, a question by asking it."""
    if isinstance(outcome, Filed):
        return outcome.action_id in answer
    if isinstance(outcome, TicketFiled):
        return outcome.ticket_id in answer
    if squeezed(outcome.reason) in squeezed(answer):
        return True
    asks = says("grammar.request", answer)
    if isinstance(outcome, Held):
        return bool(outcome.needs_clarification) and asks

    about_it = [
        statement
        for statement in facts.read(answer)
        if outcome.product_name in (None, *(statement.of("product") or [outcome.product_name]))
    ]
    words = " ".join(dict.fromkeys(statement.sentence.text for statement in about_it))
    if outcome.existing:
        gives_cause = outcome.existing.action_id in answer
    else:
        gives_cause = _CAUSES.get(outcome.verdict, outcome.verdict) in tags("cause", words)
    if outcome.needs_clarification:
        return gives_cause and asks
    return gives_cause and (says("grammar.negation", words) or says("standing.cannot", words))
