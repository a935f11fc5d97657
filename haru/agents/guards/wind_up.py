"""When a turn cannot go on, each agent ends with what code knows. A record is never left unmentioned."""

from haru.agents.context import TurnContext
from haru.agents.model_call import Handler, Request, Response, written_by_code
from haru.agents.reports import attempted_writes, sentences_from
from haru.wording import HaruError, say


def wind_up(request: Request, handler: Handler) -> Response:
    turn = request.runtime.context
    if turn.failure is None:
        try:
            return handler(request)
        except HaruError as failure:
            turn.failure = failure
    return written_by_code(last_words(turn, turn.failure))


def last_words(turn: TurnContext, failure: HaruError) -> str:
    settled = sentences_from(attempted_writes(turn.trace.events)) or say("agents.nothing_done", turn.lang)
    return f"{settled} {failure.message(turn.lang)}"
