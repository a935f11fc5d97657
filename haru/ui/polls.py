"""Keeps a busy server going. A poll is a fragment's timer firing; it will fire again, so one may be dropped.

Streamlit 1.69 answers every poll, however far behind it is, and so falls further behind. And if one comes
when a script has ended but its output is still queued, Streamlit throws that output away: the page stays
half drawn.
"""

import asyncio
from contextlib import suppress
from functools import cache
from typing import Any

from streamlit.runtime.app_session import AppSession

MOST_AT_ONCE = 4  # in one round of the event loop; more pile up only when it is behind


@cache
def drop_harmful_polls() -> None:
    request_rerun = AppSession.request_rerun
    this_round: list[AppSession] = []

    def unless_harmful(session: AppSession, client_state: Any) -> None:
        if client_state and client_state.is_auto_rerun:
            if len(this_round) >= MOST_AT_ONCE or _is_winding_down(session):
                return
            this_round.append(session)
            asyncio.get_running_loop().call_soon(this_round.clear)
        request_rerun(session, client_state)

    AppSession.request_rerun = unless_harmful  # type: ignore[method-assign, assignment]


def _is_winding_down(session: Any) -> bool:
    with suppress(AttributeError):  # no script is running, or a newer Streamlit keeps this elsewhere
        return bool(session._scriptrunner._requests._state.name == "STOP")
    return False
