"""The descriptions of an agent's tools, open to change."""

from functools import lru_cache

import streamlit as st

from haru.sandbox.descriptions import MAX_DESCRIPTION, own_descriptions
from haru.sandbox.trials import Variant
from haru.ui.visit import Visit
from haru.wording import LANGUAGES

_own = lru_cache(maxsize=64)(own_descriptions)  # putting the tools into English is slow


def edit_descriptions(visit: Visit, slot: str, kept: Variant) -> tuple[tuple[str, str], ...]:
    """Starts from those of the variant that was kept. Returns those that differ from the agent's own."""
    agent, team, edited = kept.agent, visit.haru.team, []
    own = _own(agent, team, visit.lang)
    if not own:
        return ()
    with st.expander(visit.say("prompts.descriptions.open"), icon=":material/build:"):
        if visit.model_kind == "offline":
            by_name = any(name in team.tools for name in own)
            st.info(visit.say(f"prompts.descriptions.offline_{'tools' if by_name else 'agents'}"))
        for name, description in own.items():
            key = f"description-{slot}-{agent}-{name}"
            st.session_state.setdefault(key, dict(kept.descriptions).get(name))
            if st.session_state[key] in (None, *(_own(agent, team, lang)[name] for lang in LANGUAGES)):
                st.session_state[key] = description
            most = max(MAX_DESCRIPTION, len(description))
            text = st.text_area(f"`{name}`", key=key, height=68, max_chars=most, persist_state="session")
            if text.split() != description.split():
                edited.append((name, text))
    return tuple(edited)


def load_descriptions(visit: Visit, slot: str, variant: Variant) -> None:
    """For a callback."""
    for name, text in (_own(variant.agent, visit.haru.team, visit.lang) | dict(variant.descriptions)).items():
        st.session_state[f"description-{slot}-{variant.agent}-{name}"] = text
