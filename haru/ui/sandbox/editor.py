"""An agent's tools and prompt, open to change."""

import streamlit as st
from langchain_core.tools import BaseTool

from haru.agents.tools.calling import is_writing
from haru.sandbox.edits import keep_edit, load_edits
from haru.sandbox.trials import MAX_PROMPT, Variant, own_prompt, own_tools
from haru.ui.sandbox.descriptions import edit_descriptions, load_descriptions
from haru.ui.visit import Visit
from haru.wording import LANGUAGES


def edit_variant(visit: Visit, slot: str, agent: str) -> Variant:
    """`slot` tells apart the editors on the page. Each keeps its changes to each agent."""
    team = visit.haru.team
    tools, own = {tool.name: tool for tool in own_tools(agent, team)}, own_prompt(agent, team, visit.lang)
    tools_key, prompt_key = f"tools-{slot}-{agent}", f"prompt-{slot}-{agent}"
    seen = st.session_state.setdefault("sandbox-variants", {})  # as this tab last drew them
    if (slot, agent) not in seen:
        seen[slot, agent] = kept = load_edits(visit.personal).variant(slot, agent)
        st.session_state.setdefault(tools_key, [name for name in tools if name not in kept.tools_off])
        st.session_state.setdefault(prompt_key, kept.prompt)
    st.session_state.setdefault(tools_key, list(tools))
    if st.session_state.get(prompt_key) in (None, *(own_prompt(agent, team, lang) for lang in LANGUAGES)):
        st.session_state[prompt_key] = own
    on = tools and st.pills(
        visit.say("sandbox.tools", count=len(tools)),
        list(tools),
        selection_mode="multi",
        format_func=lambda name: tool_label(visit, tools[name]),
        key=tools_key,
        wrap=True,
        persist_state="session",
    )
    with st.expander(visit.say("sandbox.prompt.open"), icon=":material/description:"):
        if visit.model_kind == "offline":
            st.info(visit.say("sandbox.prompt.offline"))
        text = st.text_area(
            visit.say("sandbox.prompt.label"),
            key=prompt_key,
            height=260,
            max_chars=MAX_PROMPT,
            persist_state="session",
        )
    prompt = None if text.split() == own.split() else text
    descriptions = edit_descriptions(visit, slot, seen[slot, agent])
    variant = Variant(agent, frozenset(tools) - set(on), prompt, descriptions)
    if variant != seen[slot, agent]:
        keep_edit(visit.personal, slot, variant)
        seen[slot, agent] = variant
    with st.container():
        if variant != Variant(agent):
            st.button(
                visit.say("sandbox.restore"),
                icon=":material/undo:",
                key=f"restore-{slot}",
                on_click=load_variant,
                args=(visit, slot, Variant(agent)),
            )
    return variant


def agent_edited_last(visit: Visit, slot: str) -> str | None:
    """An editor opens on it after a reload, so that the edit is in sight."""
    return None if f"agent-{slot}" in st.session_state else load_edits(visit.personal).latest.get(slot)


def load_variant(visit: Visit, slot: str, variant: Variant) -> None:
    """For a callback: set an editor."""
    agent = st.session_state[f"agent-{slot}"] = variant.agent
    team = visit.haru.team
    on = [tool.name for tool in own_tools(agent, team) if tool.name not in variant.tools_off]
    st.session_state[f"tools-{slot}-{agent}"] = on
    st.session_state[f"prompt-{slot}-{agent}"] = variant.prompt or own_prompt(agent, team, visit.lang)
    load_descriptions(visit, slot, variant)


def tool_label(visit: Visit, tool: BaseTool) -> str:
    writes, reads = f":orange[**{visit.say('trace.writes')}**]", f":gray[{visit.say('trace.reads')}]"
    return f"{tool.name} {writes if is_writing(tool) else reads}"
