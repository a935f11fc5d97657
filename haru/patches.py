"""All that Haru changes inside a library's private parts. Each has a test that fails if the library moves."""

import asyncio
from functools import cache
from typing import Any

MOST_AT_ONCE = 4  # polls in one round of the event loop; more pile up only when it is behind


@cache
def drop_harmful_polls() -> None:
    """Keeps a busy server going. A poll is a fragment's timer firing; it fires again, so one may be dropped.

    Streamlit 1.69 answers every poll, however far behind it is, and so falls further behind. And if one comes
    when a script has ended but its output is still queued, Streamlit throws that output away: the page stays
    half drawn.
    """
    from streamlit.runtime.app_session import AppSession

    start_runner = AppSession._create_scriptrunner
    this_round: list[Any] = []

    def unless_harmful(session: Any, request: Any) -> None:
        if request.is_auto_rerun:
            if session._scriptrunner is not None or len(this_round) >= MOST_AT_ONCE:
                return
            this_round.append(request)
            asyncio.get_running_loop().call_soon(this_round.clear)
        start_runner(session, request)

    AppSession._create_scriptrunner = unless_harmful  # type: ignore[method-assign, assignment]


def start_with_our_menu() -> None:
    """Until `st.navigation` has run once, Streamlit would draw its own menu of the files in `pages/`."""
    from streamlit.runtime.pages_manager import PagesManager

    PagesManager.uses_pages_directory = False


def give_chroma_a_timeout(client: Any, seconds: float) -> None:
    """Its HTTP client has none, and no setting for one."""
    client._session.timeout = seconds


@cache
def read_options_freely() -> None:
    """Streamlit takes one lock to read an option, for every element, and forty pages pile up behind it."""
    from streamlit import config

    locking = config.get_option

    def get_option(key: str) -> Any:
        option = config.get_config_options().get(key)
        return option.value if option else locking(key)

    config.get_option = get_option
