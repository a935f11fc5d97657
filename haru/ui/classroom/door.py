"""What a stranger sees: a student joins with a nickname, and an instructor gives the passcode."""

from collections.abc import Callable

import streamlit as st

from haru.classroom.instructors import Instructors
from haru.classroom.nicknames import LONGEST
from haru.classroom.roster import Roster
from haru.ui import browser, sidebar
from haru.ui.navigation import page_link
from haru.ui.text import plain
from haru.ui.visit import Visit
from haru.wording import HaruError

_NO_ENGLISH_HINT = "<style>[data-testid=InputInstructions] { display: none; }</style>"


def show_door(visit: Visit, for_instructor: bool) -> None:
    st.html(_NO_ENGLISH_HINT)
    with st.container(horizontal_alignment="center"), st.container(width=480):
        sidebar.language_switch(visit.lang)
        if for_instructor:
            show_sign_in(visit)
        else:
            _show_join(visit)
        browser.write_cookies()


def _show_join(visit: Visit) -> None:
    st.title(visit.say("classroom.join.title"))
    st.write(visit.say("classroom.join.about"))
    with st.form("join-form"):
        nickname = st.text_input(
            visit.say("classroom.join.nickname"), key="nickname", max_chars=LONGEST, autocomplete="off"
        )
        if st.form_submit_button(visit.say("classroom.join.go"), key="join", type="primary", width="stretch"):
            _enter(visit, lambda: Roster(visit.haru.ledger.database).join(browser.token_hash(), nickname))
    st.caption(visit.say("classroom.join.note"))
    page_link(visit, "class", visit.say("classroom.join.instructor"))


def show_sign_in(visit: Visit) -> None:
    st.title(visit.say("classroom.passcode.title"))
    st.write(visit.say("classroom.passcode.about"))
    with st.form("sign-in-form"):
        guess = st.text_input(
            visit.say("classroom.passcode.label"), type="password", key="passcode", autocomplete="off"
        )
        label = visit.say("classroom.passcode.go")
        if st.form_submit_button(label, key="sign-in", type="primary", width="stretch"):
            instructors, address = Instructors(visit.haru.ledger.database), st.context.ip_address
            client = address if isinstance(address, str) else "localhost"  # Streamlit gives none for loopback
            _enter(visit, lambda: instructors.sign_in(browser.token_hash(), guess, client))
    page_link(visit, "home", visit.say("classroom.passcode.student"))


def _enter(visit: Visit, knock: Callable[[], object]) -> None:
    try:
        knock()
    except HaruError as error:
        st.error(plain(error.message(visit.lang)), icon=":material/error:")
    else:
        st.rerun()
