"""The form that adds or edits a specialist. What was typed stays in it until it is saved."""

import uuid
from dataclasses import dataclass, field, fields, replace
from typing import Any

import streamlit as st

from haru.sandbox.own_team.design import Role
from haru.sandbox.own_team.form import LENGTHS, MAX_CELL, MAX_COLUMNS, MAX_ROWS, Form, form_of
from haru.sandbox.own_team.store import OwnTeam
from haru.ui.sandbox.own_team.cards import tool_names
from haru.ui.text import plain
from haru.ui.visit import Visit
from haru.wording import HaruError, Lang

OPEN, SAVED = "team-form", "team-saved"  # in the session: the open form, and a mark of the last one saved


@dataclass
class Editing:
    role: Role | None  # as it was when the form opened; None for a new one
    lang: Lang
    problem: str = ""
    id: str = field(default_factory=lambda: uuid.uuid4().hex[:8])

    def key(self, name: str) -> str:
        return f"team-{name}-{self.id}"


def open_form(visit: Visit, role: Role | None) -> None:
    editing = st.session_state[OPEN] = Editing(role, visit.lang)
    for name, value in vars(form_of(role, visit.lang) if role else Form()).items():
        st.session_state[editing.key(name)] = list(value) if name == "tools" else value


def show_form(visit: Visit, mine: OwnTeam) -> None:
    editing: Editing = st.session_state[OPEN]
    role, tools = editing.role, tool_names(visit, mine.design)
    built_in = bool(role and role.built_in)

    def ask(name: str, height: int | None = None, disabled: bool = False) -> None:
        label = visit.say(f"own_team.label.{name}", limit=LENGTHS.get(name))
        shared: dict[str, Any] = {"key": editing.key(name), "placeholder": visit.say(f"own_team.hint.{name}")}
        if height:
            st.text_area(label, height=height, persist_state="session", **shared)
        else:
            st.text_input(label, disabled=disabled, persist_state="session", **shared)

    with st.form(editing.key("form"), enter_to_submit=False):
        left, right = st.columns(2, gap="medium")
        with left.container(gap="xsmall"):
            with st.container(horizontal=True, key="team-form-top"):
                ask("name", disabled=built_in)
                ask("key", disabled=role is not None)
            ask("description", height=68)
            ask("prompt", height=170)
            if visit.model_kind == "offline":
                st.caption(visit.say("own_team.offline"))
        with right.container(gap="xsmall"):
            st.multiselect(
                visit.say("own_team.label.tools"),
                list(tools),
                format_func=tools.__getitem__,
                placeholder=visit.say("own_team.hint.tools"),
                key=editing.key("tools"),
                persist_state="session",
            )
            if not built_in:
                ask("table", height=170)
                st.caption(
                    visit.say("own_team.table_rules", rows=MAX_ROWS, columns=MAX_COLUMNS, cell=MAX_CELL)
                )
                ask("table_description")
        with st.container(horizontal=True, vertical_alignment="center"):
            save = visit.say("own_team.save")
            st.form_submit_button(save, key="team-save", type="primary", on_click=_save, args=(visit, mine))
            st.form_submit_button(visit.say("ui.cancel"), key="team-cancel", on_click=_close)
            if editing.problem:
                st.error(plain(editing.problem), icon=":material/error:")


def _save(visit: Visit, mine: OwnTeam) -> None:
    editing: Editing | None = st.session_state.get(OPEN)
    if editing is None:  # a second click
        return
    typed = {each.name: st.session_state.get(editing.key(each.name), "") for each in fields(Form)}
    typed["tools"] = tuple(typed["tools"])
    form, mine = Form(**typed), replace(mine, lang=editing.lang)
    try:
        visit.confirm()
        if editing.role:
            mine.edit(editing.role, form)
        else:
            mine.add(form)
    except HaruError as error:
        editing.problem = error.message(visit.lang)
        if editing.role and error.key in ("own_team.error.changed", "own_team.error.gone"):
            editing.role = mine.design.role(editing.role.key)
            editing.problem += " " + visit.say("own_team.save_again")
    else:
        _close()
        st.session_state[SAVED] = editing.id
        st.session_state["outcome"] = (True, visit.say("own_team.saved"))


def _close() -> None:
    st.session_state.pop(OPEN, None)
