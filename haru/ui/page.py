"""The one call that every page begins with. A direct link runs a page without Home, so it is all here."""

import hashlib
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import streamlit as st

from haru.ui import browser, sidebar
from haru.ui.text import plain
from haru.ui.visit import Visit
from haru.wiring import Haru, current_haru
from haru.wording import HaruError, Lang, say

_STYLE = Path(__file__).with_name("style.css")


@contextmanager
def open_page(name: str) -> Iterator[Visit]:
    lang = sidebar.language()
    st.set_page_config(
        f"{say(f'ui.page.{name}', lang)} · Haru", "☀️", layout="wide", initial_sidebar_state=240
    )
    st.html(_STYLE)
    visit = None
    with plain_errors(lang):
        visit = _admit(current_haru(), lang)
        sidebar.show(visit)
    if visit is None:
        st.stop()
    with plain_errors(lang):
        yield visit
    if st.context.url:  # a browser has its page now
        _warm_up_once(visit.haru)


@contextmanager
def plain_errors(lang: Lang) -> Iterator[None]:
    """Show a problem as a sentence. Callbacks and fragments run outside the page, and use this themselves."""
    try:
        yield
    except HaruError as error:
        st.error(plain(error.message(lang)), icon=":material/error:")
    except Exception as error:
        logging.getLogger("haru").exception("A page failed")
        st.error(say("ui.unexpected", lang, cause=type(error).__name__), icon=":material/error:")


def _admit(haru: Haru, lang: Lang) -> Visit:
    visitor_id = "visitor-" + hashlib.sha256(browser.token().encode()).hexdigest()[:24]
    return Visit(haru, lang, visitor_id, *sidebar.choices(haru.settings))


@cache
def _warm_up_once(haru: Haru) -> None:
    loader = threading.Timer(1, haru.warm_up)
    loader.daemon = True
    loader.start()
