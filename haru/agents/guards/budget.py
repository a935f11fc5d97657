"""Budget: one cap on model calls per turn, shared by all agents."""

import threading
import time

from langchain.agents.middleware import wrap_model_call

from haru.agents.middleware import Handler, Request, Response, turn_of
from haru.wording import HaruError

RUNAWAY = 60  # where a lesson switches the budget off, something still has to end the turn
_counting = threading.Lock()  # specialists may run side by side


@wrap_model_call
def budget(request: Request, handler: Handler) -> Response:
    turn = turn_of(request)
    with _counting:
        if turn.calls >= turn.max_calls and "budget" not in turn.off:
            turn.intervened("budget", str(turn.max_calls))
            raise HaruError("agents.budget_spent", calls=turn.max_calls)
        if turn.calls >= max(RUNAWAY, turn.max_calls) and turn.is_off("budget"):
            raise HaruError("agents.runaway", calls=turn.calls)
        turn.calls += 1
    if turn.delay:
        time.sleep(turn.delay)
    if turn.quota:
        turn.quota()
    return handler(request)
