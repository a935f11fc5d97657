"""Answer check: what no tool result supports does not reach the customer."""

from haru.agents.context import TurnContext
from haru.agents.guards.claims import false_claims
from haru.agents.guards.evidence import Evidence
from haru.agents.guards.mentions import unsupported_mentions
from haru.agents.guards.receipt import without_marker
from haru.agents.model_call import Handler, Request, Response, reply_in, written_by_code
from haru.agents.reports import attempted_writes, number_in, sentences_from
from haru.trace import Delegation
from haru.wording import say


def answer_check(request: Request, handler: Handler) -> Response:
    turn = request.runtime.context
    response = handler(request)
    reply = reply_in(response)
    if reply.tool_calls or turn.is_off("answer_check"):
        return response

    evidence = Evidence.gather(request.messages)
    if problems := objections(reply.text, evidence):
        turn.intervened("answer_check", *problems, withheld=str(reply.text))
        return written_by_code(_supported_answer(turn, evidence))
    turn.passed("answer_check")

    answer = _with_every_number(without_marker(reply.text), turn)
    if answer != reply.text.strip():
        response.result[-1] = reply.model_copy(update={"content": answer})
    return response


def objections(text: str, evidence: Evidence) -> list[str]:
    return unsupported_mentions(text, evidence) + false_claims(text, evidence)


def _with_every_number(answer: str, turn: TurnContext) -> str:
    """A customer must hear of each record made for them, even if the model leaves it out."""
    untold = [
        r for r in attempted_writes(turn.trace.events) if (number := number_in(r)) and number not in answer
    ]
    if not untold or "receipt" in turn.off:
        return answer
    turn.intervened("receipt", *(str(number_in(result)) for result in untold))
    return f"{answer} {sentences_from(untold)}".strip()


def _supported_answer(turn: TurnContext, evidence: Evidence) -> str:
    """What the rules said, or else the readers' reports as far as they hold."""
    if settled := sentences_from(attempted_writes(turn.trace.events)):
        return settled
    reports = [d.report for d in turn.trace.of(Delegation) if d.report and not objections(d.report, evidence)]
    closing = say("agents.nothing_done" if reports else "agents.cannot_confirm", turn.lang)
    return " ".join([*dict.fromkeys(reports), closing])
