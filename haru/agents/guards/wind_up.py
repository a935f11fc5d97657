"""When a turn cannot go on, each agent ends with what code knows. A record is never left unmentioned."""

from langchain.agents.middleware import wrap_model_call

from haru.agents.context import TurnContext
from haru.agents.middleware import Handler, Request, Response, turn_of, written_by_code
from haru.agents.reports import in_words, outcomes_in
from haru.wording import HaruError, say


@wrap_model_call
def wind_up(request: Request, handler: Handler) -> Response:
    turn = turn_of(request)
    if turn.failure is None:
        try:
            return handler(request)
        except HaruError as failure:
            turn.failure = failure
    return written_by_code(last_words(turn, turn.failure))


def last_words(turn: TurnContext, failure: HaruError) -> str:
    settled = in_words(outcomes_in(turn)) or say("agents.nothing_done", turn.lang)
    return f"{settled} {failure.message(turn.lang)}"
