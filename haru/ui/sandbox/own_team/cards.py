"""A team on the screen. Its owner and the instructor see the same cards."""

from collections.abc import Callable
from pathlib import Path

import streamlit as st

from haru.agents.patterns import find_pattern
from haru.agents.tools.calling import is_writing
from haru.sandbox.own_team.design import OWNER, Design, Role, Table
from haru.sandbox.own_team.form import form_of
from haru.sandbox.own_team.source import FILE_NAME, as_python
from haru.ui.text import Html, plain, table, tag
from haru.ui.trace.diagram import agent_chip
from haru.ui.trace.steps import quote
from haru.ui.visit import Visit


def show_cards(visit: Visit, design: Design, buttons: Callable[[Role], None] | None = None) -> None:
    """The added specialists come first: they are the ones being worked on."""
    st.html(Path(__file__).with_name("style.css"))
    team = design.team
    for role in sorted(design.roles, key=lambda role: role.built_in):
        member, words = team[role.key], form_of(role, visit.lang)
        with st.container(border=True, key=f"team-card-{role.key}", gap="xsmall"):
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                can = visit.say("own_team.can_write" if member.writes else "own_team.only_reads")
                badge = tag("span", f"haru-chip {'unsure' if member.writes else 'code'}", can)
                st.html(tag("div", "", agent_chip(role.key, visit.lang, team.roster), badge))
                if buttons:
                    buttons(role)
            tools: list[str] = [_tool(visit, each.name, is_writing(each)) for each in member.tools]
            held = tag("div", "haru-tools", *tools or [visit.say("own_team.no_tools")])
            st.html(tag("div", "", tag("div", "", words.description), held))
            if role.prompt or role.table:
                with st.expander(visit.say("own_team.inside" if role.table else "own_team.field.prompt")):
                    st.html(quote(words.prompt))
                    if role.table:
                        _show_table(visit, role.look_up, role.table)


def show_writers(visit: Visit, design: Design) -> None:
    """Who can change the shop's records, and who of those also reads documents."""
    team, pattern = design.team, find_pattern(design.pattern)
    tools = {member.key: list(member.tools) for member in team}
    if not pattern.delegates:
        tools = {pattern.lead: list(team.tools.values())}
    writers = [key for key, held in tools.items() if any(map(is_writing, held))]
    exposed = [key for key in writers if any(each.name == "search_policy" for each in tools[key])]

    def line(name: str, keys: list[str]) -> Html:
        chips: list[str] = [agent_chip(key, visit.lang, team.roster) for key in keys]
        return tag(
            "div",
            "",
            tag("b", "", visit.say(f"own_team.{name}")),
            " ",
            *chips or [visit.say("own_team.nobody")],
        )

    risk = [line("exposed", exposed), tag("div", "haru-muted", visit.say("own_team.exposed_why"))]
    with st.container(key="team-writers"):
        st.html(tag("div", "", line("writers", writers), *risk * bool(exposed)))


def download_button(visit: Visit, design: Design, customer_id: str) -> None:
    st.download_button(
        visit.say("own_team.download"),
        as_python(design, customer_id, visit.lang).encode(),
        FILE_NAME,
        "text/x-python",
        key="team-download",
        icon=":material/download:",
        on_click="ignore",
    )


def tool_names(visit: Visit, design: Design) -> dict[str, str]:
    """For a list to choose from."""
    marks = {True: visit.say("trace.writes"), False: visit.say("trace.reads")}
    return {name: f"{name} · {marks[is_writing(each)]}" for name, each in design.tools.items()}


def _tool(visit: Visit, name: str, writes: bool) -> Html:
    return tag("code", "writes" * writes, name, f" · {visit.say('trace.writes')}" if writes else None)


def _show_table(visit: Visit, name: str, made: Table) -> None:
    everyone = visit.say("own_team.everyone")
    rows = [[cell or everyone * (c == OWNER) for c, cell in row.items()] for row in made.records]
    st.markdown(f"`{name}` {plain(made.description)}")
    st.html(tag("div", "haru-scrolls", table(made.columns, rows)))
    st.caption(visit.say("own_team.rows_own" if OWNER in made.columns else "own_team.rows_open"))
