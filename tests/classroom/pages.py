"""Tabs on a class, without a browser."""

import hashlib

from streamlit.testing.v1 import AppTest

from haru.chat.history import running
from haru.classroom.instructors import Instructors
from haru.classroom.roster import Roster
from haru.settings import bundled
from haru.ui.browser import REMEMBERED
from haru.ui.navigation import PAGES
from tests.waiting import wait_until


def token_of(browser):
    return browser.ljust(48, "0")


def hash_of(browser):
    return hashlib.sha256(token_of(browser).encode()).hexdigest()


def tab(browser, page="home", **query):
    """A fresh tab whose very first request is for this page."""
    app = AppTest.from_file(str(bundled("Home.py")), default_timeout=120)
    app.session_state[REMEMBERED] = {"visitor": token_of(browser), "lang": "en"}
    app.query_params.update(query)
    if page != "home":
        app.switch_page(PAGES[page][0])
    app.run()
    assert not app.exception
    return app


def join(haru, browser):
    """Returns the new student's workspace. The browser's name is their nickname."""
    return haru.ledger.find(Roster(haru.ledger.database).join(hash_of(browser), browser).id)


def sign_in(haru, browser="teacher"):
    instructors = Instructors(haru.ledger.database)
    instructors.sign_in(hash_of(browser), instructors.passcode(), "localhost")


def say(app, text):
    app.chat_input(key="message").set_value(text).run()
    wait_until(lambda: not running)
    return app.run()


def shown(app):
    """All the text on a page."""
    return "\n".join(str(node.proto) for node in app._tree if getattr(node, "proto", None))


def is_door(app):
    return bool({"nickname", "passcode"} & {box.key for box in app.text_input})
