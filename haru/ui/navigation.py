"""The pages and their menu. A page's address is its file's name: /Chat, /Policy_index."""

from contextvars import copy_context
from pathlib import Path
from typing import Literal

import streamlit as st

from haru.classroom.mode import class_links
from haru.ui import browser
from haru.ui.visit import Visit
from haru.wording import say

PAGES = {
    "home": ("Home.py", "home"),
    "lessons": ("pages/6_Lessons.py", "school"),
    "chat": ("pages/1_Chat.py", "forum"),
    "desk": ("pages/2_Desk.py", "approval"),
    "recordings": ("pages/8_Recordings.py", "play_circle"),
    "sandbox": ("pages/3_Sandbox.py", "construction"),
    "index": ("pages/4_Policy_index.py", "manage_search"),
    "lab": ("pages/5_Lab.py", "science"),
    "class": ("pages/7_Class.py", "groups"),
}
_GROUPS = {
    "start": ("home", "lessons"),
    "use": ("chat", "desk", "recordings"),
    "inside": ("sandbox", "index", "lab"),
    "teach": ("class",),
}
_CLOSES_MENU = f"<script>{Path(__file__).with_name('menu.js').read_text(encoding='utf-8')}</script>"
Menu = Literal["none", "student", "whole"]


def show_menu() -> st.Page:
    """Returns the page that was asked for. Until the gate has said who this is, the last menu stands.

    The menu only hides links. It is `open_page` that lets a visitor in or not.
    """
    page = _navigation(st.session_state.setdefault("menu", "none" if class_links() else "whole"))
    st.container(key="haru-unseen-menu").html(_CLOSES_MENU, unsafe_allow_javascript=True)
    st.session_state["menu_drawn"] = True
    return page


def correct_menu(menu: Menu) -> None:
    """Once it is known who this is. A page that was run without Home has had no menu yet."""
    if not st.session_state.pop("menu_drawn", False) or menu != st.session_state.get("menu"):
        st.session_state["menu"] = menu
        # In a copy of the context, or the page's widgets would get other ids and lose their next click.
        copy_context().run(_navigation, menu)


def _navigation(menu: Menu) -> st.Page:
    # Before the menu, or the browser would fetch the page's icon from Google's font server for its tab.
    st.set_page_config(page_icon="☀️", layout="wide", initial_sidebar_state=240)
    lang = browser.language()
    groups = {
        say(f"ui.group.{group}", lang): [
            st.Page(
                PAGES[name][0],
                title=say(f"ui.page.{name}", lang),
                icon=f":material/{PAGES[name][1]}:",
                default=name == "home",
                visibility="hidden" if (name, menu) == ("class", "student") else "visible",
            )
            for name in names
        ]
        for group, names in _GROUPS.items()
    }
    return st.navigation(groups, position="hidden" if menu == "none" else "sidebar", expanded=True)


def page_link(visit: Visit, name: str, label: str | None = None, tab: str | None = None) -> None:
    path, icon = PAGES[name]
    label = label or visit.say(f"ui.page.{name}")
    st.page_link(path, label=label, icon=f":material/{icon}:", query_params={"tab": tab} if tab else None)
