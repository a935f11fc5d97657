"""A configuration's own prompt for one agent."""

import streamlit as st

from haru.agents.patterns import PATTERNS
from haru.lab.batch import Config
from haru.lab.prompts import with_prompt
from haru.sandbox.trials import MAX_PROMPT, own_prompt
from haru.ui.choice import select
from haru.ui.visit import Visit
from haru.wording import LANGUAGES, agent_name


def edit_prompt(visit: Visit, config: Config, place: int) -> Config:
    """The configuration as it is, unless the prompt in the box differs from that agent's own."""
    team, pattern = config.setup.team or visit.haru.team, PATTERNS[config.design]
    names = {pattern.lead: agent_name(pattern.lead, visit.lang)}
    names |= {m.key: agent_name(m.key, visit.lang, m.name) for m in team if pattern.delegates}
    with st.popover(visit.say("prompts.lab.open"), icon=":material/edit_note:", key=f"lab-edit-{place}"):
        st.caption(visit.say("prompts.lab.about"))
        agent = select(visit.say("sandbox.agent"), names, f"lab-prompt-of-{place}")
        key, of_team = f"lab-prompt-{place}-{agent}", agent == pattern.lead and team.lead_prompt
        own = {lang: of_team or own_prompt(agent, team, lang) for lang in LANGUAGES}
        # An unchanged box follows the language and the team. An emptied one starts again.
        if st.session_state.get(key, "").strip() in ("", st.session_state.get(f"{key}-own"), *own.values()):
            st.session_state[key] = own[visit.lang]
        st.session_state[f"{key}-own"] = own[visit.lang]
        most = max(MAX_PROMPT, len(own[visit.lang]))
        label = visit.say("prompts.lab.label")
        text = st.text_area(label, key=key, height=220, max_chars=most, persist_state="session")
    if text.split() == own[visit.lang].split():
        return config
    st.badge(visit.say("prompts.lab.edited", agent=agent_name(agent, visit.lang)), color="orange")
    if config.offline:
        st.caption(visit.say("prompts.lab.offline"))
    return with_prompt(visit.haru, config, agent, text)
