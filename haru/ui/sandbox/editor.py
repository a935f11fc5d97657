"""An agent's tools and prompt, open to change."""

import streamlit as st

from haru.agents.tools.base import Tool
from haru.sandbox.trials import MAX_PROMPT, ROLES, Variant, own_prompt
from haru.ui.visit import Visit


def edit_variant(visit: Visit, slot: str, agent: str) -> Variant:
    """`slot` tells apart the editors on the page. Each keeps its changes to each agent."""
    if agent not in ROLES:
        st.caption(visit.say("sandbox.supervisor_fixed"))
        return Variant(agent)
    tools = {tool.name: tool for tool in ROLES[agent].tools}
    tools_key, prompt_key = f"tools-{slot}-{agent}", f"prompt-{slot}-{agent}"
    st.session_state.setdefault(tools_key, list(tools))
    st.session_state.setdefault(prompt_key, own_prompt(agent))
    on = st.pills(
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
    variant = Variant(agent, frozenset(tools) - set(on), text)
    with st.container():
        if variant.tools_off or variant.prompt_edited:
            st.button(
                visit.say("sandbox.restore"),
                icon=":material/undo:",
                key=f"restore-{slot}",
                on_click=load_variant,
                args=(slot, Variant(agent)),
            )
    return variant


def load_variant(slot: str, variant: Variant) -> None:
    """For a callback: set an editor."""
    agent = st.session_state[f"agent-{slot}"] = variant.agent
    if agent in ROLES:
        on = [tool.name for tool in ROLES[agent].tools if tool.name not in variant.tools_off]
        st.session_state[f"tools-{slot}-{agent}"] = on
        st.session_state[f"prompt-{slot}-{agent}"] = variant.prompt or own_prompt(agent)


def tool_label(visit: Visit, tool: Tool) -> str:
    mark = (
        f":orange[**{visit.say('trace.writes')}**]" if tool.writes else f":gray[{visit.say('trace.reads')}]"
    )
    return f"{tool.name} {mark}"
