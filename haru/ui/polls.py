"""Keeps a busy server going. A poll is a fragment's timer firing; it will fire again, so one may be dropped.

Streamlit 1.69 answers every poll, however far behind it is, and so falls further behind. And if one comes
when a script has ended but its output is still queued, Streamlit throws that output away: the page stays
half drawn.
"""

import asyncio
from functools import cache
from typing import Any

from streamlit.runtime.app_session import AppSession

MOST_AT_ONCE = 4  # in one round of the event loop; more pile up only when it is behind


@cache
def drop_harmful_polls() -> None:
    start_runner = getattr(AppSession, "_create_scriptrunner", None)
    if start_runner is None:  # a newer Streamlit works another way
        return
    this_round: list[Any] = []

    def unless_harmful(session: Any, request: Any) -> None:
        if request.is_auto_rerun:
            has_queued_output = getattr(session, "_scriptrunner", None) is not None
            if has_queued_output or len(this_round) >= MOST_AT_ONCE:
                return
            this_round.append(request)
            asyncio.get_running_loop().call_soon(this_round.clear)
        start_runner(session, request)

    AppSession._create_scriptrunner = unless_harmful  # type: ignore[method-assign, assignment]
