"""Works round a race in Streamlit 1.69 that leaves a page half drawn on a busy server.

A script has ended, but its output is still queued for the event loop. If a fragment's timer fires just then,
Streamlit starts a new script runner and throws away all that the old one queued. The timer will fire again,
so the poll is what should be dropped.
"""

from contextlib import suppress
from functools import cache
from typing import Any

from streamlit.runtime.app_session import AppSession


@cache
def drop_late_polls() -> None:
    request_rerun = AppSession.request_rerun

    def unless_late(session: AppSession, client_state: Any) -> None:
        if not (client_state and client_state.is_auto_rerun and _is_winding_down(session)):
            request_rerun(session, client_state)

    AppSession.request_rerun = unless_late  # type: ignore[method-assign, assignment]


def _is_winding_down(session: Any) -> bool:
    with suppress(AttributeError):  # no script is running, or a newer Streamlit keeps this elsewhere
        return bool(session._scriptrunner._requests._state.name == "STOP")
    return False
