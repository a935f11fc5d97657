"""The one call that every page begins with. A direct link runs a page without Home, so it is all here."""

import logging
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from functools import cache
from pathlib import Path

import streamlit as st

from haru.classroom.mode import class_links
from haru.jobs import Priority, collect_seldom, pool
from haru.patches import drop_harmful_polls, read_options_freely
from haru.ui import browser, sidebar
from haru.ui.crowd import when_its_turn
from haru.ui.dialogs import show_dialog
from haru.ui.navigation import correct_menu
from haru.ui.refresh import arrive_at
from haru.ui.text import plain
from haru.ui.visit import Visit
from haru.wiring import Haru, current_haru
from haru.wording import HaruError, Lang, say

_STYLE = Path(__file__).with_name("style.css")


@contextmanager
def open_page(name: str) -> Iterator[Visit]:
    drop_harmful_polls()
    lang = browser.language()
    st.set_page_config(f"{say(f'ui.page.{name}', lang)} · Haru")
    st.html(_STYLE)
    arrive_at(name)
    visit = None
    with when_its_turn(), ExitStack() as until_drawn:
        with plain_errors(lang):
            visit = until_drawn.enter_context(_admit(current_haru(), lang, name))
            correct_menu("none" if visit is None else "student" if visit.is_student else "whole")
            if visit:
                sidebar.show(visit)
        if visit:
            with plain_errors(lang):
                yield visit
            with plain_errors(lang):
                show_dialog(visit)
    if st.context.url:  # a browser has its page now
        read_options_freely()
        _start_chores()
    if visit is None:
        st.stop()


@contextmanager
def plain_errors(lang: Lang) -> Iterator[None]:
    """Show a problem as a sentence. Callbacks and fragments run outside the page, and use this themselves."""
    try:
        yield
    except HaruError as error:
        st.error(plain(error.message(lang)), icon=":material/error:")
    except Exception as error:
        logging.getLogger("haru.ui").exception("A page failed")
        st.error(say("ui.unexpected", lang, cause=type(error).__name__), icon=":material/error:")


def _admit(haru: Haru, lang: Lang, page: str) -> AbstractContextManager[Visit | None]:
    visit = Visit(haru, lang, f"visitor-{browser.token_hash()[:24]}", *sidebar.choices(haru.settings))
    if not class_links():
        return nullcontext(visit)
    from haru.ui.classroom.gate import admitted  # it needs the ledger, which Home does without

    return admitted(visit, page)


@cache
def _start_chores() -> None:
    pool.submit(_do_chores, "chores", Priority.BATCH, waits=True)


def _do_chores() -> None:
    """Load what the first turn would wait for, then remove what expires for as long as the server runs."""
    time.sleep(1)
    with suppress(HaruError):  # a broken setting is named on the page
        current_haru().warm_up()
    from haru.classroom.cleanup import keep_sweeping

    collect_seldom()
    keep_sweeping(current_haru)
