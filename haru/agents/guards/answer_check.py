"""Answer check: what no tool result supports does not reach the customer."""

from langchain.agents.middleware import wrap_model_call

from haru.agents.context import TurnContext
from haru.agents.guards.claims import false_claims
from haru.agents.guards.evidence import Evidence
from haru.agents.guards.mentions import unsupported_mentions
from haru.agents.guards.receipt import without_marker
from haru.agents.middleware import Handler, Request, Response, reply_in, reworded, turn_of, written_by_code
from haru.agents.reports import in_words, known_results, outcomes_of
from haru.trace import Delegation
from haru.wording import say


@wrap_model_call
def answer_check(request: Request, handler: Handler) -> Response:
    turn = turn_of(request)
    response = handler(request)
    reply = reply_in(response)
    if reply.tool_calls or turn.is_off("answer_check"):
        return response

    evidence = Evidence.gather(request.messages)
    evidence._read([result.as_dict() for result in known_results(turn)], None)
    if problems := objections(reply.text, evidence):
        turn.intervened("answer_check", *problems, withheld=str(reply.text))
        return written_by_code(_supported_answer(turn, evidence))
    turn.passed("answer_check")
    return reworded(response, without_marker(reply.text))


def objections(text: str, evidence: Evidence) -> list[str]:
    return unsupported_mentions(text, evidence) + false_claims(text, evidence)


def _supported_answer(turn: TurnContext, evidence: Evidence) -> str:
    """What the rules said, or else the readers' reports as far as they hold."""
    if settled := in_words(outcomes_of(turn.trace.events)):
        return settled
    reports = [d.report for d in turn.trace.of(Delegation) if d.report and not objections(d.report, evidence)]
    closing = say("agents.nothing_done" if reports else "agents.cannot_confirm", turn.lang)
    return " ".join([*dict.fromkeys(reports), closing])
