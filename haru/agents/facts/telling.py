"""What an answer leaves untold of a change, so that code says that much and nothing twice."""

from haru.agents.facts.checks.deeds import claimed, records
from haru.agents.facts.known import Facts
from haru.agents.facts.reading.references import squeezed
from haru.agents.facts.reading.statements import Statement
from haru.agents.facts.reading.vocabulary import says, tags
from haru.agents.tools.results import Filed, Held, Outcome, Refused, TicketFiled
from haru.wording import say

# The cause that an answer must name for each refusal, as an entry of the vocabulary.
_CAUSES = {
    "too_late_for_change_of_mind": "too_late",
    "defect_needed": "too_late",
    "option_unknown": "option_needed",
    "whole_order_only": "quantity_needed",
}


def untold(answer: str, outcome: Outcome, facts: Facts) -> Outcome | None:
    """The outcome, with its words cut down to what the answer lacks; None if it lacks nothing."""
    if isinstance(outcome, Filed | TicketFiled):
        words = _missing(answer, outcome, facts)
        return outcome.model_copy(update={"message": words}) if words else None
    if squeezed(outcome.reason) in squeezed(answer):
        return None
    if isinstance(outcome, Held):
        return None if outcome.needs_clarification and says("grammar.request", answer) else outcome
    return None if _gives_the_refusal(answer, outcome, facts) else outcome


def says_not_filed(answer: str, product: str | None, facts: Facts) -> bool:
    """Whether the answer says that nothing was filed for this product, or at all."""
    return any(statement.says("record.not_filed") for statement in _about(product, answer, facts))


def _about(product: str | None, answer: str, facts: Facts) -> list[Statement]:
    return [s for s in facts.read(answer) if product is None or product in (s.of("product") or [product])]


def _missing(answer: str, record: Filed | TicketFiled, facts: Facts) -> str:
    """A record is told by its number, and a refund also by the approval that it waits for."""
    deeds = [statement for statement in facts.read(answer) if claimed(statement)]
    if isinstance(record, Filed):
        on_record = (action.action_id for s in deeds for action in records(s.about, facts))
        said_done, waits = record.action_id in on_record, record.status == "승인대기"
    else:
        said_done, waits = any(s.sentence_says("record.person") for s in deeds), False
    numbered = record.number in answer
    if not (numbered or (said_done and not record.duplicate)) or squeezed(answer) == squeezed(record.number):
        return record.message
    number = "" if numbered else say(f"facts.number.{record.kind}", facts.lang, number=record.number)
    approval = say("facts.waits", facts.lang) if waits and not says("record.approval", answer) else ""
    return f"{number} {approval}".strip()


def _gives_the_refusal(answer: str, refusal: Refused, facts: Facts) -> bool:
    """A refusal is told by a "no" with its cause, and a question by asking for that detail."""
    words = " ".join(dict.fromkeys(s.sentence.text for s in _about(refusal.product_name, answer, facts)))
    if refusal.existing:
        gives_cause = refusal.existing.action_id in answer
    else:
        gives_cause = _CAUSES.get(refusal.verdict, refusal.verdict) in tags("cause", words)
    if refusal.needs_clarification:
        return gives_cause and says("grammar.request", answer)
    return gives_cause and (says("grammar.negation", words) or says("standing.cannot", words))
