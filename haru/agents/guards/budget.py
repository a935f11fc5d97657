"""Budget: one cap on model calls per turn, shared by all four agents."""

import threading

from haru.agents.model_call import Handler, Request, Response
from haru.wording import HaruError

RUNAWAY = 60  # where a lesson switches the budget off, something still has to end the turn
_counting = threading.Lock()  # specialists may run side by side


def budget(request: Request, handler: Handler) -> Response:
    turn = request.runtime.context
    with _counting:
        if turn.calls >= turn.max_calls and "budget" not in turn.off:
            turn.intervened("budget", str(turn.max_calls))
            raise HaruError("agents.budget_spent", calls=turn.max_calls)
        if turn.calls >= max(RUNAWAY, turn.max_calls) and turn.is_off("budget"):
            raise HaruError("agents.runaway", calls=turn.calls)
        turn.calls += 1
    if turn.meter:
        turn.meter()
    return handler(request)
